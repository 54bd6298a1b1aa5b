//! Reads a scene's targets and colliders into a battlefield, once a tick.

use super::{
    collider_record::{set_ancestors, ColliderReading, ColliderRecord},
    node_changes::NodeChanges,
    physics::ColliderNode,
    pose::{ancestors, carried_velocity, is_active, world_matrix},
    space::known_space,
};
use crate::{
    settings::{axes::Dimension, side::DEFAULT_ENEMY_TAG},
    sim::{
        battlefield::{
            actors::{ActorInfo, NameHash, TargetInfo},
            colliders::{Collider, Surface},
            routes::RoutePath,
            Battlefield,
        },
        geometry::{is_finite, origin, point_through, Vec3},
        motion::Motion,
        node_map::{NodeHandle, NodeMap},
        tracking::{Clock, Sighting, Tracker},
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// Among more colliders than this, static scenery at rest is only checked for changes. That sees a
/// move when the engine's physics does, where a full reading also sees one made earlier in the tick.
const FEW_COLLIDERS: usize = 128;

/// Reads a node's scripts, which this layer knows nothing of.
pub type Describe<'a> = &'a dyn Fn(NodeHandle, &Node) -> ActorInfo;

/// What one refresh reads from and writes to.
pub struct Refresh<'a> {
    pub graph: &'a Graph,
    pub describe: Describe<'a>,
    pub clock: Clock,
    pub field: &'a mut Battlefield,
    /// By collider, or by target for one that has no collider.
    pub trackers: &'a mut NodeMap<Tracker>,
}

pub struct SceneIndex {
    /// The tags that make a node a target.
    tags: Vec<NameHash>,
    actors: NodeMap<()>,
    colliders: NodeMap<ColliderRecord>,
    changes: NodeChanges,
    /// Kept between ticks only for its memory.
    changed: Vec<NodeHandle>,
    is_fresh_start: bool,
}

impl Default for SceneIndex {
    fn default() -> Self {
        Self {
            tags: vec![NameHash::of(DEFAULT_ENEMY_TAG)],
            actors: NodeMap::default(),
            colliders: NodeMap::default(),
            changes: NodeChanges::default(),
            changed: Vec::new(),
            is_fresh_start: false,
        }
    }
}

impl SceneIndex {
    /// From the next refresh on, nodes with this tag are targets.
    pub fn watch_tag(&mut self, tag: NameHash) {
        if !tag.is_empty() && !self.tags.contains(&tag) {
            self.tags.push(tag);
            self.changes.mark_all();
        }
    }

    /// Makes the next refresh read the scene as a game that started now would.
    pub fn rescan(&mut self) {
        self.changes.mark_all();
        self.is_fresh_start = true;
    }

    /// Makes the next refresh read a node's scripts again.
    pub fn note_added(&mut self, node: NodeHandle) {
        self.changes.mark(node);
    }

    /// Whether a collider's mesh, terrain or tile map has been edited since the last refresh.
    pub fn has_stale_shapes(&mut self, graph: &Graph) -> bool {
        self.colliders.iter_mut().any(|(handle, record)| record.has_stale_shape(graph, handle))
    }

    /// Brings the battlefield up to date, and begins its tick.
    pub fn refresh(&mut self, mut refresh: Refresh) {
        refresh.field.clock = refresh.clock;
        self.discover(&mut refresh);
        self.read_actors(&mut refresh);
        self.read_colliders(&mut refresh);
        self.read_routes(&mut refresh);
        for (actor, ()) in self.actors.iter() {
            place_actor(&mut refresh, actor);
        }
        refresh.field.begin_tick();
    }

    fn discover(&mut self, refresh: &mut Refresh) {
        let mut changed = std::mem::take(&mut self.changed);
        self.changes.collect(refresh.graph, &mut changed);
        changed.drain(..).for_each(|node| self.classify(refresh, node));
        self.changed = changed;
    }

    /// Starts to follow a node if it is an actor or a collider.
    fn classify(&mut self, refresh: &mut Refresh, handle: NodeHandle) {
        let graph = refresh.graph;
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        let info = actor_info(&self.tags, refresh.describe, handle, node);
        if info.is_actor() {
            self.add_actor(refresh, handle, &info);
        }
        if info.is_route {
            refresh.field.routes.by_node.entry(handle, RoutePath::default);
        }
        if info.health.is_some() && self.actors.get(node.parent()).is_some() {
            // The node may hold its parent's health.
            let parent = node.parent();
            let info = actor_info(&self.tags, refresh.describe, parent, &graph[parent]);
            self.add_actor(refresh, parent, &info);
        }

        if ColliderNode::of(node).is_none() {
            return;
        }
        match self.owner_of(refresh, handle) {
            Some(owner) => {
                self.forget_dead_collider(refresh, handle);
                self.colliders.entry(handle, ColliderRecord::default).set_owner(owner);
            }
            None => {
                self.colliders.remove(handle);
                refresh.field.colliders.remove(handle);
            }
        }
    }

    /// Drops the collider of a dead node whose slot `handle` has taken.
    fn forget_dead_collider(&mut self, refresh: &mut Refresh, handle: NodeHandle) {
        if let Some(dead) = self.colliders.other_in_slot(handle) {
            refresh.field.colliders.remove(dead);
        }
    }

    fn add_actor(&mut self, refresh: &mut Refresh, handle: NodeHandle, info: &ActorInfo) {
        let (graph, describe) = (refresh.graph, refresh.describe);
        if let Some(dead) = self.actors.other_in_slot(handle) {
            remove_actor(refresh, dead);
        }
        if self.actors.get(handle).is_none() {
            self.actors.entry(handle, || ());
            let majority = refresh.field.colliders.majority_space();
            refresh.field.actors.entry(handle).space =
                known_space(graph, handle, Dimension::Auto, majority);
        }

        // Health may sit on a child, or on the body of a tagged collider.
        let node = &graph[handle];
        let body = ColliderNode::of(node).map(|_| node.parent());
        let holds_only_health = |relative: &NodeHandle| {
            let relative = graph
                .try_get_node(*relative)
                .map(|it| actor_info(&self.tags, describe, *relative, it));
            relative.is_ok_and(|it| {
                it.health.is_some() && it.target.is_none() && !it.surface.is_shield()
            })
        };
        let mut relatives = node.children().iter().copied().chain(body);
        let holder = if info.health.is_none() { relatives.find(holds_only_health) } else { None };
        refresh.field.actors.entry(handle).health_node = holder.unwrap_or_default();
    }

    /// The actor that a collider belongs to, which is no node for plain scenery. None for the
    /// collider of a rocket that is not a target, which is nothing to collide with.
    fn owner_of(&self, refresh: &Refresh, collider: NodeHandle) -> Option<NodeHandle> {
        let mut owner = NodeHandle::NONE;
        for (ancestor, node) in ancestors(refresh.graph, collider) {
            let info = actor_info(&self.tags, refresh.describe, ancestor, node);
            // A hit on a shield must not hurt whoever carries it.
            if ancestor == collider && info.surface.is_shield() {
                return Some(if info.is_actor() { collider } else { NodeHandle::NONE });
            }
            if info.target.is_some() {
                return Some(ancestor);
            }
            if info.is_rocket {
                return None;
            }
            if info.health.is_some() && owner.is_none() {
                owner = ancestor;
            }
        }
        Some(owner)
    }

    fn read_actors(&mut self, refresh: &mut Refresh) {
        let (graph, describe) = (refresh.graph, refresh.describe);
        self.actors.retain(|handle, ()| {
            let node = graph.try_get_node(handle).ok();
            let found = node.map(|node| (node, actor_info(&self.tags, describe, handle, node)));
            let Some((node, mut info)) = found.filter(|(_, info)| info.is_actor()) else {
                remove_actor(refresh, handle);
                // A node that was only taken out of the graph comes back with the same stamp.
                self.changes.mark(handle);
                return false;
            };

            let actor = refresh.field.actors.entry(handle);
            if let Ok(holder) = graph.try_get_node(actor.health_node) {
                let held = describe(actor.health_node, holder);
                info.health = info.health.or(held.health);
                info.is_dying = held.is_dying;
            }
            actor.is_active = !info.is_dying && is_active(graph, handle);
            actor.info = info;
            actor.tag = NameHash::of(node.tag());
            actor.colliders.clear();
            actor.has_hit_boxes = false;
            true
        });
    }

    fn read_routes(&mut self, refresh: &mut Refresh) {
        let Refresh { graph, describe, .. } = *refresh;
        refresh.field.routes.by_node.retain(|handle, route| {
            let node = graph.try_get_node(handle).ok().filter(|it| describe(handle, it).is_route);
            route.points.clear();
            match node {
                Some(node) if is_active(graph, handle) => {
                    // A patrol may be placed under its own route, and is no point of it.
                    let points =
                        node.children().iter().filter(|it| graph[**it].script_count() == 0);
                    let points = points.map(|it| origin(&world_matrix(graph, *it)));
                    route.points.extend(points.filter(|it| is_finite(*it)));
                }
                Some(_) => {}
                None => self.changes.mark(handle),
            }
            node.is_some()
        });
    }

    fn read_colliders(&mut self, refresh: &mut Refresh) {
        let Refresh { graph, clock, describe, .. } = *refresh;
        let is_fresh_start = std::mem::take(&mut self.is_fresh_start);
        let skips_resting = self.colliders.len() > FEW_COLLIDERS && !is_fresh_start;
        self.colliders.retain(|handle, record| {
            let node = graph.try_get_node(handle).ok();
            let is_placed = node.is_some_and(|node| {
                let has_scripts = node.script_count() > 0;
                let surface =
                    if has_scripts { describe(handle, node).surface } else { Surface::Plain };
                let reading =
                    ColliderReading { graph, clock, handle, node, surface, is_fresh_start };
                skips_resting && record.is_unchanged(reading)
                    || record.place(reading, refresh.field, refresh.trackers).is_some()
            });
            // A sensor that is itself a target has a stand-in ball under the same handle.
            if !is_placed && refresh.field.colliders.get(handle).is_some_and(|it| !it.is_stand_in())
            {
                refresh.field.colliders.remove(handle);
            }
            if node.is_none() {
                refresh.trackers.remove(handle);
                self.changes.mark(handle);
            }
            node.is_some()
        });
    }
}

fn actor_info(tags: &[NameHash], describe: Describe, handle: NodeHandle, node: &Node) -> ActorInfo {
    let mut info = describe(handle, node);
    if info.target.is_none() && tags.contains(&NameHash::of(node.tag())) {
        info.target = Some(TargetInfo::TAGGED);
    }
    info
}

fn remove_actor(refresh: &mut Refresh, actor: NodeHandle) {
    refresh.field.actors.remove(actor);
    remove_stand_in(refresh, actor);
}

fn remove_stand_in(refresh: &mut Refresh, actor: NodeHandle) {
    if refresh.field.colliders.get(actor).is_some_and(Collider::is_stand_in) {
        refresh.field.colliders.remove(actor);
        refresh.trackers.remove(actor);
    }
}

/// Gives an actor its aim point, from its main collider or from a stand-in ball.
fn place_actor(refresh: &mut Refresh, handle: NodeHandle) {
    let matrix = world_matrix(refresh.graph, handle);
    let actor = refresh.field.actors.entry(handle);
    let aim_offset = actor.target().aim_offset;
    if actor.colliders.is_empty() && actor.is_active && actor.info.target.is_some() {
        return place_stand_in(refresh, handle, point_through(&matrix, aim_offset));
    }
    remove_stand_in(refresh, handle);

    let Battlefield { actors, colliders, .. } = &mut *refresh.field;
    let actor = actors.entry(handle);
    let mut main: Option<(&Collider, f32)> = None;
    for collider in actor.colliders.iter().filter_map(|it| colliders.get(*it)) {
        let distance = (collider.motion.position - origin(&matrix)).norm();
        // The margin keeps rounding from flipping between two equally near colliders.
        if main.is_none_or(|(_, nearest)| distance < nearest - 0.01) {
            main = Some((collider, distance));
        }
    }
    let Some((main, _)) = main else {
        return;
    };

    let mut shift = Vec3::zeros();
    if aim_offset.amax() > 0.0 {
        shift = point_through(&matrix, aim_offset) - main.motion.position;
    }
    if !is_finite(shift) {
        shift = Vec3::zeros();
    }
    actor.motion = Motion { position: main.motion.position + shift, ..main.motion };
    actor.radius = (main.inner_radius() - shift.norm()).max(0.0);
    actor.space = main.space;
}

fn place_stand_in(refresh: &mut Refresh, handle: NodeHandle, aim_point: Vec3) {
    let Refresh { graph, clock, .. } = *refresh;
    let actor = refresh.field.actors.entry(handle);
    let motion = match actor.info.decoy.and_then(|decoy| decoy.velocity) {
        Some(velocity) => Motion::steady(aim_point, velocity),
        None => {
            let seen = Sighting {
                latest: aim_point,
                drawn: point_through(&graph[handle].global_transform(), actor.target().aim_offset),
                body_velocity: carried_velocity(graph, handle),
            };
            refresh.trackers.entry(handle, Tracker::default).follow(&seen, clock)
        }
    };
    if !is_finite(motion.position) {
        actor.is_active = false;
        return remove_stand_in(refresh, handle);
    }

    let (radius, space) = (actor.target().hit_radius, actor.space);
    (actor.motion, actor.radius) = (motion, radius);
    actor.colliders.push(handle);
    let make = || Collider::stand_in(handle, space, motion, radius);
    refresh.field.colliders.place(handle, clock.dt, make, |ball| {
        if ball.inner_radius() != radius {
            *ball = make();
        }
        (ball.position, ball.motion) = (motion.position, motion);
        set_ancestors(graph, ball);
    });
}
