//! The collider nodes of a scene. Those that may move are read in every step. Of a large level's scenery,
//! only what a glance shows to have changed is read.

use super::{
    area::Area,
    collider_record::{ColliderReading, ColliderRecord},
    idle_colliders::{IdleColliders, SMALL_LEVEL},
    node_changes::NodeChanges,
    observer::{Observer, Refresh},
    pose::LastParent,
    prefetch::prefetch_bodies,
};
use crate::sim::{
    battlefield::colliders::Surface,
    node_map::{NodeHandle, NodeMap},
    tracking::Tracker,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use parry3d::bounding_volume::Aabb;

#[derive(Default)]
pub struct ColliderRecords {
    records: NodeMap<ColliderRecord>,
    /// Each record is in one of these.
    active: NodeMap<()>,
    idle: IdleColliders,
}

/// What reading a collider has shown.
#[derive(PartialEq)]
enum Reading {
    Gone,
    Active,
    Idle,
}

impl ColliderRecords {
    pub fn get(&self, collider: NodeHandle) -> Option<&ColliderRecord> {
        self.records.get(collider)
    }

    /// How many colliders it takes a glance at in a step if the battle is everywhere. 0 in a small level, where
    /// it does not matter to [`read_idle`](Self::read_idle) where the battle is.
    pub fn idle_count(&self) -> usize {
        if self.idle.is_large() {
            self.idle.len()
        } else {
            0
        }
    }

    /// The colliders that are active or in the battle, unless they are too many to watch closely.
    pub fn watched(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let count = self.active.len() + self.idle.in_battle().len();
        let all = self.active.iter().map(|(node, ())| node).chain(self.idle.in_battle());
        all.take(if count <= SMALL_LEVEL { count } else { 0 })
    }

    pub fn other_in_slot(&self, collider: NodeHandle) -> Option<NodeHandle> {
        self.records.other_in_slot(collider)
    }

    /// Follows a collider, from the start if it has changed.
    pub fn add(&mut self, graph: &Graph, collider: NodeHandle, owner: NodeHandle) {
        self.idle.remove(collider);
        self.active.entry(collider, || ());
        self.records.entry(collider, ColliderRecord::default).set_owner(graph, collider, owner);
    }

    pub fn remove(&mut self, collider: NodeHandle) {
        self.records.remove(collider);
        self.active.remove(collider);
        self.idle.remove(collider);
    }

    /// Makes the next reading take each collider's place as it finds it, and not as a move.
    pub fn forget_rest(&mut self) {
        self.idle = IdleColliders::default();
        for (collider, record) in self.records.iter_mut() {
            record.forget_rest();
            self.active.entry(collider, || ());
        }
    }

    /// Whether a collider's mesh, terrain or tile map has been edited since the last reading.
    pub fn has_stale_shapes(&mut self, graph: &Graph) -> bool {
        self.records.iter_mut().any(|(handle, record)| record.has_stale_shape(graph, handle))
    }

    /// Notes the large tile maps whose shapes the engine is about to build again.
    pub fn watch_tile_maps(&mut self, graph: &Graph, tile_maps: &[NodeHandle]) {
        for &collider in tile_maps {
            if let Some(record) = self.records.get_mut(collider) {
                record.sources.watch_tiles(graph, collider);
            }
        }
    }

    /// Places the colliders that may be moving in the battlefield.
    pub fn read_active(&mut self, mut reader: ColliderReader) {
        let graph = reader.refresh.observer.graph;
        let Self { records, active, idle } = self;
        let is_large = records.len() > SMALL_LEVEL;
        let mut parent = LastParent::default();
        active.retain_ahead(|handle, (), coming| {
            if is_large {
                prefetch_bodies(graph, |places| Some(coming.get(places)?.0));
            }
            match reader.read(records, handle, &mut parent) {
                Reading::Idle => !(is_large && idle.add(graph, handle, reader.bounds_of(handle))),
                found => found != Reading::Gone,
            }
        });
    }

    /// Places those of the rest that have changed. `battle` holds all that may be touched or looked at. True if
    /// any has.
    pub fn read_idle(&mut self, mut reader: ColliderReader, battle: &Area) -> bool {
        let Observer { graph, clock, .. } = reader.refresh.observer;
        let Self { records, active, idle } = self;
        let count = idle.len();
        let mut parent = LastParent::default();
        idle.review(graph, battle, clock.tick, |handle, is_current| {
            let found = reader.read(records, handle, &mut parent);
            let stays_idle = is_current && found == Reading::Idle;
            if !stays_idle && found != Reading::Gone {
                active.entry(handle, || ());
            }
            stays_idle
        });
        idle.len() < count
    }
}

/// What a reading of colliders works on, beside their records.
pub struct ColliderReader<'a, 'b> {
    pub refresh: &'a mut Refresh<'b>,
    pub trackers: &'a mut NodeMap<Tracker>,
    /// It is told of each collider whose node is no longer there.
    pub changes: &'a mut NodeChanges,
    pub is_fresh_start: bool,
}

impl ColliderReader<'_, '_> {
    #[inline]
    fn read(
        &mut self,
        records: &mut NodeMap<ColliderRecord>,
        handle: NodeHandle,
        parent: &mut LastParent,
    ) -> Reading {
        let Refresh { observer, describe, .. } = *self.refresh;
        let battlefield = &mut *self.refresh.battlefield;
        let is_fresh_start = self.is_fresh_start;
        let mut found = Reading::Gone;
        let mut is_placed = false;
        let node = observer.graph.try_get_node(handle).ok();
        if let Some((node, record)) = node.zip(records.get_mut(handle)) {
            let surface =
                if node.script_count() > 0 { describe(node).surface } else { Surface::Plain };
            let reading = ColliderReading { observer, handle, node, surface, is_fresh_start };
            let is_unchanged = !is_fresh_start && record.is_unchanged(reading, parent);
            is_placed = is_unchanged || record.place(reading, battlefield, self.trackers).is_some();
            let stays_out = record.note_placed(is_placed) && node.script_count() == 0;
            found = if is_unchanged || stays_out { Reading::Idle } else { Reading::Active };
        }
        // A sensor that is itself a target has a stand-in ball under the same handle.
        if !is_placed
            && battlefield.colliders.get(handle).is_some_and(|collider| !collider.is_stand_in())
        {
            battlefield.colliders.remove(handle);
        }
        if found == Reading::Gone {
            records.remove(handle);
            self.trackers.remove(handle);
            self.changes.forget(handle);
        }
        found
    }

    /// None for a collider that is not in the battlefield.
    fn bounds_of(&self, handle: NodeHandle) -> Option<Aabb> {
        let (min, max) = self.refresh.battlefield.colliders.get(handle)?.bounds();
        Some(Aabb::new(min.into(), max.into()))
    }
}
