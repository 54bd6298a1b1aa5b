//! Turning scheduled shots into rockets.

use super::Launcher;
use crate::{
    scripts::{
        prelude::*,
        rocket::{Order, Source},
        side::{Kinds, Side},
    },
    sim::{
        firing::Shot,
        geometry::{facing, is_finite, unit, Axis, Space},
        pattern::Sharing,
        random::derive_seed,
    },
    world::{
        index::Index,
        pose::{origin, vector_through, world_matrix, Matrix},
        tracking::Mount,
    },
};

/// What a launcher needs to know to fire.
pub struct Brief<'a> {
    pub launcher: NodeHandle,
    pub shooter: NodeHandle,
    pub space: Space,
    /// For a launcher whose own Forward is Auto.
    pub forward: Axis,
    pub mount: Mount,
    pub side: &'a Side,
    pub aim: Option<Aim<'a>>,
}

/// What a turret adds to a brief.
pub struct Aim<'a> {
    pub turret: NodeHandle,
    pub pivot: Vec3,
    pub kinds: &'a Kinds,
    pub avoids_overkill: bool,
    pub target: NodeHandle,
    /// The game chose the target.
    pub is_ordered: bool,
    pub point: Option<Vec3>,
    /// The targets that a salvo may be spread over, best first.
    pub choices: &'a [NodeHandle],
}

pub struct Muzzle {
    pub position: Vec3,
    pub heading: Vec3,
}

impl Aim<'_> {
    fn least_chased(&self, index: &Index, team: u32) -> Option<NodeHandle> {
        let targets = self.choices.iter().filter_map(|node| index.actors.get(*node));
        targets
            .filter(|it| it.can_be_locked() && index.roster.room(it) > 0)
            .filter(|it| !(self.avoids_overkill && index.roster.is_doomed(it, team)))
            .min_by_key(|it| index.roster.load(it.node, team).chasers)
            .map(|it| it.node)
    }
}

impl Launcher {
    /// The nodes that rockets leave from. Never empty.
    pub(crate) fn muzzle_nodes(&self, graph: &Graph, own: NodeHandle) -> Vec<NodeHandle> {
        let mut nodes = self.muzzles.to_vec();
        nodes.retain(|node| graph.is_valid_handle(*node));
        if nodes.is_empty() {
            nodes.push(own);
        }
        nodes
    }

    pub(crate) fn muzzle(&self, matrix: &Matrix, fallback: Axis, space: Space) -> Option<Muzzle> {
        let axis = if *self.forward == Axis::Auto { fallback } else { *self.forward };
        let heading = unit(space.flatten(vector_through(matrix, axis.vector(space))))?;
        Some(Muzzle { position: origin(matrix), heading }).filter(|it| is_finite(it.position))
    }

    /// Names each field that points at a node that is gone.
    pub(crate) fn dead_handles<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = &'static str> + 'a {
        let muzzles = self.muzzles.iter().map(|muzzle| ("Muzzles", *muzzle, true));
        let others = [("Barrel", *self.barrel, false), ("Shooter", *self.shooter, false)];
        muzzles
            .chain(others)
            .filter(|(_, node, is_needed)| {
                (*is_needed || node.is_some()) && !graph.is_valid_handle(*node)
            })
            .map(|(field, ..)| field)
    }

    pub(crate) fn shoot(&mut self, stage: &mut Stage, brief: &Brief, shots: &[Shot]) {
        let Brief { launcher, space, .. } = *brief;
        for field in self.dead_handles(&stage.scene.graph).collect::<Vec<_>>() {
            stage.warn::<Self>(launcher, problems::dead_handle(field));
        }
        let Some(ammo) = &self.ammo else {
            return;
        };
        if ammo.space.is_some_and(|own| own != space) {
            stage.warn::<Self>(launcher, problems::MIXED_ROCKET);
        }
        let muzzles = self.muzzle_nodes(&stage.scene.graph, launcher);
        let spreads = *self.formation.sharing == Sharing::Spread;
        let aim = brief.aim.as_ref();
        for (count, shot) in shots.iter().enumerate() {
            let graph = &stage.scene.graph;
            let node = muzzles[(shot.serial % muzzles.len() as u64) as usize];
            let matrix = brief.mount.settle(world_matrix(graph, node));
            let Some(muzzle) = self.muzzle(&matrix, brief.forward, space) else {
                let problem =
                    "a muzzle has no direction, so it cannot fire. Give it and its parents \
                               a scale that is not 0, and check Forward.";
                stage.warn::<Self>(launcher, problem);
                continue;
            };
            let seed = derive_seed(self.seed.unwrap_or_default(), shot.serial);
            let heading =
                self.formation.heading(muzzle.heading, shot.index, *self.firing.salvo, space);
            let (target, is_ordered) = match aim {
                _ if self.ordered_target.is_some() => (self.ordered_target, true),
                Some(aim) if spreads && !aim.is_ordered => (
                    aim.least_chased(&stage.world.index, *brief.side.team).unwrap_or(aim.target),
                    false,
                ),
                Some(aim) => (aim.target, aim.is_ordered),
                None => (Handle::NONE, false),
            };
            let own_origin = || origin(&brief.mount.settle(world_matrix(graph, launcher)));
            let source = Source {
                launcher,
                turret: aim.map_or(Handle::NONE, |aim| aim.turret),
                shooter: brief.shooter,
                delay: shot.at,
                space: Some(space),
                seed: Some(seed),
                velocity: brief.mount.velocity,
                pivot: Some(aim.map_or_else(own_origin, |aim| aim.pivot)),
                ..Source::default()
            };
            let order = Order {
                source,
                position: muzzle.position,
                heading: self.formation.scatter(heading, seed, space),
                side: brief.side,
                kinds: aim.map(|aim| aim.kinds),
                target,
                is_ordered,
                point: aim.and_then(|aim| aim.point).filter(|_| target.is_none()),
                spreads,
            };
            let fired = ammo.fire(stage, &order, |rocket| {
                self.overrides.apply(rocket);
                if aim.is_some_and(|aim| !aim.avoids_overkill) {
                    *rocket.seeker.avoid_overkill = false;
                }
            });
            if fired.is_none() {
                break;
            }
            // One flash a tick is enough for each muzzle.
            if count < muzzles.len() {
                let pose =
                    (muzzle.position, facing(Axis::Auto.vector(space), muzzle.heading, space));
                stage.play::<Self>((launcher, "Flash"), &self.flash, pose);
                self.kick.start(&stage.scene.graph, *self.barrel, -muzzle.heading * *self.recoil);
            }
        }
        if !self.control.is_mid_salvo() {
            self.ordered_target = Handle::NONE;
        }
    }
}
