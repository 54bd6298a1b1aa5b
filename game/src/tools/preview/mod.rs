//! What a turret's first salvo would do, found with the code that aims and flies the real one.

mod rehearsal;

use super::{emplacement::Emplacement, Survey, Vec3};
use crate::{
    scripts::{stage::node_seed, watch::Mark},
    sim::{aim::Angles, random::derive_seed, Motion},
    world::{actors::DEFAULT_HIT_RADIUS, index::Index, pose::name_of, solids::Solid, NodeHandle},
    TurretStatus,
};
use fyrox::scene::graph::Graph;
use rehearsal::{Rehearsal, Start, TICK};
use std::{fmt, ops::Range};

/// The most enemies, nearest first, and the most rockets of each salvo that are shown.
const MOST_ENEMIES: usize = 16;
const MOST_OF_SALVO: u32 = 8;
const LONGEST_SWING_TICKS: u32 = 1800;

/// How a rocket ends, or why none is fired.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Hit,
    Withheld(TurretStatus),
    /// It ran into this collider.
    Blocked(NodeHandle),
    HitAnother(NodeHandle),
    OutOfFuel,
    NotArmed,
    Overshot,
    LostLock,
    /// It opened, and its rockets have paths of their own.
    Split,
    StillFlying,
}

#[derive(Debug, Clone)]
pub struct Path {
    /// Never empty. The last is where it ends.
    pub points: Vec<Vec3>,
    pub fate: Fate,
    /// From the launch of the rocket, or of the one that released it.
    pub seconds: f32,
}

/// A salvo at one target.
#[derive(Debug, Clone)]
pub struct Forecast {
    /// None for the dummy.
    pub target: NodeHandle,
    pub paths: Vec<Path>,
    pub summary: String,
}

/// A target that exists only in the preview.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Dummy {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Dummy {
    pub const RADIUS: f32 = DEFAULT_HIT_RADIUS;
}

/// What is shot at.
pub(super) struct Quarry<'a> {
    pub node: NodeHandle,
    pub mark: Mark,
    pub solids: Vec<&'a Solid>,
    /// Other enemies do not stop the rocket.
    pub is_alone: bool,
}

impl<'a> Quarry<'a> {
    pub fn of_ball(ball: &'a Solid, is_alone: bool) -> Self {
        let mark = Mark { motion: ball.motion, girth: ball.girth(), is_target: true };
        Self { node: NodeHandle::NONE, mark, solids: vec![ball], is_alone }
    }
}

impl Path {
    pub fn end(&self) -> Vec3 {
        self.points.last().copied().unwrap_or_default()
    }

    fn describe(&self, graph: &Graph) -> impl fmt::Display {
        let after = format!("after {:.2} s", self.seconds);
        let owner = |collider| {
            let mut named = crate::world::pose::lineage(graph, collider).skip(1);
            named.next().map_or("", |(_, body)| body.name())
        };
        match self.fate {
            Fate::Hit => format!("hit in {:.2} s", self.seconds),
            Fate::Blocked(collider) => format!("runs into \"{}\" {after}", owner(collider)),
            Fate::HitAnother(enemy) => format!("hits \"{}\" instead", name_of(graph, enemy)),
            Fate::OutOfFuel => format!("out of fuel {after}"),
            Fate::NotArmed => format!("arrives {after}, before it is armed"),
            Fate::Overshot => format!("overshoots {after}"),
            Fate::LostLock => format!("loses its lock, and ends {after}"),
            Fate::Split => format!("opens {after}"),
            Fate::StillFlying => format!("has not hit {after}"),
            Fate::Withheld(status) => match status {
                TurretStatus::OutOfRange => "out of range",
                TurretStatus::OutOfArc => "out of arc",
                TurretStatus::NoLineOfSight => "no line of sight: a wall is in the way",
                TurretStatus::FriendInTheWay => "a friend is in the way",
                TurretStatus::HullInTheWay => "its own hull is in the way",
                TurretStatus::Turning => "the turret turns too slowly",
                _ => "no rocket to fire",
            }
            .to_owned(),
        }
    }
}

impl Forecast {
    fn new(graph: &Graph, target: NodeHandle, paths: Vec<Path>) -> Self {
        let mut forecast = Self { target, paths, summary: String::new() };
        let flown = forecast.paths.iter().filter(|it| it.fate != Fate::Split);
        let hits = flown.clone().filter(|it| it.fate == Fate::Hit).count();
        forecast.summary = match (forecast.telling().describe(graph), flown.count()) {
            (text, count) if count > 1 && hits > 0 => format!("{text} ({hits} of {count})"),
            (text, _) => text.to_string(),
        };
        forecast
    }

    /// The first hit, or else the first failure.
    pub fn telling(&self) -> &Path {
        let rank = |path: &&Path| {
            (path.fate != Fate::Hit, path.fate == Fate::Split, path.seconds.to_bits())
        };
        self.paths.iter().min_by_key(rank).expect("a salvo always has a path")
    }
}

/// A salvo at the dummy, if there is one, and at each enemy in range.
pub fn forecasts(
    graph: &Graph,
    survey: &Survey,
    turret: NodeHandle,
    dummy: Option<Dummy>,
) -> Vec<Forecast> {
    let index = &survey.index;
    let Some(site) = Emplacement::of(graph, index, turret) else {
        return Vec::new();
    };
    let lookout = site.lookout(graph, index, Angles::default());
    let distance = |point: Vec3| site.space.flatten(point - lookout.pivot).norm();
    let mut enemies: Vec<_> = (index.actors.targets())
        .filter(|it| it.can_be_locked() && it.space.is_none_or(|space| space == site.space))
        .filter(|it| lookout.is_enemy(it) && distance(it.motion.position) <= *site.turret.range)
        .collect();
    enemies.sort_by(|a, b| distance(a.motion.position).total_cmp(&distance(b.motion.position)));
    let enemies = enemies.into_iter().take(MOST_ENEMIES).map(|enemy| Quarry {
        node: enemy.node,
        mark: Mark { motion: enemy.motion, girth: enemy.girth, is_target: true },
        solids: index.solids.active().filter(|solid| solid.owner == enemy.node).collect(),
        is_alone: false,
    });
    let ball = dummy.map(|Dummy { position, velocity }| {
        Solid::ball(
            Motion { velocity, ..Motion::still(position) }.flattened(site.space),
            Dummy::RADIUS,
        )
    });
    let quarries = ball.iter().map(|ball| Quarry::of_ball(ball, false)).chain(enemies);
    let forecast = |quarry: Quarry| {
        let paths = salvo(graph, index, &site, &quarry, |count| 0..count.min(MOST_OF_SALVO));
        Forecast::new(graph, quarry.node, paths)
    };
    quarries.map(forecast).collect()
}

/// The angles at which a turret that starts at rest first fires, with the target held still
/// meanwhile.
fn line_up(
    graph: &Graph,
    index: &Index,
    site: &Emplacement,
    quarry: &Quarry,
) -> Result<Angles, TurretStatus> {
    let mut lookout = site.lookout(graph, index, Angles::default());
    lookout.ammo.ok_or(TurretStatus::Unarmed)?;
    let solution = lookout.solve(&quarry.mark.motion);
    if let Some(obstacle) = solution.obstacle {
        return Err(obstacle);
    }
    let mut ticks_to_lock = (*site.turret.targeting.lock_time / TICK).round().min(600.0) as u32;
    for _ in 0..LONGEST_SWING_TICKS {
        let mut angles = site.turret.traverse.swing(lookout.angles, solution.angles, TICK);
        angles.pitch = if site.rig.can_pitch() { angles.pitch } else { 0.0 };
        let is_stuck = std::mem::replace(&mut lookout.angles, angles) == angles;
        if !lookout.is_lined_up(angles, &quarry.mark, &solution) {
            if is_stuck {
                break;
            }
        } else if ticks_to_lock > 0 {
            ticks_to_lock -= 1;
        } else {
            let lookout = site.lookout(graph, index, angles);
            return lookout
                .obstruction(&quarry.mark, quarry.node, &solution)
                .map_or(Ok(angles), Err);
        }
    }
    Err(TurretStatus::Turning)
}

/// The paths of the rockets that `pick` chooses from each launcher's salvo. Never empty.
pub(super) fn salvo(
    graph: &Graph,
    index: &Index,
    site: &Emplacement,
    quarry: &Quarry,
    pick: impl Fn(u32) -> Range<u32>,
) -> Vec<Path> {
    let pivot = site.pivot();
    let withheld = |status| {
        let end = pivot + site.space.flatten(quarry.mark.motion.position - pivot);
        vec![Path { points: vec![pivot, end], fate: Fate::Withheld(status), seconds: 0.0 }]
    };
    let angles = match line_up(graph, index, site, quarry) {
        Ok(angles) => angles,
        Err(status) => return withheld(status),
    };
    let mut rehearsal = Rehearsal { graph, index, site, quarry, paths: Vec::new() };
    for (gun, ammo) in site.armed() {
        let (muzzles, formation) = (site.muzzles(graph, gun, angles), &gun.launcher.formation);
        let count = *gun.launcher.firing.salvo;
        for shot in pick(count).filter(|_| !muzzles.is_empty()) {
            let muzzle = &muzzles[shot as usize % muzzles.len()];
            let seed =
                derive_seed(node_seed(0, gun.node).wrapping_add(gun.slot as u64), shot.into());
            let heading = formation.heading(muzzle.heading, shot, count, site.space);
            let heading = formation.scatter(heading, seed, site.space);
            let pivot = Some(site.rig.pivot(&site.stance, angles));
            let start =
                Start { position: muzzle.position, heading, seed, pivot, ..Start::default() };
            rehearsal.fly(ammo, start);
        }
    }
    Some(rehearsal.paths)
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| withheld(TurretStatus::Unarmed))
}
