//! The collider nodes of a scene. Those that may move are read in every step. Of a large level's scenery,
//! only what a glance shows to have changed is read.

use super::{
    collider_record::{ColliderReading, ColliderRecord},
    observer::Refresh,
    physics::{ColliderNode, ShapeCopy},
    pose::LastParent,
    prefetch::{fetch_base, prefetch_bodies},
    shape_sources::{hash_meshes, source_nodes},
};
use crate::sim::{
    battlefield::colliders::Surface,
    node_map::{NodeHandle, NodeMap},
    prefetch::fetch,
    tracking::Tracker,
};
use fyrox::{fxhash::FxHasher64, graph::SceneGraph, scene::graph::Graph};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
};
use std::hash::Hasher;

/// With no more idle colliders than this, all are read in every step.
const SMALL_LEVEL: usize = 256;
/// With more, those near the battle are glanced at in every step, and the rest once in this many. For what a glance
/// cannot show, the near ones are read as often as that, and the rest once in that many.
const STEPS_PER_GLANCE: u64 = 64;
const STEPS_PER_READING: u64 = 512;
/// How many colliders ahead their memory is asked for.
const LOOK_AHEAD: usize = 8;

/// What one look at a collider's own node shows. It has the engine's global transform and flag, which
/// cover the ancestors too, and which change in the tick that the engine's physics does.
struct Glance {
    hash: u64,
    shape: ShapeCopy,
}

pub const EVERYWHERE: Aabb = Aabb { mins: Vector::NEG_INFINITY, maxs: Vector::INFINITY };

impl Glance {
    #[inline]
    fn hash(graph: &Graph, handle: NodeHandle) -> Option<(u64, ColliderNode<'_>)> {
        let node = graph.try_get_node(handle).ok()?;
        let collider = ColliderNode::of(node)?;
        let base = &**node;
        let mut hasher = FxHasher64::default();
        for pair in base.global_transform().as_slice().chunks_exact(2) {
            hasher.write_u64(u64::from(pair[0].to_bits()) << 32 | u64::from(pair[1].to_bits()));
        }
        let flags = u64::from(base.is_globally_enabled()) << 1 | u64::from(collider.is_sensor);
        hasher.write_u64(flags << 32 | u64::from(collider.groups));
        hash_meshes(graph, collider.shape, &mut hasher)?;
        Some((hasher.finish(), collider))
    }

    /// None for a collider that a glance will not do for.
    fn at(graph: &Graph, handle: NodeHandle) -> Option<Self> {
        Self::hash(graph, handle)
            .map(|(hash, collider)| Self { hash, shape: collider.shape.copy() })
    }

    #[inline]
    fn is_current(&self, graph: &Graph, handle: NodeHandle) -> bool {
        Self::hash(graph, handle).is_some_and(|(hash, collider)| {
            hash == self.hash && collider.shape.matches(&self.shape)
        })
    }
}

#[derive(Default)]
pub struct ColliderRecords {
    records: NodeMap<ColliderRecord>,
    /// Each record is in one of these.
    active: NodeMap<()>,
    /// Those that have not changed since the last step, with their boxes. A disabled one is everywhere.
    idle: NodeMap<Aabb>,
    /// Of the idle ones, and kept apart so that the boxes are quick to walk.
    glances: NodeMap<Glance>,
    /// The idle ones that the last reading glanced at, each with whether it had to read it too.
    due: Vec<(NodeHandle, bool)>,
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
        self.idle.len() > SMALL_LEVEL
    }

    /// The colliders that the last reading looked at, unless they are too many to watch closely.
    pub fn watched(&self) -> impl Iterator<Item = NodeHandle> + '_ {
        let all = self.active.iter().map(|(node, ())| node).chain(self.due.iter().map(|due| due.0));
        all.take(if self.active.len() + self.due.len() <= SMALL_LEVEL { SMALL_LEVEL } else { 0 })
    }

    pub fn other_in_slot(&self, collider: NodeHandle) -> Option<NodeHandle> {
        self.records.other_in_slot(collider)
    }

    /// Follows a collider, from the start if it has changed.
    pub fn add(&mut self, graph: &Graph, collider: NodeHandle, owner: NodeHandle) {
        self.idle.remove(collider);
        self.glances.remove(collider);
        self.active.entry(collider, || ());
        self.records.entry(collider, ColliderRecord::default).set_owner(graph, collider, owner);
    }

    pub fn remove(&mut self, collider: NodeHandle) {
        self.records.remove(collider);
        self.active.remove(collider);
        self.idle.remove(collider);
        self.glances.remove(collider);
    }

    /// Makes the next reading take each collider's place as it finds it, and not as a move.
    pub fn forget_rest(&mut self) {
        self.idle = NodeMap::default();
        self.glances = NodeMap::default();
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
        let Self { records, active, idle, glances, due } = self;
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
            let found = read(handle);
            if let Reading::Idle(bounds) = found {
                if let Some(glance) = Glance::at(graph, handle).filter(|_| is_large) {
                    let node = &graph[handle];
                    let place = node.global_position().into();
                    let unplaced = if node.is_globally_enabled() {
                        Aabb::new(place, place)
                    } else {
                        EVERYWHERE
                    };
                    idle.entry(handle, || bounds.unwrap_or(unplaced));
                    glances.entry(handle, || glance);
                    return false;
                }
            }
            found != Reading::Gone
        });

        let is_small = idle.len() <= SMALL_LEVEL;
        due.clear();
        for ((handle, bounds), turn) in idle.iter().zip(observer.clock.tick..) {
            let has_turn = turn.is_multiple_of(STEPS_PER_GLANCE);
            if is_small || bounds.intersects(battle) {
                due.push((handle, is_small || has_turn));
            } else if has_turn {
                due.push((handle, turn.is_multiple_of(STEPS_PER_READING)));
            }
        }
        for (index, &(handle, must_read)) in due.iter().enumerate() {
            let coming = |places: usize| due.get(index + places).map(|next| next.0);
            if let Some(next) = coming(LOOK_AHEAD) {
                graph.try_get_node(next).into_iter().for_each(fetch_base);
                glances.get(next).map(fetch);
            }
            let next = coming(LOOK_AHEAD / 2)
                .and_then(|next| ColliderNode::of(graph.try_get_node(next).ok()?));
            for source in next.into_iter().flat_map(|next| source_nodes(next.shape)) {
                graph.try_get_node(source).into_iter().for_each(fetch_base);
            }
            let is_current =
                glances.get(handle).is_some_and(|glance| glance.is_current(graph, handle));
            if is_current && !must_read {
                continue;
            }
            let found = read(handle);
            if !(is_current && matches!(found, Reading::Idle(_))) {
                idle.remove(handle);
                glances.remove(handle);
                if found != Reading::Gone {
                    active.entry(handle, || ());
                }
            }
        }
    }
}
