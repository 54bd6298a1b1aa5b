//! The Dispenser script. Its rules are in `sim/decoy.rs`.

use super::prelude::*;
use crate::{
    scene::{
        pose::ancestors,
        space::{space_of, SpaceHints},
    },
    sim::{
        battlefield::{actor::Actor, Battlefield},
        decoy::{step_dispenser, throw_burst, DispenserSettings, DispenserState, Throw},
    },
};

settings! {
    /// Throws decoys when a rocket is inbound. Put it on or under a target.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e404")]
    #[visit(pre_visit_method = "read_old_layout")]
    pub struct Dispenser {
        /// A prefab with a Decoy script.
        pub decoy: Option<ModelResource> = None,
        /// Decoys in each burst.
        #[reflect(min_value = 1.0, max_value = 32.0, step = 1.0)]
        pub count: u32 = 2,
        /// How fast they are thrown, back and out to the sides.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m/s")]
        pub speed: f32 = 12.0,
        /// It waits until a rocket is this many seconds from impact. 0 leaves it to the game.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1, tag = "s")]
        pub reaction_time: f32 = 1.5,
        /// The least time between bursts, in seconds.
        #[reflect(min_value = 0.05, max_value = 3600.0, step = 0.1, tag = "s")]
        pub cooldown: f32 = 1.5,
        /// How many bursts it has. Unset, it never runs out.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub bursts: Option<u32> = None,
    }
    state {
        pub(crate) state: DispenserState,
    }
}

/// The decoys that a dispenser throws in one tick.
pub struct DecoyVolley {
    /// The team that the decoys protect, unless their owner is a target only by its tag.
    pub team: Option<u32>,
    /// How their owner is moving.
    pub owner_velocity: Vec3,
    /// One for each decoy.
    pub throws: Vec<Throw>,
}

/// The target that a dispenser on `node` protects.
pub fn owner<'a>(
    graph: &Graph,
    battlefield: &'a Battlefield,
    node: NodeHandle,
) -> Option<&'a Actor> {
    ancestors(graph, node).find_map(|(node, _)| battlefield.actors.target(node))
}

/// Runs the rules for a script on `node`, which may be a copy. The caller spawns the decoys.
pub fn step(
    dispenser: &mut Dispenser,
    graph: &Graph,
    battlefield: &Battlefield,
    node: NodeHandle,
    seed: u64,
) -> Option<DecoyVolley> {
    let settings = DispenserSettings {
        count: *dispenser.count,
        speed: *dispenser.speed,
        reaction_time: *dispenser.reaction_time,
        cooldown: *dispenser.cooldown,
        bursts: *dispenser.bursts,
    };
    let state = &mut dispenser.state;
    let owner = owner(graph, battlefield, node);
    if !step_dispenser(&settings, state, owner, battlefield, battlefield.clock.dt) {
        return None;
    }
    let owner = owner?;
    let space = owner
        .space
        .unwrap_or_else(|| space_of(graph, node, SpaceHints::default(), &battlefield.colliders));
    // A prefab that is still loading must not use up a burst.
    let is_loading = dispenser.decoy.as_ref().is_some_and(|prefab| prefab.is_loading());
    (!is_loading).then(|| DecoyVolley {
        team: owner.target().team,
        owner_velocity: owner.motion.velocity,
        throws: throw_burst(&settings, state, owner, space, seed),
    })
}

impl Dispenser {
    /// Throws a burst on the next tick, if one is ready.
    pub fn release(&mut self) {
        self.state.is_asked = true;
    }
}
