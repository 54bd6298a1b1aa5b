use super::{decoy::Decoy, prelude::*};
use crate::{
    sim::{
        geometry::{is_finite, tilt, unit},
        random::{derive_seed, roll},
        Rotation,
    },
    world::{
        actors::Actor,
        pose::{lineage, origin, subtree, world_matrix},
        spawn::usable,
    },
};
use std::f32::consts::TAU;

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
        /// How many bursts it has. None never runs out.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        pub bursts: Option<u32> = None,
    }
    state {
        wait: f32,
        used: u32,
        seed: Option<u64>,
        is_asked: bool,
    }
}

impl Dispenser {
    /// Throws a burst on the next tick, if one is ready.
    pub fn release(&mut self) {
        self.is_asked = true;
    }

    fn throw(&mut self, owner: &Actor, stage: &mut Stage) {
        let prefab = match usable(&self.decoy, Some(stage.resources)) {
            Ok(prefab) => prefab,
            Err(fault) => return stage.warn_of_prefab::<Self>(stage.node, "Decoy", fault),
        };
        let seed =
            derive_seed(*self.seed.get_or_insert(stage.seed_for(stage.node)), self.used.into());
        (self.wait, self.used) = (*self.cooldown, self.used.saturating_add(1));
        let position = origin(&world_matrix(&stage.scene.graph, stage.node));
        let space = owner
            .space
            .unwrap_or_else(|| stage.world.index.space_for(&stage.scene.graph, stage.node));
        let carried = owner.motion_in(space).velocity;
        let astern = unit(-carried).unwrap_or_else(Vec3::y);
        for index in (0..*self.count).filter(|_| is_finite(position)) {
            let around = TAU * (index as f32 / *self.count as f32 + 0.2 * roll(seed, 0));
            let velocity = carried * 0.5 + tilt(astern, 1.1, around, space) * *self.speed;
            let pose = (position, Rotation::identity());
            let Some(root) = stage.world.groups.spawn(stage.scene, prefab, None, pose) else {
                return;
            };
            let graph = &mut stage.scene.graph;
            let holder =
                subtree(graph, root).find(|(_, it)| it.has_script::<Decoy>()).map(|it| it.0);
            let Some(decoy) = holder.and_then(|it| graph[it].try_get_script_mut::<Decoy>()) else {
                graph.remove_node(root);
                return stage.warn::<Self>(stage.node, problems::NOT_A_DECOY);
            };
            let team = owner.profile().team.unwrap_or(*decoy.team);
            decoy.throw(team, velocity, derive_seed(seed, u64::from(index) + 1));
            if holder != Some(root) {
                let lifetime = decoy.lifetime.max(0.0);
                graph[root].set_lifetime(Some(lifetime + 1.0));
            }
        }
    }
}

impl Inherit for Dispenser {}

impl ScriptTrait for Dispenser {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stage::start(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(mut stage) = stage::survey(self, ctx) else {
            return Ok(());
        };
        self.wait = (self.wait - stage.dt).max(0.0);
        let is_asked = std::mem::take(&mut self.is_asked);
        let index = &stage.world.index;
        let owner = lineage(&stage.scene.graph, stage.node)
            .find_map(|(node, _)| index.actors.get(node).filter(|it| it.traits.profile.is_some()));
        let Some(owner) = owner.filter(|owner| owner.is_alive()) else {
            return Ok(());
        };
        let is_threatened =
            index.roster.time_to_impact(owner.node).is_some_and(|eta| eta < *self.reaction_time);
        let is_ready = self.wait <= 0.0 && self.bursts.is_none_or(|bursts| self.used < bursts);
        if is_ready && (is_asked || is_threatened) {
            self.throw(&owner.clone(), &mut stage);
        }
        Ok(())
    }
}
