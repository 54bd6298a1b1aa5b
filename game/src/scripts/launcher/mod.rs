mod recoil;
mod volley;

pub(crate) use volley::{Aim, Brief, Muzzle};

use super::{
    prelude::*,
    rocket::{Ammo, Rocket},
    side::Side,
};
use crate::{
    messages::LauncherCommand,
    sim::{
        firing::{Demand, FireControl, Firing, Shot},
        geometry::{Axis, Dimension},
        pattern::Formation,
    },
    world::{
        index::Index,
        physics::{carried_velocity, Body},
        pose::{lineage, world_matrix},
        spawn::PrefabFault,
        tracking::MountTracker,
    },
};
use fyrox::{asset::manager::ResourceManager, scene::rigidbody::RigidBodyType};

settings! {
    /// Changes to the rocket prefab's values, so that an upgrade needs no new prefab.
    pub struct Overrides {
        /// Replaces the rocket's Damage.
        #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 5.0)]
        pub damage: Option<f32> = None,
        /// Replaces the rocket's Speed.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        pub speed: Option<f32> = None,
        /// Replaces the rocket's Turn Rate. 0 makes it unguided.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0)]
        pub turn_rate: Option<f32> = None,
    }
}

impl Overrides {
    pub(crate) fn apply(&self, rocket: &mut Rocket) {
        for (value, field) in [
            (*self.damage, &mut rocket.warhead.damage),
            (*self.speed, &mut rocket.motor.speed),
            (*self.turn_rate, &mut rocket.steering.turn_rate),
        ] {
            if let Some(value) = value {
                field.set_value_and_mark_modified(value);
            }
        }
    }
}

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
        /// 3D or 2D. Auto goes by the turret, else by the rocket prefab or the nodes around it.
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
        control: FireControl,
        is_trigger_held: bool,
        /// Whom the salvo that the game asked for goes after.
        ordered_target: NodeHandle,
        seed: Option<u64>,
        kick: recoil::Kick,
        /// Ticks for which it still counts as worked by a turret.
        #[visit(skip)]
        driven: u8,
        #[visit(skip)]
        ammo: Option<Box<Ammo>>,
        /// The overrides that `ammo` was read with.
        #[visit(skip)]
        applied: [Option<f32>; 3],
        #[visit(skip)]
        mount: MountTracker,
    }
}

impl Launcher {
    /// Fires one salvo on its next tick, if one is ready. Its rockets find their own targets.
    pub fn fire(&mut self) {
        self.fire_at(Handle::NONE);
    }

    /// Fires one salvo at a node on its next tick, if one is ready.
    pub fn fire_at(&mut self, target: Handle<Node>) {
        self.control.pull();
        if !self.control.is_mid_salvo() {
            self.ordered_target = target;
        }
    }

    /// Keeps firing for as long as `held` stays true.
    pub fn set_trigger(&mut self, held: bool) {
        self.is_trigger_held = held;
    }

    /// Fills the magazine now.
    pub fn reload(&mut self) {
        self.control.refill();
    }

    /// Rockets left in the magazine, if it has one.
    pub fn rounds_left(&self) -> Option<u32> {
        self.control.rounds_left(&self.firing)
    }

    /// Whether a salvo could start now.
    pub fn is_ready(&self) -> bool {
        self.control.is_ready(&self.firing)
    }

    /// The rocket prefab with the overrides applied, read once for as long as they stay the same.
    #[inline]
    pub(crate) fn load(
        &mut self,
        resources: Option<&ResourceManager>,
    ) -> Result<&Ammo, PrefabFault> {
        let Overrides { damage, speed, turn_rate } = &self.overrides;
        let overrides = [**damage, **speed, **turn_rate];
        let is_current = |ammo: &Ammo| Some(&ammo.prefab) == self.rocket.as_ref();
        let ammo = match self.ammo.take().filter(|it| is_current(it) && self.applied == overrides) {
            Some(ammo) => ammo,
            None => {
                let mut ammo = Box::new(Ammo::read(&self.rocket, resources)?);
                self.overrides.apply(&mut ammo.rocket);
                self.applied = overrides;
                ammo
            }
        };
        Ok(self.ammo.insert(ammo))
    }

    pub(crate) fn ammo(&self) -> Option<&Ammo> {
        self.ammo.as_deref()
    }

    /// Called on every tick by the turret that works it.
    pub(crate) fn hand_over(&mut self) {
        self.driven = 2;
    }

    pub(crate) fn is_due(&self, dt: f32) -> bool {
        self.control.is_due(&self.firing, dt)
    }

    pub(crate) fn is_mid_salvo(&self) -> bool {
        self.control.is_mid_salvo()
    }

    /// Runs its timers for a tick. The shots are then for `shoot`.
    pub(crate) fn schedule(&mut self, mut demand: Demand, dt: f32) -> Vec<Shot> {
        if self.is_trigger_held {
            demand = Demand { held: true, limit: None };
        }
        let mut shots = Vec::new();
        self.control.advance(&self.firing, demand, dt, |shot| shots.push(shot));
        if shots.is_empty() && !self.control.is_mid_salvo() {
            self.ordered_target = Handle::NONE;
        }
        shots
    }

    /// The node that its rockets pass through. `weapon` is its turret's node, or its own.
    pub(crate) fn shooter(&self, graph: &Graph, index: &Index, weapon: NodeHandle) -> NodeHandle {
        if graph.is_valid_handle(*self.shooter) {
            return *self.shooter;
        }
        let carriers = lineage(graph, weapon).filter(|(handle, node)| {
            index.actors.get(*handle).is_some()
                || Body::of(node).is_some_and(|body| body.kind != RigidBodyType::Static)
        });
        carriers.last().map_or(weapon, |(handle, _)| handle)
    }

    fn work_alone(&mut self, stage: &mut Stage) {
        let (graph, node) = (&stage.scene.graph, stage.node);
        let (latest, drawn) = (world_matrix(graph, node), graph[node].global_transform());
        let mount = self.mount.follow(
            &latest,
            &drawn,
            carried_velocity(graph, node),
            stage.world.index.clock,
        );
        if let Err(fault) = self.load(Some(stage.resources)) {
            return stage.warn_of_prefab::<Self>(node, "Rocket", fault);
        }
        let shots = self.schedule(Demand::default(), stage.dt);
        if shots.is_empty() {
            return;
        }
        let (graph, index) = (&stage.scene.graph, &stage.world.index);
        let space = self.dimension.chosen().or(self.ammo().and_then(|ammo| ammo.space));
        let side = self.side.clone();
        let brief = Brief {
            launcher: node,
            shooter: self.shooter(graph, index, node),
            space: space.unwrap_or_else(|| index.space_for(graph, node)),
            forward: Axis::Auto,
            mount,
            side: &side,
            aim: None,
        };
        self.shoot(stage, &brief, &shots);
    }
}

impl Inherit for Launcher {
    fn visit_handles(&mut self, visit: &mut dyn FnMut(&mut NodeHandle)) {
        self.muzzles.get_value_mut_silent().iter_mut().for_each(&mut *visit);
        visit(self.barrel.get_value_mut_silent());
        visit(self.shooter.get_value_mut_silent());
    }
}

impl ScriptTrait for Launcher {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<LauncherCommand>(ctx.handle);
        let slot = ctx.script_index as u64;
        if let Some(stage) = stage::start(self, ctx) {
            self.seed = self.seed.or(Some(stage.seed_for(stage.node).wrapping_add(slot)));
            self.side.enlist(&mut stage.world.index);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(mut stage) = stage::survey(self, ctx) else {
            return Ok(());
        };
        self.kick.recover(&mut stage.scene.graph, stage.dt);
        match self.driven.checked_sub(1) {
            Some(left) => self.driven = left,
            None => self.work_alone(&mut stage),
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<LauncherCommand>() {
            Some(LauncherCommand::Fire) => self.fire(),
            Some(LauncherCommand::FireAt(target)) => self.fire_at(*target),
            Some(LauncherCommand::Trigger(held)) => self.set_trigger(*held),
            Some(LauncherCommand::Reload) => self.reload(),
            None => {}
        }
        Ok(())
    }
}
