//! All that the library keeps for one scene, and the part of it that a saved game holds.

use super::{
    outbox::Outbox,
    tick_progress::{TickProgress, WeaponSlot},
};
use crate::{
    batch::store::{Batch, SavedBatch},
    effects::{
        marks::Marks,
        node_trails::NodeTrails,
        particles::Particles,
        trails::TrailPainter,
        voices::{SoundBudget, Voice},
    },
    scene::{
        index::{IndexMemory, SceneIndex},
        observer::DrivenNodes,
        spawn::PrefabSpawner,
        time::UsedSpaces,
    },
    scripts::{
        rocket::{fields::Rocket, spec_cache::SpecCache},
        weapon::HeldWeapon,
    },
    sim::{
        action::Action,
        aftermath::Aftermath,
        battlefield::{
            incoming::{ExpectedDamage, SavedWarning},
            rules::Stance,
            uptake::Uptake,
            Battlefield,
        },
        clock::Clock,
        geometry::{Space, Vec3},
        node_map::{NodeHandle, NodeMap},
        random::derive_seed,
        rocket::{hazards::Hazards, live::LiveRocket, orders::Clearing},
        roll::Roll,
        tracking::Tracker,
    },
    workarounds::{heaped_bodies::Heaps, restored_prefab_parts::PrefabParts},
};
use fyrox::{
    core::visitor::prelude::*,
    graph::SceneGraph,
    scene::graph::{event::GraphEvent, Graph},
};
use std::{borrow::Cow, sync::mpsc::Receiver};

/// What a node does in the tick. Saved games hold a variant's position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Role {
    Patrol,
    LockOn,
    Turret,
    /// A weapon that no turret works.
    LoneWeapon,
    Dispenser,
    Decoy,
    Rocket,
    /// It has a script that is only for show.
    Show,
    Aura,
    Regeneration,
    Boundary,
    /// It has a Spawner or a Waves script.
    Spawner,
}

impl Role {
    pub(super) const ALL: [Self; 12] = [
        Self::Patrol,
        Self::LockOn,
        Self::Turret,
        Self::LoneWeapon,
        Self::Dispenser,
        Self::Decoy,
        Self::Rocket,
        Self::Show,
        Self::Aura,
        Self::Regeneration,
        Self::Boundary,
        Self::Spawner,
    ];

    /// The seed of the node that has this serial number among those of its role.
    pub fn seed(self, scene_seed: u64, serial: u64) -> u64 {
        derive_seed(derive_seed(scene_seed, self as u64), serial)
    }
}

#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct SavedStance {
    pub team: u32,
    pub other: u32,
    pub stance: Stance,
}

/// What no script's own state holds, and cannot be worked out again.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SceneMemory {
    /// By [`Role`].
    pub rolls: [Roll; Role::ALL.len()],
    /// The rockets of either kind that have yet to take their first step, oldest first.
    pub new_rockets: Vec<NodeHandle>,
    /// The plugin's, as of the scene's first tick.
    pub seed: Option<u64>,
    /// How many rockets have been given a seed, because nothing else gave them one.
    pub seeded_rockets: u64,
    /// The last that was not 0. A game that is saved from its pause menu does not load paused.
    pub time_scale: Option<f32>,
    pub stances: Vec<SavedStance>,
    pub spaces: UsedSpaces,
    /// How the nodes of lone weapons move.
    pub mounts: NodeMap<Tracker>,
    pub lit_beams: Vec<WeaponSlot>,
    pub looping_sounds: Vec<NodeHandle>,
    /// The sounds of effects, rockets and weapons, which share a budget.
    pub voices: NodeMap<Voice>,
    /// The spawned nodes whose Lifetime follows the game's time.
    pub effects: Vec<NodeHandle>,
    /// The sounds and particle systems that a pause has stopped. None while the scene runs.
    pub held: Option<Vec<NodeHandle>>,
    pub prefab_parts: PrefabParts,
    pub aftermath: Aftermath,
    /// How many attacks of the game's own have been given a seed.
    pub seeded_attacks: u64,
    /// The game's bombs of this tick, which also take the rockets that are still to be launched in it.
    pub clearings: Vec<Clearing>,
    /// Where the Upkeep node was last seen. When it has moved, so has the world.
    pub anchor: Option<Vec3>,
}

/// A battle as a saved game holds it.
#[derive(Default, Clone, Visit)]
#[visit(optional)]
pub struct SavedBattle {
    pub memory: SceneMemory,
    pub index: IndexMemory,
    pub batch: SavedBatch,
    pub clock: Clock,
    pub warnings: Vec<SavedWarning>,
    pub promises: Vec<ExpectedDamage>,
    pub turret_demand: f32,
    pub turret_work: f32,
    pub uptake: Uptake,
}

/// The weapons of one turret, or of one node that no turret works.
#[derive(Default)]
pub struct Rack {
    pub weapons: Vec<HeldWeapon>,
    /// For lone weapons, one for each.
    pub spaces: Vec<Space>,
    pub mount_velocity: Vec3,
}

/// The state of one scene.
#[derive(Default)]
#[allow(missing_docs)]
pub struct SceneBattle {
    /// The node of the Upkeep script, and the canvas under it.
    pub(crate) node: NodeHandle,
    pub(super) canvas: NodeHandle,
    pub(super) frames: u32,
    pub(crate) memory: SceneMemory,
    pub(crate) battlefield: Battlefield,
    pub(crate) index: SceneIndex,
    pub batch: Batch,
    pub node_trails: NodeTrails,
    pub(super) trails: TrailPainter,
    pub marks: Marks,
    /// The nodes that have had a Tint script.
    pub(super) tints: NodeMap<()>,
    pub(crate) sounds: SoundBudget,
    pub particles: Particles,
    pub(crate) spawner: PrefabSpawner,
    pub(crate) specs: SpecCache,
    pub(crate) racks: NodeMap<Rack>,
    pub(crate) driven: DrivenNodes,
    pub(crate) heaps: Heaps,
    pub(crate) hazards: Option<Hazards>,
    pub(crate) outbox: Outbox,
    pub(crate) progress: TickProgress,
    pub(crate) graph_events: Option<Receiver<GraphEvent>>,
    /// The scene has been read once, and the rockets of a saved game have reported.
    pub(crate) has_resumed: bool,
    /// The battlefield shows the scene as it is in this tick.
    pub(crate) is_fresh: bool,
    /// If so, it also shows the idle scenery of a large level as that is.
    pub(super) is_scenery_fresh: bool,
    /// Kept between steps only for their memory.
    pub(super) spare_actions: Vec<Action>,
    pub(super) spare_nodes: Vec<NodeHandle>,
}

impl SceneBattle {
    pub(crate) fn from_saved(saved: SavedBattle) -> Self {
        let SavedBattle { memory, index, batch, clock, warnings, promises, uptake, .. } = saved;
        let mut battle = Self { memory, batch: Batch::from_saved(batch), ..Self::default() };
        battle.index.memory = index;
        let battlefield = &mut battle.battlefield;
        battlefield.clock = clock;
        battlefield.incoming.promises = promises;
        battlefield.incoming.uptake = uptake;
        battle.memory.aftermath.publish(battlefield);
        battlefield.searches.turrets.searches_wanted = saved.turret_demand;
        battlefield.searches.turrets.work_wanted = saved.turret_work;
        for warning in warnings.iter() {
            battlefield.incoming.restore_warning(warning);
        }
        battle
    }

    pub(crate) fn to_saved(&self) -> SavedBattle {
        let battlefield = &self.battlefield;
        SavedBattle {
            memory: self.memory.clone(),
            index: self.index.memory.clone(),
            batch: self.batch.to_saved(),
            clock: battlefield.clock,
            warnings: battlefield.incoming.warnings().collect(),
            promises: battlefield.incoming.promises.clone(),
            turret_demand: battlefield.searches.turrets.searches_wanted,
            turret_work: battlefield.searches.turrets.work_wanted,
            uptake: battlefield.incoming.uptake.clone(),
        }
    }

    pub(crate) fn roll(&self, role: Role) -> &Roll {
        &self.memory.rolls[role as usize]
    }

    pub(crate) fn roll_mut(&mut self, role: Role) -> &mut Roll {
        &mut self.memory.rolls[role as usize]
    }

    /// The seed of a node in one of its roles.
    pub(crate) fn seed_of(&self, role: Role, node: NodeHandle) -> u64 {
        role.seed(
            self.memory.seed.unwrap_or_default(),
            self.roll(role).serial_of(node).unwrap_or_default(),
        )
    }

    /// The rocket of either kind that has this id.
    pub(crate) fn rocket<'a>(
        &'a self,
        graph: &'a Graph,
        id: NodeHandle,
    ) -> Option<Cow<'a, LiveRocket>> {
        match self.batch.rockets.get(id) {
            Some(rocket) => Some(Cow::Borrowed(&rocket.live)),
            None => Some(graph.try_get_node(id).ok()?.try_get_script::<Rocket>()?.live_now()),
        }
    }

    /// The rockets that have been launched and have not ended.
    pub(crate) fn rockets<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (NodeHandle, Cow<'a, LiveRocket>)> {
        let on_nodes =
            self.roll(Role::Rocket).nodes().filter_map(|id| Some((id, self.rocket(graph, id)?)));
        let batched = self.batch.rockets.iter().map(|(id, it)| (id, Cow::Borrowed(&it.live)));
        on_nodes.chain(batched).filter(|(_, rocket)| rocket.has_left())
    }

    /// Whether anything is going on that needs no script of the library's.
    pub(crate) fn has_work(&self) -> bool {
        !self.batch.is_idle()
            || !self.battlefield.incoming.is_idle()
            || !self.node_trails.is_empty()
            || self.marks.all().next().is_some()
            || !self.memory.voices.is_empty()
            || !self.particles.is_empty()
            || !self.memory.effects.is_empty()
            || !self.memory.aftermath.is_empty()
            || !self.memory.lit_beams.is_empty()
            || !self.roll(Role::LoneWeapon).is_empty()
    }

    /// Makes rockets of those that a saved game holds, once their prefabs have loaded.
    #[inline]
    pub(crate) fn restore_batch(&mut self) {
        for fault in self.batch.restore(&mut self.specs) {
            self.outbox.warnings.push(format!(
                "Some batched rockets of a saved game are lost, because their prefab {fault}"
            ));
        }
    }
}
