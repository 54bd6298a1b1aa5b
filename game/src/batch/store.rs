//! A scene's batched rockets, their ids, and how a saved game holds them.

use super::{rocket::BatchedRocket, share::Share, visuals::Visuals};
use crate::{
    scene::spawn::PrefabFault,
    scripts::rocket::spec_cache::SpecCache,
    settings::plain::Prefab,
    sim::{
        battlefield::Battlefield,
        geometry::Vec3,
        node_map::{batched_handle, batched_index, NodeHandle, NodeMap},
        rocket::{live::LiveRocket, spec::Loadout, state::RocketState},
    },
    workarounds::unsaved_embedded_prefab,
};
use fyrox::{core::visitor::prelude::*, fxhash::FxHashMap, resource::model::ModelResource};
use std::sync::Arc;

/// A damaged save must not make a table of gigabytes.
const MAX_SAVED_INDEX: u32 = 1 << 24;

/// The rockets and effects of one scene that have no nodes.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Batch {
    pub rockets: NodeMap<BatchedRocket>,
    pub visuals: Visuals,
    /// The rockets that are targets, and those that have ended since targets were last placed.
    targets: Vec<NodeHandle>,
    /// Kept between steps only for its memory.
    pub(super) shares: Vec<Share>,
    /// The indices of ids that are free. Any other index below the count is in use.
    free: Vec<u32>,
    /// Each id has a generation of its own, so that it never comes to mean another rocket.
    pub generation: u32,
    /// The rockets of a saved game, until their prefabs have loaded.
    saved: Option<SavedBatch>,
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SavedBatch {
    pub specs: Vec<SavedSpec>,
    pub rockets: Vec<SavedRocket>,
    pub generation: u32,
}

/// What makes a spec again.
#[derive(Debug, Default, Clone)]
pub struct SavedSpec {
    pub prefab: Option<ModelResource>,
    pub loadout: Loadout,
}

// A derived `post_visit_method` runs outside the region, where the nodes of two specs would clash.
impl Visit for SavedSpec {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let _ = self.prefab.visit("Prefab", &mut region);
        let _ = self.loadout.visit("Loadout", &mut region);
        unsaved_embedded_prefab::visit_nodes(&self.prefab, "PrefabNodes", &mut region);
        Ok(())
    }
}

#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SavedRocket {
    /// An index into the batch's specs.
    pub spec: u32,
    pub state: RocketState,
}

impl Batch {
    pub(crate) fn is_idle(&self) -> bool {
        self.rockets.is_empty()
            && self.targets.is_empty()
            && self.saved.is_none()
            && self.visuals.is_empty()
    }

    /// Adds a rocket that has been launched, and gives it its id.
    pub(crate) fn add(&mut self, mut live: LiveRocket) -> NodeHandle {
        self.generation = self.generation.checked_add(1).unwrap_or(1);
        // Saved rockets that wait for their prefabs keep their indices.
        let reserved = self.saved.as_ref().map_or(0, SavedBatch::index_count);
        let index = self.free.pop().unwrap_or(reserved + self.rockets.len() as u32);
        live.state.id = batched_handle(index, self.generation);
        self.insert(live)
    }

    fn insert(&mut self, live: LiveRocket) -> NodeHandle {
        let id = live.state.id;
        if live.spec.target.is_some() {
            self.targets.push(id);
        }
        let mut rocket = BatchedRocket { live, trail: 0, points_per_second: 0.0 };
        if rocket.live.is_flying() {
            self.visuals.start_trail(&mut rocket);
        }
        self.rockets.entry(id, || rocket);
        id
    }

    /// Takes out a rocket that has ended. One that never took off has no trail.
    pub(crate) fn remove(&mut self, id: NodeHandle, has_flown: bool) {
        let Some(rocket) = self.rockets.remove(id) else {
            return;
        };
        self.free.push(batched_index(id));
        if has_flown {
            self.visuals.end_trail(&rocket);
        }
    }

    /// Puts the rockets that are targets into the battlefield, and takes out those that have ended.
    pub(crate) fn place_targets(&mut self, battlefield: &mut Battlefield) {
        // An ended rocket goes first, because a new one may have its index.
        self.targets.retain(|id| {
            let exists = self.rockets.get(*id).is_some_and(|rocket| rocket.live.exists());
            if !exists {
                battlefield.remove_actor(*id);
            }
            exists
        });
        for rocket in self.targets.iter().filter_map(|id| self.rockets.get(*id)) {
            rocket.live.place_as_target(battlefield);
        }
    }

    /// Follows a move of the whole world.
    pub(crate) fn shift(&mut self, offset: Vec3) {
        for (_, rocket) in self.rockets.iter_mut() {
            rocket.live.state.shift(offset);
        }
        for rocket in self.saved.iter_mut().flat_map(|saved| &mut saved.rockets) {
            rocket.state.shift(offset);
        }
        self.visuals.shift(offset);
    }

    pub(crate) fn from_saved(saved: SavedBatch) -> Self {
        let generation = saved.generation;
        Self { generation, saved: (!saved.rockets.is_empty()).then_some(saved), ..Self::default() }
    }

    /// Makes rockets of those that a saved game holds, once their prefabs have loaded. Returns why any
    /// prefab cannot be used.
    #[inline]
    pub(crate) fn restore(&mut self, specs: &mut SpecCache) -> Vec<PrefabFault> {
        let is_loading =
            |spec: &SavedSpec| spec.prefab.as_ref().is_some_and(ModelResource::is_loading);
        let Some(saved) = self.saved.take_if(|saved| !saved.specs.iter().any(is_loading)) else {
            return Vec::new();
        };
        let read = |saved: &SavedSpec| {
            let prefab = saved.prefab.as_ref().ok_or(PrefabFault::Unassigned)?;
            specs.get(prefab, &saved.loadout, None).map(|(spec, _)| spec)
        };
        let specs: Vec<_> = saved.specs.iter().map(read).collect();
        for SavedRocket { spec, mut state } in saved.rockets {
            let index = batched_index(state.id);
            if let (Some(Ok(spec)), true) = (specs.get(spec as usize), index < MAX_SAVED_INDEX) {
                state.id = batched_handle(index, state.id.generation());
                self.insert(LiveRocket { spec: spec.clone(), state });
            }
        }
        let count = self.rockets.iter().map(|(id, _)| batched_index(id) + 1).max().unwrap_or(0);
        let is_free = |index: &u32| self.rockets.other_in_slot(batched_handle(*index, 0)).is_none();
        self.free = (0..count).filter(is_free).collect();
        specs.into_iter().filter_map(Result::err).collect()
    }

    pub(crate) fn to_saved(&self) -> SavedBatch {
        let mut saved =
            SavedBatch { generation: self.generation, ..self.saved.clone().unwrap_or_default() };
        let mut indices = FxHashMap::default();
        for BatchedRocket { live, .. } in self.rockets.values() {
            let spec = *indices.entry(Arc::as_ptr(&live.spec)).or_insert_with(|| {
                saved.specs.push(SavedSpec {
                    prefab: live.spec.source.prefab.as_ref().map(Prefab::resource),
                    loadout: live.spec.loadout(),
                });
                saved.specs.len() as u32 - 1
            });
            saved.rockets.push(SavedRocket { spec, state: live.state.clone() });
        }
        saved
    }
}

impl SavedBatch {
    fn index_count(&self) -> u32 {
        let indices = self.rockets.iter().map(|rocket| batched_index(rocket.state.id));
        indices.filter(|index| *index < MAX_SAVED_INDEX).max().map_or(0, |last| last + 1)
    }
}
