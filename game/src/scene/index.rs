//! Reads a scene's targets, colliders and routes into a battlefield.

use super::{
    area::Area,
    collider_record::set_ancestors,
    collider_records::{ColliderReader, ColliderRecords},
    node_changes::NodeChanges,
    observer::{Describe, Observer, Refresh},
    physics::ColliderNode,
    pose::{holders, is_active, world_matrix, world_position},
    prefetch::prefetch_scripts,
    shape_sources::is_tile_map,
    space::known_space,
};
use crate::{
    settings::{
        axes::Dimension,
        name::{Name, NameHash, DEFAULT_ENEMY_TAG},
    },
    sim::{
        battlefield::{
            actor::{ActorInfo, TargetInfo},
            colliders::Collider,
            routes::RoutePath,
            Battlefield,
        },
        geometry::{is_finite, origin, point_through, rounding_at, Vec3},
        motion::Motion,
        node_map::{NodeHandle, NodeMap},
        roll::Roll,
        tracking::Tracker,
    },
};
use fyrox::{
    core::visitor::prelude::*,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// What watching a scene has taught, which a saved game needs.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct IndexMemory {
    /// By collider, or by target for one that has no collider.
    pub trackers: NodeMap<Tracker>,
    pub actors: Roll,
    /// How often each actor had come back to life as of the last step, if ever.
    revivals: NodeMap<u32>,
    /// The tags that make a node a target, beside the usual one.
    tags: Vec<Name>,
}

impl IndexMemory {
    /// Forgets the nodes that were removed between a scene's last tick and its save.
    pub fn retain_nodes_of(&mut self, graph: &Graph) {
        self.trackers.retain(|node, _| graph.is_valid_handle(node));
        self.revivals.retain(|node, _| graph.is_valid_handle(node));
        self.actors.retain(|node| graph.is_valid_handle(node));
    }

    fn actor_info(&self, describe: Describe, node: &Node) -> ActorInfo {
        let mut info = describe(node);
        let tag = node.tag();
        if info.target.is_none()
            && (tag == DEFAULT_ENEMY_TAG || self.tags.iter().any(|name| name.as_str() == tag))
        {
            info.target = Some(TargetInfo::TAGGED);
        }
        info
    }

    fn remove_actor(&mut self, battlefield: &mut Battlefield, actor: NodeHandle) {
        battlefield.actors.remove(actor);
        self.actors.remove(actor);
        self.revivals.remove(actor);
        self.remove_stand_in(battlefield, actor);
    }

    fn remove_stand_in(&mut self, battlefield: &mut Battlefield, actor: NodeHandle) {
        if battlefield.colliders.get(actor).is_some_and(Collider::is_stand_in) {
            battlefield.colliders.remove(actor);
            self.trackers.remove(actor);
        }
    }
}

#[derive(Default)]
pub struct SceneIndex {
    pub memory: IndexMemory,
    actors: NodeMap<()>,
    colliders: ColliderRecords,
    tile_maps: Vec<NodeHandle>,
    changes: NodeChanges,
    is_fresh_start: bool,
}

impl SceneIndex {
    /// From the next discovery on, nodes with this tag are targets.
    #[inline]
    pub fn watch_tag(&mut self, tag: Name) {
        if !matches!(tag.as_str(), "" | DEFAULT_ENEMY_TAG) && !self.memory.tags.contains(&tag) {
            self.memory.tags.push(tag);
            self.changes.mark_all();
        }
    }

    /// Makes the next refresh read the scene as a game that started now would.
    pub fn rescan(&mut self) {
        self.changes.mark_all();
        self.memory.trackers = NodeMap::default();
        self.is_fresh_start = true;
    }

    /// Makes the next discovery read a node's scripts again.
    pub fn note_changed(&mut self, node: NodeHandle) {
        self.changes.mark(node);
    }

    /// Makes the next scan find a node, if it is there.
    pub fn forget(&mut self, node: NodeHandle) {
        self.changes.forget(node);
    }

    /// Whether there is anything to discover without a scan.
    pub fn has_news(&self) -> bool {
        self.changes.has_news()
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for (_, tracker) in self.memory.trackers.iter_mut() {
            tracker.shift(offset);
        }
        self.colliders.forget_rest();
    }

    /// Whether a collider's mesh, terrain or tile map has been edited since the last refresh.
    pub fn has_stale_shapes(&mut self, graph: &Graph) -> bool {
        self.colliders.has_stale_shapes(graph)
    }

    /// Call after the last of the game's scripts in a tick, and before the engine's physics.
    pub fn watch_tile_maps(&mut self, graph: &Graph) {
        self.tile_maps.retain(|collider| graph.is_valid_handle(*collider));
        self.colliders.watch_tile_maps(graph, &self.tile_maps);
    }

    /// Starts to follow the nodes that are new or have changed, and lists them in `changed`. Only with
    /// `scans` does it find a change that it has not been told of.
    pub fn discover(&mut self, refresh: &mut Refresh, scans: bool, changed: &mut Vec<NodeHandle>) {
        if scans {
            self.changes.watch(refresh.observer.graph, self.colliders.watched());
        }
        self.changes.collect(refresh.observer.graph, scans, changed);
        for node in changed.iter() {
            self.classify(refresh, *node);
        }
    }

    /// Places every actor and collider. The caller then commits the battlefield, or begins its step.
    pub fn read(&mut self, refresh: &mut Refresh) {
        self.read_active(refresh);
        self.read_idle(refresh, &Area::everywhere());
    }

    /// The number of idle colliders in a large level, which [`read_active`](Self::read_active) leaves out. 0 in a
    /// small one.
    pub fn idle_count(&self) -> usize {
        self.colliders.idle_count()
    }

    /// Places the idle scenery that has changed. True if any has. In a large level, a change outside `battle` may wait
    /// some steps.
    pub fn read_idle(&mut self, refresh: &mut Refresh, battle: &Area) -> bool {
        let Self { colliders, memory: IndexMemory { trackers, .. }, changes, .. } = self;
        colliders
            .read_idle(ColliderReader { refresh, trackers, changes, is_fresh_start: false }, battle)
    }

    /// Places every actor, and every collider but the idle scenery.
    pub fn read_active(&mut self, refresh: &mut Refresh) {
        self.read_actors(refresh);
        let is_fresh_start = std::mem::take(&mut self.is_fresh_start);
        let Self { colliders, memory: IndexMemory { trackers, .. }, changes, .. } = self;
        colliders.read_active(ColliderReader { refresh, trackers, changes, is_fresh_start });
        for (actor, ()) in self.actors.iter() {
            order_colliders(refresh.battlefield, &self.colliders, actor);
            place_actor(refresh, &mut self.memory, actor);
        }
    }

    /// Starts to follow a node if it is an actor, a route or a collider.
    fn classify(&mut self, refresh: &mut Refresh, handle: NodeHandle) {
        let graph = refresh.observer.graph;
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        let info = self.memory.actor_info(refresh.describe, node);
        if info.is_actor() {
            self.add_actor(refresh, handle, &info);
        }
        if info.is_route {
            refresh.battlefield.routes.by_node.entry(handle, RoutePath::default);
        }
        if info.health.is_some() && self.actors.get(node.parent()).is_some() {
            // The node may hold its parent's health.
            let info = self.memory.actor_info(refresh.describe, &graph[node.parent()]);
            self.add_actor(refresh, node.parent(), &info);
        }

        let Some(collider) = ColliderNode::of(node) else {
            return;
        };
        if is_tile_map(collider.shape) && !self.tile_maps.contains(&handle) {
            self.tile_maps.push(handle);
        }
        let Some(owner) = self.owner_of(refresh, handle) else {
            self.colliders.remove(handle);
            refresh.battlefield.colliders.remove(handle);
            return;
        };
        if let Some(dead) = self.colliders.other_in_slot(handle) {
            self.colliders.remove(dead);
            refresh.battlefield.colliders.remove(dead);
        }
        self.colliders.add(graph, handle, owner);
    }

    fn add_actor(&mut self, refresh: &mut Refresh, handle: NodeHandle, info: &ActorInfo) {
        let graph = refresh.observer.graph;
        let battlefield = &mut *refresh.battlefield;
        if let Some(dead) = self.actors.other_in_slot(handle) {
            self.memory.remove_actor(battlefield, dead);
        }
        if self.actors.get(handle).is_none() {
            self.actors.entry(handle, || ());
            let majority = battlefield.colliders.majority_space();
            let actor = battlefield.actors.entry(handle);
            actor.space = known_space(graph, handle, Dimension::Auto, majority);
            actor.rank = self.memory.actors.enrol(handle);
            actor.info = info.clone();
            actor.is_active = true;
        }

        // Health may sit on a child, or on the body of a tagged collider.
        let node = &graph[handle];
        let body = ColliderNode::of(node).map(|_| node.parent());
        let holds_only_health = |relative: &NodeHandle| {
            let held = graph
                .try_get_node(*relative)
                .map(|node| self.memory.actor_info(refresh.describe, node));
            held.is_ok_and(|held| {
                held.health.is_some() && held.target.is_none() && !held.surface.is_shield()
            })
        };
        let mut relatives = node.children().iter().copied().chain(body);
        let holder = if info.health.is_none() { relatives.find(holds_only_health) } else { None };
        battlefield.actors.entry(handle).health_node = holder.unwrap_or_default();
    }

    /// The actor that a collider belongs to, which is no node for plain scenery. None for the
    /// collider of a rocket that is not a target, which is nothing to collide with.
    fn owner_of(&self, refresh: &Refresh, collider: NodeHandle) -> Option<NodeHandle> {
        let mut owner = NodeHandle::NONE;
        for (holder, node) in holders(refresh.observer.graph, collider) {
            let info = self.memory.actor_info(refresh.describe, node);
            // A hit on a shield must not hurt whoever carries it.
            if holder == collider && info.surface.is_shield() {
                return Some(if info.is_actor() { collider } else { NodeHandle::NONE });
            }
            if info.target.is_some() {
                return Some(holder);
            }
            if info.is_rocket {
                return None;
            }
            if info.health.is_some() && owner.is_none() {
                owner = holder;
            }
        }
        Some(owner)
    }

    fn read_actors(&mut self, refresh: &mut Refresh) {
        let Observer { graph, clock, .. } = refresh.observer;
        self.actors.retain_ahead(|handle, (), coming| {
            prefetch_scripts(graph, |places| Some(coming.get(places)?.0));
            let node = graph.try_get_node(handle).ok();
            let found = node.map(|node| (node, self.memory.actor_info(refresh.describe, node)));
            let Some((node, mut info)) = found.filter(|(_, info)| info.is_actor()) else {
                self.memory.remove_actor(refresh.battlefield, handle);
                // A node that was only taken out of the graph comes back with the same stamp.
                self.changes.forget(handle);
                return false;
            };

            let actor = refresh.battlefield.actors.entry(handle);
            if let Ok(holder) = graph.try_get_node(actor.health_node) {
                let held = (refresh.describe)(holder);
                info.health = info.health.or(held.health);
                info.regrowth = held.regrowth;
                info.armour = info.armour.or(held.armour);
                info.is_dying |= held.is_dying;
                info.revivals += held.revivals;
            }
            actor.is_reborn = false;
            if info.revivals > 0 && clock.dt > 0.0 {
                let known = self.memory.revivals.entry(handle, || 0);
                actor.is_reborn = std::mem::replace(known, info.revivals) != info.revivals;
            }
            actor.is_active = !info.is_dying && is_active(graph, handle);
            actor.info = info;
            actor.tag = NameHash::of(node.tag());
            actor.colliders.clear();
            actor.has_hit_boxes = false;
            true
        });
    }

    pub fn read_routes(&mut self, refresh: &mut Refresh) {
        let graph = refresh.observer.graph;
        let describe = refresh.describe;
        refresh.battlefield.routes.by_node.retain(|handle, route| {
            let node = graph.try_get_node(handle).ok().filter(|node| describe(node).is_route);
            route.points.clear();
            match node {
                Some(node) if is_active(graph, handle) => {
                    // A patrol may be placed under its own route, and is no point of it.
                    let points =
                        node.children().iter().filter(|child| graph[**child].script_count() == 0);
                    let points = points.map(|point| world_position(graph, *point));
                    route.points.extend(points.filter(|point| is_finite(*point)));
                }
                Some(_) => {}
                None => self.changes.forget(handle),
            }
            node.is_some()
        });
    }
}

/// Puts an actor's colliders in the order of the World Viewer, which no other node can change.
fn order_colliders(battlefield: &mut Battlefield, records: &ColliderRecords, handle: NodeHandle) {
    let actor = battlefield.actors.entry(handle);
    actor.colliders.sort_by_key(|collider| records.get(*collider).map(|record| &record.path));
    for (place, collider) in actor.colliders.iter().enumerate() {
        battlefield.colliders.set_rank(*collider, (actor.rank << 8) + place.min(255) as u64);
    }
}

/// Gives an actor its aim point, from its main collider or from a stand-in ball.
fn place_actor(refresh: &mut Refresh, memory: &mut IndexMemory, handle: NodeHandle) {
    let matrix = world_matrix(refresh.observer.graph, handle);
    let actor = refresh.battlefield.actors.entry(handle);
    let aim_offset = actor.target().aim_offset;
    if actor.colliders.is_empty() && actor.is_active && actor.info.target.is_some() {
        place_stand_in(refresh, memory, handle, point_through(&matrix, aim_offset));
        return;
    }
    memory.remove_stand_in(refresh.battlefield, handle);

    let Battlefield { actors, colliders, .. } = &mut *refresh.battlefield;
    let actor = actors.entry(handle);
    let mut main: Option<(&Collider, f32)> = None;
    for collider in actor.colliders.iter().filter_map(|node| colliders.get(*node)) {
        let distance = (collider.motion.position - origin(&matrix)).norm();
        // The margin keeps rounding from flipping between two equally near colliders.
        let margin =
            || 0.02 * (distance + collider.inner_radius()) + 8.0 * rounding_at(origin(&matrix));
        if main.is_none_or(|(_, nearest)| distance < nearest - margin()) {
            main = Some((collider, distance));
        }
    }
    let Some((main, _)) = main else {
        return;
    };

    let mut shift = Vec3::zeros();
    if aim_offset.amax() > 0.0 {
        // In a tick of several steps the collider is ahead of its node, or behind it.
        let seen = refresh.observer.sighting(handle, Vec3::zeros(), 0.0);
        let ahead = main.motion.mean_velocity(0.0) * seen.seconds_ahead(refresh.observer.clock);
        shift = point_through(&matrix, aim_offset) + ahead - main.motion.position;
    }
    if !is_finite(shift) {
        shift = Vec3::zeros();
    }
    actor.motion = Motion { position: main.motion.position + shift, ..main.motion };
    actor.radius = (main.inner_radius() - shift.norm()).max(0.0);
    actor.space = main.space;
}

fn place_stand_in(
    refresh: &mut Refresh,
    memory: &mut IndexMemory,
    handle: NodeHandle,
    aim_point: Vec3,
) {
    let Observer { graph, clock, .. } = refresh.observer;
    let actor = refresh.battlefield.actors.entry(handle);
    let radius = actor.target().hit_radius;
    let motion = match actor.info.decoy.and_then(|decoy| decoy.velocity) {
        Some(velocity) => Motion::steady(aim_point, velocity),
        None => {
            let seen = refresh.observer.sighting(handle, aim_point, 2.0 * radius);
            memory.trackers.entry(handle, Tracker::default).follow(&seen, clock)
        }
    };
    if !is_finite(motion.position) {
        actor.is_active = false;
        memory.remove_stand_in(refresh.battlefield, handle);
        return;
    }

    actor.motion = motion;
    actor.radius = radius;
    actor.colliders.push(handle);
    let space = actor.space;
    let rank = actor.rank << 8;
    let make = || Collider { rank, ..Collider::stand_in(handle, space, motion, radius) };
    refresh.battlefield.colliders.place(handle, clock.dt, make, |ball| {
        if ball.inner_radius() != radius {
            *ball = make();
        }
        ball.position = motion.position;
        ball.motion = motion;
        set_ancestors(graph, ball);
    });
}
