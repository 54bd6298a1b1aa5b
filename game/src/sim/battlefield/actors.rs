//! All the actors of a battle, and the searches among them.

use super::{
    actor::{Actor, Group},
    bvh::SpaceBvh,
    colliders::Colliders,
    rules::{Stance, TargetRules},
};
use crate::{
    settings::side::KindsSpec,
    sim::{
        geometry::{Space, Vec3},
        node_map::{is_batched, slot_of, NodeHandle, NodeMap},
    },
};
use std::cell::Cell;

/// The rank of an actor that is on no roll. Batched rockets have their generations in the order of
/// their launches.
fn arrival_of(id: NodeHandle) -> u64 {
    (1 << 40) + u64::from(if is_batched(id) { id.generation() } else { id.index() })
}

#[derive(Default, Clone)]
pub struct Actors {
    pub rules: TargetRules,
    by_node: NodeMap<Actor>,
    /// Those that can be locked, by [`Group`].
    trees: [SpaceBvh; Group::COUNT],
    /// Kept between ticks only for its memory.
    tempted: Vec<u32>,
}

impl Actors {
    #[inline]
    pub fn get(&self, node: NodeHandle) -> Option<&Actor> {
        self.by_node.get(node)
    }

    /// The node's actor, if that is a target or a decoy.
    #[inline]
    pub fn target(&self, node: NodeHandle) -> Option<&Actor> {
        self.get(node).filter(|actor| actor.info.target.is_some())
    }

    pub fn len(&self) -> usize {
        self.by_node.len()
    }

    pub fn all(&self) -> impl Iterator<Item = &Actor> {
        self.by_node.values()
    }

    /// Everything that can be aimed at, decoys apart.
    pub fn targets(&self) -> impl Iterator<Item = &Actor> {
        self.by_node
            .values()
            .filter(|actor| actor.info.target.is_some() && actor.info.decoy.is_none())
    }

    /// Targets that can be locked, and whose surface may be within `range` of a point.
    pub fn near(
        &self,
        space: Space,
        point: Vec3,
        range: f32,
        kinds: &KindsSpec,
    ) -> impl Iterator<Item = &Actor> {
        self.along(space, point, point, range, kinds)
    }

    /// The same for a line.
    pub fn along(
        &self,
        space: Space,
        from: Vec3,
        to: Vec3,
        range: f32,
        kinds: &KindsSpec,
    ) -> impl Iterator<Item = &Actor> {
        let slots = self
            .trees(Group::wanted_by(kinds))
            .flat_map(move |tree| tree.along(space, from, to, range));
        slots.filter_map(|slot| self.by_node.at_slot(slot))
    }

    fn trees(&self, groups: impl Iterator<Item = Group>) -> impl Iterator<Item = &SpaceBvh> {
        groups.map(|group| &self.trees[group.index()]).filter(|tree| !tree.is_empty())
    }

    /// A team's enemy with the lowest cost, and that cost, which is never less than the distance from
    /// `point`. The shape of the trees never settles a tie.
    pub fn cheapest(
        &self,
        space: Space,
        point: Vec3,
        team: u32,
        kinds: &KindsSpec,
        limit: f32,
        cost: impl Fn(&Actor) -> Option<f32>,
    ) -> Option<(&Actor, f32)> {
        let may_be_hostile = |group: &Group| match *group {
            Group::Team(other) => self.rules.stance(other.into(), team) == Stance::Hostile,
            _ => true,
        };
        let best: Cell<Option<(&Actor, f32)>> = Cell::new(None);
        for tree in self.trees(Group::wanted_by(kinds).filter(may_be_hostile)) {
            tree.visit_cheapest(space, point, limit, |slot| {
                let actor = self.by_node.at_slot(slot)?;
                let cost = cost(actor).filter(|cost| *cost < limit)?;
                if best.get().is_none_or(|(other, least)| (cost, actor.rank) < (least, other.rank))
                {
                    best.set(Some((actor, cost)));
                }
                Some(cost)
            });
        }
        best.get()
    }

    /// The decoys whose range may reach a point.
    pub fn decoys_near(&self, space: Space, point: Vec3) -> impl Iterator<Item = &Actor> {
        let point = space.flatten(point);
        let slots = self.trees[Group::Decoys.index()].along(space, point, point, 0.0);
        slots.filter_map(|slot| self.by_node.at_slot(slot))
    }

    /// The node's actor, made if need be. Searches see a change from the next `commit`.
    pub fn entry(&mut self, node: NodeHandle) -> &mut Actor {
        if let Some(dead) = self.by_node.other_in_slot(node) {
            self.remove(dead);
        }
        self.by_node.entry(node, || Actor { node, rank: arrival_of(node), ..Actor::default() })
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.by_node.iter_mut().map(|(_, actor)| actor)
    }

    pub fn get_mut(&mut self, node: NodeHandle) -> Option<&mut Actor> {
        self.by_node.get_mut(node)
    }

    pub fn remove(&mut self, node: NodeHandle) {
        if let Some(group) = self.by_node.remove(node).and_then(|actor| actor.group) {
            self.trees[group.index()].remove(slot_of(node));
        }
    }

    /// `dt` is the length of the tick.
    pub(super) fn commit(&mut self, colliders: &Colliders, dt: f32) {
        for (node, actor) in self.by_node.iter_mut() {
            actor.has_new_decoy = false;
            actor.stances.clear();
            if let Some(team) = actor.target().team {
                actor.stances.extend(self.rules.stances_of(team));
            }

            let group = Group::of(actor);
            let before = std::mem::replace(&mut actor.group, group);
            if let Some(before) = before.filter(|before| Some(*before) != group) {
                self.trees[before.index()].remove(slot_of(node));
            }
            if let Some(group) = group {
                let (min, max) = actor.bounds(colliders);
                self.trees[group.index()].place(slot_of(node), actor.space, min, max);
            }
        }
        self.trees.iter_mut().for_each(SpaceBvh::commit);
        self.mark_targets_near_new_decoys(dt);
    }

    fn mark_targets_near_new_decoys(&mut self, dt: f32) {
        if self.trees[Group::Decoys.index()].is_empty() {
            return;
        }
        for actor in self.by_node.values() {
            let Some(decoy) = actor.info.decoy.filter(|decoy| decoy.is_new(dt)) else {
                continue;
            };
            for space in [Space::ThreeD, Space::TwoD] {
                let point = space.flatten(actor.motion.position);
                for group in Group::usual().chain([Group::Rockets]) {
                    let tree = &self.trees[group.index()];
                    self.tempted.extend(tree.along(space, point, point, decoy.range));
                }
            }
        }
        for slot in self.tempted.drain(..) {
            if let Some(actor) = self.by_node.at_slot_mut(slot) {
                actor.has_new_decoy = true;
            }
        }
    }
}
