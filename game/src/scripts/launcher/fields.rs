//! The Launcher script's fields and its public methods.

use super::recoil::Recoil;
use crate::{
    orders::SalvoOrder,
    scene::prefab_revision::PrefabRevision,
    scripts::{prelude::*, rocket::prefab::RocketPrefabInfo},
    settings::{
        axes::{Axis, Dimension},
        firing::{Firing, Formation, Overrides},
        side::Side,
    },
    sim::{
        launcher::{order_queue::Order, step::LauncherState},
        rig::MountedMuzzle,
        tracking::MountTracker,
    },
};

settings! {
    /// Fires rockets from muzzles. A Turret on or above its node works it, or the game does.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40b")]
    pub struct Launcher {
        /// A prefab with a Rocket script.
        pub rocket: Option<ModelResource> = None,
        /// The nodes that rockets leave from, in turn. With none, they leave from this node.
        pub muzzles: Vec<Handle<Node>> = Vec::new(),
        /// The way the muzzles point. Auto is the turret's Forward, else +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// A prefab with the flash and sound of a shot.
        pub flash: Option<ModelResource> = None,
        /// The node that kicks back with each shot.
        pub barrel: Handle<Node> = Handle::NONE,
        /// How far the Barrel kicks back.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
        pub recoil: f32 = 0.2,
        /// Its rockets pass through this node and all under it. Left empty, that is the highest
        /// moving body or target that carries the launcher.
        pub shooter: Handle<Node> = Handle::NONE,
        /// 3D or 2D. Auto goes by the turret, else by the nodes around it or the rocket prefab.
        pub dimension: Dimension = Dimension::Auto,
    }
    groups {
        /// Rate of fire and ammunition.
        pub firing: Firing,
        /// How a salvo leaves.
        pub formation: Formation,
        /// Changes to the rocket prefab's values.
        pub overrides: Overrides,
        /// Who its enemies are, unless a turret works it.
        pub side: Side,
    }
    state {
        pub(super) state: LauncherState,
        #[visit(rename = "Kick")]
        pub(super) barrel_recoil: Recoil,
        /// Only for a launcher with no turret.
        pub(super) mount: MountTracker,
        #[visit(skip)]
        pub(super) cache: LauncherCache,
    }
}

/// What is worked out again after loading.
#[derive(Debug, Default, Clone)]
pub(super) struct LauncherCache {
    pub node: NodeHandle,
    /// Ticks for which the launcher still counts as worked by a turret.
    pub ticks_handed_over: u8,
    /// The Rocket prefab, with `overrides` applied.
    pub rocket: Option<Box<RocketPrefabInfo>>,
    pub overrides: [Option<f32>; 3],
    /// Of the prefab, when `rocket` was read.
    pub revision: Option<PrefabRevision>,
    pub muzzles: Vec<MountedMuzzle>,
    pub mount_velocity: Vec3,
}

impl Launcher {
    /// Fires one salvo on its next tick, if one is ready. Its rockets find their own targets.
    pub fn fire(&mut self) {
        self.fire_at(Handle::NONE);
    }

    /// Fires one salvo at a node on its next tick, if one is ready. Its rockets chase that node
    /// whatever its team and their seeker's Cone and Range. [`order`](Self::order) gives the choice.
    pub fn fire_at(&mut self, target: Handle<Node>) {
        self.order(SalvoOrder::at(target));
    }

    /// Fires one salvo. Orders are taken oldest first, and for each that is dropped the launcher's
    /// node is sent an [`OrderRefused`](crate::OrderRefused).
    pub fn order(&mut self, order: SalvoOrder) {
        self.state.control.orders.push(Order::salvo(order));
    }

    /// Queues one salvo that has a rocket for each node, whatever Firing > Salvo says.
    pub fn fire_at_each(&mut self, targets: impl IntoIterator<Item = Handle<Node>>) {
        self.state.control.orders.push(Order::volley(targets.into_iter().collect()));
    }

    /// How many orders have yet to start.
    pub fn orders_waiting(&self) -> usize {
        self.state.control.orders.waiting()
    }

    /// Drops the orders that have yet to start.
    pub fn cancel_orders(&mut self) {
        self.state.control.orders.cancel();
    }

    /// The nodes that rockets have still to be fired at.
    pub(crate) fn ordered_targets(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        self.state.control.orders.targets()
    }

    /// Keeps firing for as long as `held` stays true.
    pub fn set_trigger(&mut self, held: bool) {
        self.state.is_trigger_held = held;
    }

    /// Fills the magazine now.
    pub fn reload(&mut self) {
        self.state.control.refill();
    }

    /// Starts to refill a part-used magazine, and fires nothing for Firing > Reload Time. With no
    /// Reload Time it is full at once. False if it is full, or is being refilled already.
    pub fn start_reload(&mut self) -> bool {
        self.state.control.start_reload(&self.firing)
    }

    /// From 0 to 1 while the magazine is being refilled, and otherwise None.
    pub fn reload_progress(&self) -> Option<f32> {
        self.state.control.reload_progress(&self.firing)
    }

    /// Puts rounds into the magazine, as from a pickup. Returns how many fitted.
    pub fn add_rounds(&mut self, rounds: u32) -> u32 {
        self.state.control.add_rounds(&self.firing, rounds)
    }

    /// Rockets left in the magazine, if it has one.
    pub fn rounds_left(&self) -> Option<u32> {
        self.state.control.rounds_left(&self.firing)
    }

    /// Whether a salvo could start now.
    pub fn is_ready(&self) -> bool {
        self.state.control.is_ready(&self.firing)
    }
}

/// A field of a launcher that names a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum_macros::IntoStaticStr)]
#[allow(missing_docs)]
pub enum HandleField {
    Muzzles,
    Barrel,
    Shooter,
}

/// The fields that name a node that is gone.
pub fn dead_handles(launcher: &Launcher, graph: &Graph) -> impl Iterator<Item = HandleField> {
    let is_dead = |node: NodeHandle| node.is_some() && !graph.is_valid_handle(node);
    let has_dead_muzzle = launcher.muzzles.iter().any(|muzzle| !graph.is_valid_handle(*muzzle));
    let fields = [
        has_dead_muzzle.then_some(HandleField::Muzzles),
        is_dead(*launcher.barrel).then_some(HandleField::Barrel),
        is_dead(*launcher.shooter).then_some(HandleField::Shooter),
    ];
    fields.into_iter().flatten()
}

/// The nodes that rockets leave from. With no muzzles, that is the launcher's `own` node.
pub fn muzzle_nodes<'a>(
    launcher: &'a Launcher,
    graph: &'a Graph,
    own: NodeHandle,
) -> impl Iterator<Item = NodeHandle> + 'a {
    let assigned = launcher.muzzles.iter().copied().filter(|node| graph.is_valid_handle(*node));
    let fallback = assigned.clone().next().is_none().then_some(own);
    assigned.chain(fallback)
}

/// The way that the muzzles point in their own axes, given the turret's Forward.
pub fn muzzle_axis(launcher: &Launcher, turret_forward: Axis) -> Axis {
    if *launcher.forward == Axis::Auto {
        turret_forward
    } else {
        *launcher.forward
    }
}

impl HomingScript for Launcher {
    const NAME: &'static str = "Launcher";
}

impl Inherit for Launcher {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        self.muzzles.get_value_mut_silent().iter_mut().for_each(&mut *visit);
        visit(self.barrel.get_value_mut_silent());
        visit(self.shooter.get_value_mut_silent());
    }
}
