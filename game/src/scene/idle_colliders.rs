//! The scenery of a large level that has stopped changing. It is only glanced at: in every step near the battle, and
//! in turns elsewhere.

use super::{
    area::{Area, EVERYWHERE},
    physics::{ColliderNode, ShapeCopy},
    prefetch::fetch_base,
    shape_sources::{hash_meshes, source_nodes},
};
use crate::sim::{
    node_map::{NodeHandle, NodeMap},
    prefetch::fetch,
};
use fyrox::{fxhash::FxHasher64, graph::SceneGraph, scene::graph::Graph};
use parry3d::bounding_volume::Aabb;
use std::hash::Hasher;

/// With no more idle colliders than this, all are read in every step.
pub const SMALL_LEVEL: usize = 256;
/// With more, those near the battle are glanced at in every step, and the rest once in this many. For what a glance
/// cannot show, the near ones are read as often as that, and the rest once in that many.
const STEPS_PER_GLANCE: u64 = 64;
const STEPS_PER_READING: u64 = 512;
/// The list of near colliders reaches this share of the battle's size beyond it, so that it lasts for some steps.
const NEAR_MARGIN: f32 = 0.1;
/// How many colliders ahead their memory is asked for.
const LOOK_AHEAD: usize = 8;

/// What one look at a collider's own node shows. It has the engine's global transform and flag, which
/// cover the ancestors too, and which change in the tick that the engine's physics does.
struct Glance {
    hash: u64,
    shape: ShapeCopy,
}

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
pub struct IdleColliders {
    /// A disabled collider is everywhere.
    boxes: NodeMap<Aabb>,
    /// Kept apart, so that the boxes are quick to walk.
    glances: NodeMap<Glance>,
    /// The rows of the boxes that touch an area. None once a box has come or gone.
    near: Option<(Area, Vec<usize>)>,
    /// Those that the last step glanced at, each with whether it had to read it too.
    due: Vec<(NodeHandle, bool)>,
    /// How many of those, from the first, are in the battle.
    in_battle: usize,
}

impl IdleColliders {
    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    pub fn is_large(&self) -> bool {
        self.boxes.len() > SMALL_LEVEL
    }

    /// Those that were in the battle in the last step.
    pub fn in_battle(&self) -> impl ExactSizeIterator<Item = NodeHandle> + '_ {
        self.due[..self.in_battle].iter().map(|(collider, _)| *collider)
    }

    /// `bounds` is None for a collider that is not in the battlefield. False if a glance will not do for it.
    pub fn add(&mut self, graph: &Graph, collider: NodeHandle, bounds: Option<Aabb>) -> bool {
        let Some(glance) = Glance::at(graph, collider) else {
            return false;
        };
        let node = &graph[collider];
        let place = node.global_position().into();
        let unplaced =
            if node.is_globally_enabled() { Aabb::new(place, place) } else { EVERYWHERE };
        self.boxes.entry(collider, || bounds.unwrap_or(unplaced));
        self.glances.entry(collider, || glance);
        self.near = None;
        true
    }

    pub fn remove(&mut self, collider: NodeHandle) {
        if self.boxes.remove(collider).is_some() {
            self.glances.remove(collider);
            self.near = None;
        }
    }

    /// Looks at those that are due in a step, and drops those that are no longer idle. `read` is called for each
    /// that needs a full reading, with whether a glance finds it unchanged, and says whether it stays idle.
    pub fn review(
        &mut self,
        graph: &Graph,
        battle: &Area,
        step: u64,
        mut read: impl FnMut(NodeHandle, bool) -> bool,
    ) {
        self.list_due(battle, step);
        for index in 0..self.due.len() {
            self.prefetch(graph, index);
            let (collider, must_read) = self.due[index];
            let is_current =
                self.glances.get(collider).is_some_and(|glance| glance.is_current(graph, collider));
            if (must_read || !is_current) && !read(collider, is_current) {
                self.remove(collider);
            }
        }
    }

    fn list_due(&mut self, battle: &Area, step: u64) {
        self.due.clear();
        let rows = self.boxes.rows();
        if rows.len() <= SMALL_LEVEL {
            self.due.extend(rows.iter().map(|(collider, _)| (*collider, true)));
            self.in_battle = rows.len();
            return;
        }

        let has_turn = |row: usize, period: u64| (step + row as u64).is_multiple_of(period);
        // A battle that has shrunk leaves the list too long.
        self.near.take_if(|(area, _)| !area.contains(battle) || has_turn(0, STEPS_PER_GLANCE));
        let (_, near) = self.near.get_or_insert_with(|| {
            let area = battle.widened(NEAR_MARGIN);
            let near = (0..rows.len()).filter(|row| area.touches(&rows[*row].1)).collect();
            (area, near)
        });
        let is_in_battle = |row: &usize| battle.touches(&rows[*row].1);
        let in_battle = near.iter().copied().filter(is_in_battle);
        self.due.extend(in_battle.map(|row| (rows[row].0, has_turn(row, STEPS_PER_GLANCE))));
        self.in_battle = self.due.len();

        let first = (step.wrapping_neg() % STEPS_PER_GLANCE) as usize;
        let in_turn = (first..rows.len()).step_by(STEPS_PER_GLANCE as usize);
        let far = in_turn.filter(|row| !is_in_battle(row));
        self.due.extend(far.map(|row| (rows[row].0, has_turn(row, STEPS_PER_READING))));
    }

    #[inline]
    fn prefetch(&self, graph: &Graph, index: usize) {
        let coming = |places: usize| self.due.get(index + places).map(|(collider, _)| *collider);
        if let Some(next) = coming(LOOK_AHEAD) {
            graph.try_get_node(next).into_iter().for_each(fetch_base);
            self.glances.get(next).map(fetch);
        }
        let next = coming(LOOK_AHEAD / 2)
            .and_then(|next| ColliderNode::of(graph.try_get_node(next).ok()?));
        for source in next.into_iter().flat_map(|next| source_nodes(next.shape)) {
            graph.try_get_node(source).into_iter().for_each(fetch_base);
        }
    }
}
