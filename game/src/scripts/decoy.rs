//! The Decoy script. How a decoy drifts is in `sim/decoy.rs`, and how it fools a rocket is in
//! `sim/rocket/seeker.rs`.

use super::prelude::*;
use crate::{
    scene::{
        physics::{set_velocity, Body},
        spawn,
    },
    sim::{
        battlefield::actors::{ActorInfo, DecoyInfo, TargetInfo, TargetKind},
        decoy::{drift, Throw},
    },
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

/// What the battlefield is to know of a decoy.
pub fn actor_info(decoy: &Decoy) -> ActorInfo {
    let target =
        TargetInfo { team: Some(*decoy.team), kind: TargetKind::Decoy, ..TargetInfo::TAGGED };
    let info = DecoyInfo {
        strength: *decoy.strength,
        range: *decoy.range,
        seed: decoy.seed.unwrap_or_default(),
        age: decoy.age,
        velocity: Some(decoy.velocity).filter(|it| *it != Vec3::zeros()),
    };
    ActorInfo { target: Some(target), decoy: Some(info), ..ActorInfo::default() }
}

/// Sets a new decoy going. `team` is its dispenser's, unless that is a target only by its tag.
pub fn throw(decoy: &mut Decoy, team: Option<u32>, throw: &Throw) {
    *decoy.team = team.unwrap_or(*decoy.team);
    (decoy.velocity, decoy.seed) = (throw.velocity, Some(throw.seed));
}

/// Runs a decoy for a tick. Returns how far it moves, or None once it has burnt out.
pub fn burn(decoy: &mut Decoy, dt: f32) -> Option<Vec3> {
    decoy.age += dt;
    (decoy.age < *decoy.lifetime).then(|| drift(&mut decoy.velocity, *decoy.drag, dt))
}

impl Decoy {
    fn tick(&mut self, context: &mut SceneContext) {
        let (handle, dt) = (context.node, context.dt);
        let node = &mut context.graph_mut()[handle];
        if self.velocity != Vec3::zeros() && Body::of(node).is_some_and(|body| body.is_simulated())
        {
            set_velocity(node, std::mem::take(&mut self.velocity), Vec3::zeros());
        }
        match burn(self, dt) {
            None => spawn::remove(context.graph_mut(), handle),
            Some(step) if step != Vec3::zeros() => _ = node.local_transform_mut().offset(step),
            Some(_) => {}
        }
    }
}

impl HomingScript for Decoy {
    const NAME: &'static str = "Decoy";
}

impl Inherit for Decoy {}

impl ScriptTrait for Decoy {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |decoy, context| {
            decoy.seed.get_or_insert(context.node_seed::<Self>());
            context.reread_node();
        })
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // `step` makes the battlefield see the decoy before this move, whichever script runs first.
        context::step(self, ctx, Self::tick)
    }
}
