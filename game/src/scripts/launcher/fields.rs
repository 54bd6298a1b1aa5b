//! The Launcher script's fields and its public methods.

use super::recoil::Recoil;
use crate::{
    api::{commands::LauncherCommand, orders::SalvoOrder},
    scripts::{modifiers::modifier_methods, prelude::*, rocket::prefab::RocketPrefab},
    settings::{
        axes::{Axis, Dimension},
        firing::{Firing, FiringSpec, Formation, Overrides},
        modifier::Modifier,
        side::Side,
    },
    sim::{
        launcher::{order_queue::Order, step::LauncherState},
        modifiers::ModifierStack,
        rocket::spec::{Loadout, RocketSpec},
    },
};
use std::sync::Arc;

settings! {
    /// Fires rockets from muzzles. A Turret on or above its node works it, or the game does.
    #[derive(TypeUuidProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e40b")]
    #[visit(pre_visit_method = "read_old_layout")]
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
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub recoil: f32 = 0.2,
        /// The push that each shot gives to the dynamic body that carries the launcher.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub recoil_impulse: f32 = 0.0,
        /// Its rockets pass through this node and all under it. Left empty, that is the highest
        /// moving body or target that carries the launcher.
        pub shooter: Handle<Node> = Handle::NONE,
        /// 3D or 2D. Auto goes by the turret, else by the nodes around it or the rocket prefab.
        pub dimension: Dimension = Dimension::Auto,
        /// Changes to its numbers and to its rockets', after those of its turret.
        pub modifiers: Vec<Modifier> = Vec::new(),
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
        pub(crate) state: LauncherState,
        pub(crate) kick: Recoil,
        #[visit(skip)]
        pub(super) ammunition: Ammunition,
        /// All that reach it, as of its last step.
        #[visit(skip)]
        pub(super) stack: ModifierStack,
    }
}

/// What has been read of the Rocket prefab.
#[derive(Debug, Default, Clone)]
pub(super) enum Ammunition {
    #[default]
    None,
    Loading,
    /// `spec` has the launcher's `overrides`.
    Ready {
        prefab: Box<RocketPrefab>,
        overrides: Loadout,
        spec: Arc<RocketSpec>,
    },
}

modifier_methods!(Launcher);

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

    /// Fires one salvo at a point on its next tick, if one is ready. See [`SalvoOrder::at_point`].
    pub fn fire_at_point(&mut self, point: Vector3<f32>) {
        self.order(SalvoOrder::at_point(point));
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
        self.state.control.start_reload(&(&self.firing).into())
    }

    /// From 0 to 1 while the magazine is being refilled, and otherwise None.
    pub fn reload_progress(&self) -> Option<f32> {
        self.state.control.reload_progress(&(&self.firing).into())
    }

    /// Puts rounds into the magazine, as from a pickup. Returns how many fitted.
    pub fn add_rounds(&mut self, rounds: u32) -> u32 {
        self.state.control.add_rounds(&(&self.firing).into(), rounds)
    }

    /// Rockets left in the magazine, if it has one.
    pub fn rounds_left(&self) -> Option<u32> {
        self.state.control.rounds_left(&(&self.firing).into())
    }

    /// How hot it is, from 0 to 1. Always 0 with no Firing > Overheat Time.
    pub fn heat(&self) -> f32 {
        let timing = FiringSpec::from(&self.firing).heat_timing();
        timing.map_or(0.0, |timing| self.state.heat.heat_share(&timing))
    }

    /// Whether it has overheated, and is still cooling down.
    pub fn is_overheated(&self) -> bool {
        self.state.heat.is_overheated && self.firing.overheat_time.is_some()
    }

    pub(crate) fn obey(&mut self, command: LauncherCommand) {
        match command {
            LauncherCommand::Fire => self.fire(),
            LauncherCommand::FireAt(target) => self.fire_at(target),
            LauncherCommand::Trigger(held) => self.set_trigger(held),
            LauncherCommand::Reload => self.reload(),
            LauncherCommand::Order(order) => self.order(order),
            LauncherCommand::CancelOrders => self.cancel_orders(),
            LauncherCommand::StartReload => {
                self.start_reload();
            }
            LauncherCommand::AddRounds(rounds) => {
                self.add_rounds(rounds);
            }
        }
    }

    /// Whether a salvo could start now.
    pub fn is_ready(&self) -> bool {
        self.state.control.is_ready(&(&self.firing).into()) && !self.is_overheated()
    }
}
