//! The Dispenser script. Its rules are in `sim/decoy.rs`.

use super::{
    context::PrefabField,
    decoy::{self, Decoy},
    prelude::*,
};
use crate::{
    scene::{
        pose::{ancestors, subtree, world_matrix},
        space::{space_of, SpaceHints},
        spawn::{usable, Pose},
    },
    sim::{
        battlefield::{actors::Actor, Battlefield},
        decoy::{step_dispenser, throw_burst, DispenserSettings, DispenserState, Throw},
        geometry::{is_finite, origin},
    },
};

settings! {
    /// Throws decoys when a rocket is inbound. Put it on or under a target.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e404")]
    pub struct Dispenser {
        /// A prefab with a Decoy script.
        pub decoy: Option<ModelResource> = None,
        /// Decoys in each burst.
        #[reflect(min_value = 1.0, max_value = 32.0, step = 1.0)]
        pub count: u32 = 2,
        /// How fast they are thrown, back and out to the sides.
        #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
        pub speed: f32 = 12.0,
        /// It waits until a rocket is this many seconds from impact. 0 leaves it to the game.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
        pub reaction_time: f32 = 1.5,
        /// The least time between bursts, in seconds.
        #[reflect(min_value = 0.05, max_value = 3600.0, step = 0.1)]
        pub cooldown: f32 = 1.5,
        /// How many bursts it has. Unset, it never runs out.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub bursts: Option<u32> = None,
    }
    state {
        state: DispenserState,
    }
}

/// The decoys that a dispenser throws in one tick.
pub struct Burst {
    /// The team that the decoys protect, unless their owner is a target only by its tag.
    pub team: Option<u32>,
    /// One for each decoy.
    pub throws: Vec<Throw>,
}

/// The target that a dispenser on `node` protects.
pub fn owner<'a>(graph: &Graph, field: &'a Battlefield, node: NodeHandle) -> Option<&'a Actor> {
    ancestors(graph, node).find_map(|(node, _)| field.actors.target(node))
}

/// Gives a script, which may be a copy, its seed before its first step.
pub fn start(dispenser: &mut Dispenser, node_seed: u64) {
    dispenser.state.seed.get_or_insert(node_seed);
}

/// Runs the rules for a script on `node`, which may be a copy. The caller spawns the decoys.
pub fn step(
    dispenser: &mut Dispenser,
    graph: &Graph,
    field: &Battlefield,
    node: NodeHandle,
) -> Option<Burst> {
    let settings = DispenserSettings {
        count: *dispenser.count,
        speed: *dispenser.speed,
        reaction_time: *dispenser.reaction_time,
        cooldown: *dispenser.cooldown,
        bursts: *dispenser.bursts,
    };
    let (state, owner) = (&mut dispenser.state, owner(graph, field, node));
    if !step_dispenser(&settings, state, owner, field, field.clock.dt) {
        return None;
    }
    let owner = owner?;
    let space = owner
        .space
        .unwrap_or_else(|| space_of(graph, node, SpaceHints::default(), &field.colliders));
    // A prefab that is still loading must not use up a burst.
    let is_loading = dispenser.decoy.as_ref().is_some_and(|prefab| prefab.is_loading());
    (!is_loading).then(|| Burst {
        team: owner.target().team,
        throws: throw_burst(&settings, state, owner, space),
    })
}

impl Dispenser {
    /// Throws a burst on the next tick, if one is ready.
    pub fn release(&mut self) {
        self.state.is_asked = true;
    }

    fn tick(&mut self, context: &mut SceneContext) {
        let node = context.node;
        let Some(burst) = step(self, context.graph(), context.field(), node) else {
            return;
        };
        let prefab = match usable(&self.decoy, Some(context.resources)) {
            Ok(prefab) => prefab,
            Err(fault) => {
                return context.warn_of_prefab(PrefabField::of::<Self>(node, "Decoy"), fault)
            }
        };
        let position = origin(&world_matrix(context.graph(), node));
        if !is_finite(position) {
            return;
        }
        for throw in &burst.throws {
            let Some(root) = context.spawn(prefab, None, Pose::upright(position)) else {
                return;
            };
            if start_decoy(context.graph_mut(), root, burst.team, throw).is_none() {
                context.graph_mut().remove_node(root);
                return context.warn(Self::NAME, node, problems::NOT_A_DECOY);
            }
        }
    }
}

/// None if the instance at `root` has no Decoy script.
fn start_decoy(
    graph: &mut Graph,
    root: NodeHandle,
    team: Option<u32>,
    throw: &Throw,
) -> Option<()> {
    let (holder, _) = subtree(graph, root).find(|(_, it)| it.has_script::<Decoy>())?;
    let script = graph[holder].try_get_script_mut::<Decoy>()?;
    decoy::throw(script, team, throw);
    // A decoy removes only its own node.
    if holder != root {
        let lifetime = script.lifetime.max(0.0);
        graph[root].set_lifetime(Some(lifetime + 1.0));
    }
    Some(())
}

impl HomingScript for Dispenser {
    const NAME: &'static str = "Dispenser";
}

impl Inherit for Dispenser {}

impl ScriptTrait for Dispenser {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |dispenser, context| {
            start(dispenser, context.node_seed::<Self>())
        })
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::step(self, ctx, Self::tick)
    }
}
