use super::prelude::*;
use crate::world::{
    actors::{Class, Lure, Profile},
    physics::{set_velocity, Body},
    spawn,
};

settings! {
    /// A flare: a short-lived target that draws rockets off its team. Turrets ignore it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e403")]
    pub struct Decoy {
        /// The team that it protects. A Dispenser sets this.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub team: u32 = 1,
        /// The chance of fooling a seeker that has no resistance. Each seeker rolls once per decoy.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub strength: f32 = 0.6,
        /// Seconds until it burns out and is removed.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        pub lifetime: f32 = 3.0,
        /// It tempts only rockets whose target is this close to it.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        pub range: f32 = 30.0,
        /// How quickly it slows after being thrown, per second. A rigid body is left to physics.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        pub drag: f32 = 1.0,
    }
    state {
        age: f32,
        seed: Option<u64>,
        velocity: Vec3,
    }
}

impl Decoy {
    pub(crate) fn profile(&self) -> Profile {
        Profile { team: Some(*self.team), class: Class::Decoy, ..Profile::TAGGED }
    }

    pub(crate) fn lure(&self) -> Lure {
        Lure { strength: *self.strength, range: *self.range, seed: self.seed.unwrap_or_default() }
    }

    pub(crate) fn throw(&mut self, team: u32, velocity: Vec3, seed: u64) {
        (*self.team, self.velocity, self.seed) = (team, velocity, Some(seed));
    }
}

impl Inherit for Decoy {}

impl ScriptTrait for Decoy {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(stage) = stage::start(self, ctx) {
            self.seed = self.seed.or(Some(stage.seed_for(stage.node)));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(stage) = stage::update(self, ctx) else {
            return Ok(());
        };
        self.age += stage.dt;
        let node = &mut stage.scene.graph[stage.node];
        if self.age >= *self.lifetime {
            spawn::remove(&mut stage.scene.graph, stage.node);
        } else if self.velocity != Vec3::zeros() {
            if Body::of(node).is_some_and(|body| body.is_simulated()) {
                set_velocity(node, std::mem::take(&mut self.velocity), Vec3::zeros());
            } else {
                let slowed = self.velocity * (-*self.drag * stage.dt).exp();
                node.local_transform_mut().offset((self.velocity + slowed) * (0.5 * stage.dt));
                self.velocity = slowed;
            }
        }
        Ok(())
    }
}
