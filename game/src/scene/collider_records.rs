//! The collider nodes of a scene. Those that may move are read in every step. Of a large level's scenery,
//! only what a glance shows to have changed is read.

use super::{
    collider_record::{ColliderReading, ColliderRecord},
    idle_colliders::{IdleColliders, SMALL_LEVEL},
    observer::Refresh,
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
    /// With the collider's box, if it is in the battlefield.
    Idle(Option<Aabb>),
}

impl ColliderRecords {
    pub fn get(&self, collider: NodeHandle) -> Option<&ColliderRecord> {
        self.records.get(collider)
    }

    /// Whether it matters to [`read`](Self::read) where the battle is.
    pub fn is_large(&self) -> bool {
        self.idle.is_large()
    }

    /// The colliders that the last reading looked at, unless they are too many to watch closely.
    pub fn watched(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let all = self.active.iter().map(|(node, ())| node).chain(self.idle.due());
        all.take(if self.active.len() + self.idle.due().len() <= SMALL_LEVEL {
            SMALL_LEVEL
        } else {
            0
        })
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

    /// Places the colliders in the battlefield. `battle` holds all that may be touched or looked at. `gone`
    /// is told of each whose node is no longer there.
    pub fn read(
        &mut self,
        refresh: &mut Refresh,
        trackers: &mut NodeMap<Tracker>,
        is_fresh_start: bool,
        battle: &Aabb,
        mut gone: impl FnMut(NodeHandle),
    ) {
        let Refresh { observer, describe, .. } = *refresh;
        let graph = observer.graph;
        let battlefield = &mut *refresh.battlefield;
        let Self { records, active, idle } = self;
        let is_large = records.len() > SMALL_LEVEL;
        let mut parent = LastParent::default();
        let mut read = |handle: NodeHandle| {
            let mut found = Reading::Gone;
            let mut is_placed = false;
            if let (Ok(node), Some(record)) = (graph.try_get_node(handle), records.get_mut(handle))
            {
                let surface =
                    if node.script_count() > 0 { describe(node).surface } else { Surface::Plain };
                let reading = ColliderReading { observer, handle, node, surface, is_fresh_start };
                let is_unchanged = !is_fresh_start && record.is_unchanged(reading, &mut parent);
                is_placed = is_unchanged || record.place(reading, battlefield, trackers).is_some();
                let stays_out = record.note_placed(is_placed) && node.script_count() == 0;
                let bounds = || {
                    let placed =
                        battlefield.colliders.get(handle).filter(|_| is_placed && is_large)?;
                    let (min, max) = placed.bounds();
                    Some(Aabb::new(min.into(), max.into()))
                };
                found = if is_unchanged || stays_out {
                    Reading::Idle(bounds())
                } else {
                    Reading::Active
                };
            }
            // A sensor that is itself a target has a stand-in ball under the same handle.
            if !is_placed
                && battlefield.colliders.get(handle).is_some_and(|collider| !collider.is_stand_in())
            {
                battlefield.colliders.remove(handle);
            }
            if found == Reading::Gone {
                records.remove(handle);
                trackers.remove(handle);
                gone(handle);
            }
            found
        };

        active.retain_ahead(|handle, (), coming| {
            if is_large {
                prefetch_bodies(graph, |places| Some(coming.get(places)?.0));
            }
            match read(handle) {
                Reading::Idle(bounds) => !(is_large && idle.add(graph, handle, bounds)),
                found => found != Reading::Gone,
            }
        });

        idle.review(graph, battle, observer.clock.tick, |handle, is_current| {
            let found = read(handle);
            let stays_idle = is_current && matches!(found, Reading::Idle(_));
            if !stays_idle && found != Reading::Gone {
                active.entry(handle, || ());
            }
            stays_idle
        });
    }
}
