//! One scene's targets and colliders, brought up to date once a tick.

use super::{
    actors::{Actor, Actors, Name, Profile, Traits},
    physics::{carried_velocity, has_mesh, space_around, Body, Collider},
    pose::{is_active, lineage, origin, point_through, world_matrix},
    roster::Roster,
    solids::{Solid, Solids},
    tracking::{Clock, Sighting},
    NodeHandle,
};
use crate::sim::geometry::Space;
use fyrox::{
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The tag that marks an enemy unless a shooter names another.
pub const DEFAULT_ENEMY_TAG: &str = "Enemy";

/// The engine reports new nodes but not new tags or scripts. Those are found by reading this many
/// nodes a tick, or enough to get round the scene in `TICKS_PER_LAP`.
const LEAST_SCAN: u32 = 128;
const TICKS_PER_LAP: u32 = 120;
/// Among more colliders than this, static scenery at rest is read only every `REST_TICKS`.
const FEW_SOLIDS: usize = 128;
const REST_TICKS: u64 = 8;

/// Reads a node's scripts, which this layer knows nothing of.
pub type Describe<'a> = &'a dyn Fn(NodeHandle, &Node) -> Traits;

pub struct Index {
    pub clock: Clock,
    pub actors: Actors,
    pub solids: Solids,
    pub roster: Roster,
    tags: Vec<Name>,
    needs_full_scan: bool,
    scan_cursor: u32,
    unread: Vec<NodeHandle>,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            actors: Actors::default(),
            solids: Solids::default(),
            roster: Roster::default(),
            tags: vec![Name::of(DEFAULT_ENEMY_TAG)],
            needs_full_scan: true,
            scan_cursor: 0,
            unread: Vec::new(),
        }
    }
}

impl Index {
    /// From the next refresh on, nodes with this tag are targets.
    pub fn want_tag(&mut self, tag: Name) {
        if !tag.is_empty() && !self.tags.contains(&tag) {
            self.tags.push(tag);
            self.needs_full_scan = true;
        }
    }

    /// Makes the next refresh read every node.
    pub fn rescan(&mut self) {
        self.needs_full_scan = true;
    }

    pub fn note_added(&mut self, node: NodeHandle) {
        // A scene that has stopped asking must not pile these up.
        self.needs_full_scan |= self.unread.len() >= 1 << 16;
        if !self.needs_full_scan {
            self.unread.push(node);
        }
    }

    /// The space for a node whose settings do not choose one.
    pub fn space_for(&self, graph: &Graph, node: NodeHandle) -> Space {
        space_around(graph, node).or(self.solids.usual_space()).unwrap_or_default()
    }

    pub fn refresh(&mut self, graph: &Graph, clock: Clock, describe: Describe) {
        self.clock = clock;
        self.actors.has_new_decoy = false;
        self.discover(graph, describe);
        self.read_actors(graph, describe);
        self.read_solids(graph);
        self.place_actors(graph);
        self.solids.trees.commit();
        self.actors.trees.commit();
    }

    fn discover(&mut self, graph: &Graph, describe: Describe) {
        let mut unread = std::mem::take(&mut self.unread);
        unread.drain(..).for_each(|node| self.classify(graph, node, describe));
        self.unread = unread;
        let slots = graph.capacity();
        let count = match std::mem::take(&mut self.needs_full_scan) {
            true => slots,
            false => LEAST_SCAN.max(slots / TICKS_PER_LAP).min(slots),
        };
        for _ in 0..count {
            self.scan_cursor = (self.scan_cursor + 1) % slots;
            self.classify(graph, graph.handle_from_index(self.scan_cursor), describe);
        }
    }

    fn traits(tags: &[Name], handle: NodeHandle, node: &Node, describe: Describe) -> Traits {
        let mut traits = describe(handle, node);
        if traits.profile.is_none() && tags.contains(&Name::of(node.tag())) {
            traits.profile = Some(Profile::TAGGED);
        }
        traits
    }

    fn classify(&mut self, graph: &Graph, handle: NodeHandle, describe: Describe) {
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        let traits_of = |(handle, node)| Self::traits(&self.tags, handle, node, describe);
        let traits = traits_of((handle, node));
        let is_actor = traits.profile.is_some() || traits.health.is_some();
        if is_actor {
            let actor = self.actors.table.entry(handle, || {
                self.actors.has_new_decoy |= traits.lure.is_some();
                let drawn = has_mesh(graph, handle).then_some(Space::ThreeD);
                let space = space_around(graph, handle);
                // A mesh may also be the look of a 2D game's enemy.
                let space = space.or(drawn.filter(|it| Some(*it) == self.solids.usual_space()));
                Actor { node: handle, space, ..Actor::default() }
            });
            // Health may sit on a child, or on the body of a tagged collider.
            let parent = Collider::of(node).map(|_| node.parent());
            let holds_only_health = |relative: &NodeHandle| {
                let traits = graph.try_get_node(*relative).map(|it| traits_of((*relative, it)));
                traits.is_ok_and(|it| it.health.is_some() && it.profile.is_none())
            };
            let relatives = node.children().iter().copied().chain(parent);
            let mut relatives = relatives.filter(|_| traits.health.is_none());
            actor.health_node = relatives.find(holds_only_health).unwrap_or_default();
        }

        let body = graph.try_get_node(node.parent()).ok().and_then(Body::of);
        let is_collider = Collider::of(node).zip(body).is_some_and(|(collider, body)| {
            collider.shape.space() == body.space && !(collider.is_sensor && is_actor)
        });
        if !is_collider {
            return;
        }
        let mut owner = NodeHandle::NONE;
        for (ancestor, node) in lineage(graph, handle) {
            let traits = traits_of((ancestor, node));
            if traits.profile.is_some() {
                owner = ancestor;
                break;
            } else if traits.is_rocket || self.roster.claim_of(ancestor).is_some() {
                // A rocket that is no target is nothing to collide with.
                if let Some(solid) = self.solids.table.get_mut(handle) {
                    solid.body = NodeHandle::NONE;
                }
                return;
            } else if traits.health.is_some() && owner.is_none() {
                owner = ancestor;
            }
        }
        let solid = self.solids.table.entry(handle, || Solid::new(handle));
        (solid.owner, solid.body) = (owner, node.parent());
    }

    fn read_actors(&mut self, graph: &Graph, describe: Describe) {
        let Actors { table, trees, .. } = &mut self.actors;
        table.retain(|handle, actor| {
            let node = graph.try_get_node(handle);
            let mut traits = node.as_ref().map_or_else(
                |_| Traits::default(),
                |node| Self::traits(&self.tags, handle, node, describe),
            );
            let (Ok(node), true) = (node, traits.profile.is_some() || traits.health.is_some())
            else {
                trees.remove(handle.index());
                return false;
            };
            if let Ok(holder) = graph.try_get_node(actor.health_node) {
                let held = describe(actor.health_node, holder);
                (traits.health, traits.is_dying) = (traits.health.or(held.health), held.is_dying);
            }
            let matrix = world_matrix(graph, handle);
            let offset = traits.profile.map(|it| it.aim_offset).filter(|it| it.amax() > 0.0);
            actor.chosen_aim = offset.map(|offset| point_through(&matrix, offset));
            actor.is_active = !traits.is_dying && is_active(graph, handle);
            (actor.traits, actor.tag) = (traits, Name::of(node.tag()));
            (actor.origin, actor.main_solid) = (origin(&matrix), None);
            true
        });
    }

    fn read_solids(&mut self, graph: &Graph) {
        let Solids { table, trees } = &mut self.solids;
        let (clock, is_crowded) = (self.clock, table.len() > FEW_SOLIDS);
        table.retain(|handle, solid| {
            let owner = self.actors.table.get_mut(solid.owner);
            if solid.body.is_none() && solid.source.is_none() && owner.is_some() {
                // A stand-in ball, which `place_actors` wakes if it is still needed.
                solid.is_active = false;
                return true;
            }
            let is_due = (clock.tick + u64::from(handle.index())) % REST_TICKS < 2;
            if is_crowded && clock.dt > 0.0 && solid.is_resting && owner.is_none() && !is_due {
                return true;
            }
            if !solid.follow_collider(graph, clock) {
                trees.remove(handle.index());
                self.unread.push(handle);
                return false;
            }
            if let Some(owner) = owner {
                solid.is_active &= !owner.traits.is_dying;
                let distance = (solid.motion.position - owner.origin).norm();
                // The margin keeps rounding from flipping between two equally near colliders.
                if solid.is_active && owner.main_solid.is_none_or(|(_, it)| distance < it - 0.01) {
                    owner.main_solid = Some((handle, distance));
                }
            }
            solid.enter(trees, clock.dt);
            true
        });
    }

    fn place_actors(&mut self, graph: &Graph) {
        let Actors { table, trees, decoys, .. } = &mut self.actors;
        let Solids { table: solids, trees: solid_trees } = &mut self.solids;
        decoys.clear();
        for (handle, actor) in table.iter_mut() {
            let needs_ball = actor.is_active && actor.traits.profile.is_some();
            if actor.main_solid.is_none() && needs_ball {
                let ball = solids.entry(handle, || Solid::new(handle));
                let drawn = graph[handle].global_transform();
                let seen = Sighting {
                    latest: actor.chosen_aim.unwrap_or(actor.origin),
                    drawn: point_through(&drawn, actor.profile().aim_offset),
                    body_velocity: carried_velocity(graph, handle),
                };
                (ball.owner, ball.space) = (handle, actor.space);
                ball.follow_as_ball(&seen, actor.profile().hit_radius, self.clock);
                actor.main_solid = ball.is_active.then_some((handle, 0.0));
                actor.chosen_aim = None;
            }
            if let Some(ball) = solids.get(handle).filter(|it| it.body.is_none()) {
                ball.enter(solid_trees, self.clock.dt);
            }

            let solid = actor.main_solid.and_then(|(solid, _)| solids.get(solid));
            actor.is_active &= solid.is_some() || !needs_ball;
            if let Some(solid) = solid {
                let shift = actor.chosen_aim.map(|aim| aim - solid.motion.position);
                let shift = shift.filter(|it| it.norm().is_finite()).unwrap_or_default();
                (actor.motion, actor.space) = (solid.motion, solid.space);
                actor.motion.position += shift;
                actor.girth = (solid.girth() - shift.norm()).max(0.0);
            }
            let is_target = actor.traits.profile.is_some() && actor.can_be_locked();
            if is_target && actor.traits.lure.is_none() {
                let point = actor.motion.position;
                trees.place(handle.index(), actor.space, point, point);
            } else {
                trees.remove(handle.index());
                decoys.extend(is_target.then_some(handle));
            }
        }
    }
}
