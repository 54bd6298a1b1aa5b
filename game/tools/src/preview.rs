//! What a turret's first salvo would do, found by playing a scratch battle.

pub use crate::battle::Dummy;

use crate::{
    battle::{FlightEnding, FlightRecord, ScratchBattle, TICK},
    survey::Survey,
    turret_model::TurretModel,
};
use fyrox::scene::graph::Graph;
use fyrox_homing::{
    internal::{ancestors, name_of, Action, NodeHandle, NodeMap, RocketSpec, Vec3},
    Cause, Ending, TurretStatus,
};
use std::sync::Arc;

/// The most enemies, nearest first, and the most paths to each that are shown.
const MAX_ENEMIES: usize = 16;
const MAX_PATHS: usize = 64;
/// Seconds that a turret is given to fire, and that its first salvo is then followed for.
const MAX_SECONDS_TO_FIRE: f32 = 30.0;
const MAX_SECONDS_OF_FLIGHT: f32 = 20.0;

/// How a rocket ends, or why none is fired.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Hit,
    Withheld(TurretStatus),
    /// The rocket ran into this collider.
    Blocked(NodeHandle),
    HitAnother(NodeHandle),
    Decoyed,
    /// Other rockets killed the target first.
    NotNeeded,
    OutOfFuel,
    NotArmed,
    Overshot,
    LostLock,
    /// A grenade or a mine went off, or expired, out of reach of its target.
    TooFarOff,
    /// The rocket opened, and those that it released have paths of their own.
    Split,
    StillFlying,
}

impl Fate {
    pub(crate) fn of(flight: &FlightRecord) -> Self {
        if flight.pierced_target_at().is_some() {
            return Self::Hit;
        }
        let Some(FlightEnding {
            ending,
            collider,
            lock,
            was_target_alive,
            was_out_of_fuel,
            had_given_up,
            was_at_rest,
            ..
        }) = flight.end
        else {
            return Self::StillFlying;
        };
        match ending {
            Ending::Hit(enemy) if enemy == flight.target => Self::Hit,
            Ending::Hit(enemy) => Self::HitAnother(enemy),
            Ending::Exploded(Cause::Split) => Self::Split,
            Ending::Exploded(Cause::Decoy) => Self::Decoyed,
            Ending::Exploded(Cause::Unarmed) => Self::NotArmed,
            Ending::Exploded(Cause::TimedFuse) if flight.has_hurt_target => Self::Hit,
            _ if !was_target_alive => Self::NotNeeded,
            Ending::Exploded(Cause::TimedFuse) => Self::TooFarOff,
            _ if was_at_rest => Self::TooFarOff,
            _ if lock != flight.target => Self::LostLock,
            _ if had_given_up => Self::Overshot,
            _ if was_out_of_fuel => Self::OutOfFuel,
            Ending::Expired => Self::OutOfFuel,
            Ending::Exploded(_) if collider.is_some() => Self::Blocked(collider),
            Ending::Exploded(_) => Self::Overshot,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Path {
    /// Never empty. The last point is where the rocket ends.
    pub points: Vec<Vec3>,
    /// Seconds from the first launch, for each point. Empty for a shot that is withheld.
    pub times: Vec<f32>,
    pub fate: Fate,
    /// From the launch of the rocket, or of the one that released it.
    pub seconds: f32,
    /// None for a strike of another weapon.
    pub rocket: Option<Arc<RocketSpec>>,
    /// Its effects, each with the seconds from the first launch.
    pub shows: Vec<(f32, Action)>,
}

/// A salvo at one target.
#[derive(Debug, Clone)]
pub struct Forecast {
    /// None for the dummy.
    pub target: NodeHandle,
    pub paths: Vec<Path>,
    /// Where the target is on each tick from the first launch on.
    target_path: Vec<Vec3>,
    pub summary: String,
}

impl Path {
    pub fn end(&self) -> Vec3 {
        self.points.last().copied().unwrap_or_default()
    }

    /// Where the rocket is at a time. None before its launch and after its end.
    pub fn position_at(&self, seconds: f32) -> Option<Vec3> {
        let next = self.times.iter().position(|time| *time >= seconds)?;
        if seconds < self.times[0] {
            return None;
        }
        let last = next.saturating_sub(1);
        let share = (seconds - self.times[last]) / (self.times[next] - self.times[last]).max(1e-6);
        Some(self.points[last].lerp(&self.points[next], share))
    }

    fn describe(&self, graph: &Graph) -> String {
        let after = format!("after {:.2} s", self.seconds);
        let body_name =
            |collider| ancestors(graph, collider).nth(1).map_or("", |(_, body)| body.name());
        match self.fate {
            Fate::Hit if self.seconds == 0.0 => "hit at once".to_owned(),
            Fate::Hit => format!("hit in {:.2} s", self.seconds),
            Fate::Blocked(collider) => format!("runs into \"{}\" {after}", body_name(collider)),
            Fate::HitAnother(enemy) => format!("hits \"{}\" instead", name_of(graph, enemy)),
            Fate::Decoyed => format!("bursts on a decoy {after}"),
            Fate::NotNeeded => "its target is dead before it arrives".to_owned(),
            Fate::OutOfFuel => format!("out of fuel {after}"),
            Fate::NotArmed => format!("bursts {after}, before it is armed"),
            Fate::Overshot => format!("overshoots {after}"),
            Fate::LostLock => format!("loses its lock, and ends {after}"),
            Fate::TooFarOff => format!("ends too far from it {after}"),
            Fate::Split => format!("opens {after}"),
            Fate::StillFlying => format!("has not hit {after}"),
            Fate::Withheld(status) => why_withheld(status).to_owned(),
        }
    }
}

pub(crate) fn why_withheld(status: TurretStatus) -> &'static str {
    match status {
        TurretStatus::OutOfRange | TurretStatus::NoTarget => "out of range",
        TurretStatus::OutOfReach => {
            "out of reach: the shot would fall short, run out of fuel or expire"
        }
        TurretStatus::TooClose => {
            "too close: within Min Range, or a rocket would arrive before it is armed"
        }
        TurretStatus::OutOfArc => "out of arc",
        TurretStatus::CannotHurt => "its armour or shield is proof against this turret",
        TurretStatus::Stunned => "the turret is stunned",
        TurretStatus::Manned => "a player mans the turret",
        TurretStatus::NoLineOfSight => "no line of sight: a wall is in the way",
        TurretStatus::FriendInTheWay => "a friend is in the way",
        TurretStatus::HullInTheWay => "its own hull is in the way",
        TurretStatus::Turning => "the turret turns too slowly",
        TurretStatus::Locking => "the turret is still waiting out its Lock Time",
        TurretStatus::AllCovered => "the target's Max Chasers allows no rocket",
        _ => "no rocket to fire",
    }
}

impl Forecast {
    fn new(graph: &Graph, target: NodeHandle, paths: Vec<Path>, target_path: Vec<Vec3>) -> Self {
        let mut forecast = Self { target, paths, target_path, summary: String::new() };
        let flown = forecast.paths.iter().filter(|path| path.fate != Fate::Split);
        let count = flown.clone().count();
        let hits = flown.filter(|path| path.fate == Fate::Hit).count();
        forecast.summary = forecast.main_path().describe(graph);
        if count > 1 && hits > 0 {
            forecast.summary += &format!(" ({hits} of {count})");
        }
        forecast
    }

    /// Seconds from the first launch to the last ending.
    pub fn seconds(&self) -> f32 {
        self.paths.iter().filter_map(|path| path.times.last().copied()).fold(0.0, f32::max)
    }

    pub fn target_at(&self, seconds: f32) -> Option<Vec3> {
        self.target_path.get((seconds / TICK).round() as usize).or(self.target_path.last()).copied()
    }

    /// The first hit, or else the first failure.
    pub fn main_path(&self) -> &Path {
        let rank = |path: &&Path| {
            (path.fate != Fate::Hit, path.fate == Fate::Split, path.seconds.to_bits())
        };
        self.paths.iter().min_by_key(rank).expect("a forecast always has a path")
    }
}

/// Whether a turret with this status may yet fire, if it is only given time.
pub(crate) fn may_yet_fire(status: TurretStatus) -> bool {
    matches!(
        status,
        TurretStatus::Turning
            | TurretStatus::Locking
            | TurretStatus::Reloading
            | TurretStatus::Firing
    )
}

/// A salvo at the dummy, if there is one, and at each enemy in range.
///
/// The enemies that the turret's first salvo really goes for show that salvo. Each other enemy shows
/// the salvo that it would draw if the turret chose it.
pub fn forecasts(
    graph: &Graph,
    survey: &Survey,
    turret: NodeHandle,
    dummy: Option<Dummy>,
) -> Vec<Forecast> {
    let Some(model) = TurretModel::read(graph, &survey.battlefield, turret) else {
        return Vec::new();
    };
    let model = model.with_seeds_of(graph);
    let pivot = model.rest_pose().pivot();
    let forecast = |salvo: &FirstSalvo, target: NodeHandle, id: NodeHandle, position: Vec3| {
        let mut paths = salvo.paths_to(id);
        if paths.is_empty() {
            let points = vec![pivot, pivot + model.space.flatten(position - pivot)];
            paths.push(Path {
                points,
                times: Vec::new(),
                fate: Fate::Withheld(salvo.status),
                seconds: 0.0,
                rocket: None,
                shows: Vec::new(),
            });
        }
        let mut forecast = Forecast::new(
            graph,
            target,
            paths,
            salvo.target_paths.get(id).cloned().unwrap_or_default(),
        );
        let max_chasers =
            survey.battlefield.actors.get(id).and_then(|actor| actor.target().max_chasers);
        forecast.summary += &salvo.held_back(&model, id, max_chasers).unwrap_or_default();
        forecast
    };
    let salvo_at = |only_target| {
        let mut battle = ScratchBattle::new(graph, survey);
        battle.add_turret(model.clone(), only_target);
        FirstSalvo::play(graph, battle)
    };

    let mut forecasts = Vec::new();
    if let Some(dummy) = dummy {
        let mut battle = ScratchBattle::new(graph, survey);
        let id = battle.add_turret_and_dummy(model.clone(), dummy);
        forecasts.push(forecast(
            &FirstSalvo::play(graph, battle),
            NodeHandle::NONE,
            id,
            dummy.position,
        ));
    }
    let real = salvo_at(None);
    for (enemy, position) in enemies_in_range(survey, &model) {
        let is_chosen =
            real.battle.flights().iter().any(|flight| flight.salvo == 0 && flight.target == enemy);
        let what_if = (!is_chosen).then(|| salvo_at(Some(enemy)));
        forecasts.push(forecast(what_if.as_ref().unwrap_or(&real), enemy, enemy, position));
    }
    forecasts
}

/// Nearest first, each with its aim point.
fn enemies_in_range(survey: &Survey, model: &TurretModel) -> Vec<(NodeHandle, Vec3)> {
    let pivot = model.space.flatten(model.rest_pose().pivot());
    let in_range = model.ask(&survey.battlefield, |selector| {
        selector.enemies_in_range(pivot).map(|enemy| (enemy.node, enemy.motion.position)).collect()
    });
    let mut enemies: Vec<_> = in_range.unwrap_or_default();
    let distance = |point: Vec3| (model.space.flatten(point) - pivot).norm();
    enemies.sort_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)));
    enemies.truncate(MAX_ENEMIES);
    enemies
}

/// A battle of one turret, played until the rockets of its first salvo have ended.
struct FirstSalvo {
    battle: ScratchBattle,
    /// The turret's status at the end.
    status: TurretStatus,
    /// The first status other than firing or waiting for the next shot, once a rocket had left.
    status_after_launch: Option<TurretStatus>,
    /// Where each target that was fired at has been since the first launch.
    target_paths: NodeMap<Vec<Vec3>>,
}

impl FirstSalvo {
    fn play(graph: &Graph, mut battle: ScratchBattle) -> Self {
        let mut target_paths = NodeMap::<Vec<Vec3>>::default();
        let mut ticks = 0;
        let mut status_after_launch = None;
        loop {
            battle.tick(graph);
            ticks += usize::from(!battle.flights().is_empty());
            for target in battle.flights().iter().map(|flight| flight.target) {
                if let Some(position) = battle.position_of(target) {
                    target_paths.entry(target, Vec::new).resize(ticks, position);
                }
            }
            let turret = &battle.turrets[0];
            let status = turret.model.turret.status();
            if ticks > 0 && !matches!(status, TurretStatus::Firing | TurretStatus::Reloading) {
                status_after_launch.get_or_insert(status);
            }
            let goes_on = match battle.flights().first() {
                None => may_yet_fire(status) && battle.time() < MAX_SECONDS_TO_FIRE,
                Some(first) => {
                    let mut weapons = turret.model.weapons.iter();
                    let has_more = weapons.any(|weapon| {
                        battle.salvos_of(weapon) == 1 && weapon.station().is_mid_salvo()
                    });
                    let is_flying = battle
                        .flights()
                        .iter()
                        .any(|flight| flight.salvo == 0 && flight.end.is_none());
                    let has_time = battle.time() < first.launched_at + MAX_SECONDS_OF_FLIGHT;
                    has_time && (is_flying || has_more && may_yet_fire(status))
                }
            };
            if !goes_on {
                return Self { battle, status, status_after_launch, target_paths };
            }
        }
    }

    /// Says so if the turret fired less than a whole salvo at a target because fewer were enough.
    fn held_back(
        &self,
        model: &TurretModel,
        target: NodeHandle,
        max_chasers: Option<u32>,
    ) -> Option<String> {
        let first = self
            .battle
            .flights()
            .iter()
            .filter(|flight| flight.salvo == 0 && flight.parent.is_none());
        let launchers = model
            .weapons
            .iter()
            .filter(|weapon| weapon.can_fire())
            .filter_map(|weapon| weapon.launcher());
        let whole: u32 = launchers
            .map(|launcher| launcher.firing.salvo.min(launcher.firing.magazine.unwrap_or(u32::MAX)))
            .sum();
        let held = (whole as usize).checked_sub(first.clone().count()).filter(|held| *held > 0)?;
        let is_covered = matches!(self.status_after_launch, Some(TurretStatus::AllCovered));
        let cause = if max_chasers.is_some_and(|limit| limit < whole) {
            "Its Max Chasers"
        } else {
            "Targeting > Avoid Overkill"
        };
        (is_covered && first.clone().any(|flight| flight.target == target))
            .then(|| format!(". {cause} held back {held} of {whole}"))
    }

    fn paths_to(&self, target: NodeHandle) -> Vec<Path> {
        let flights = self.battle.flights();
        let path = |flight: &FlightRecord| {
            let parents =
                std::iter::successors(Some(flight), |child| Some(&flights[child.parent?]));
            let launched_at = parents.last().unwrap_or(flight).launched_at;
            let ended_at = flight.pierced_target_at().or(flight.end.map(|end| end.time));
            let ended_at = ended_at.unwrap_or(self.battle.time());
            Path {
                points: flight.points.clone(),
                times: flight.times.iter().map(|time| time - flights[0].launched_at).collect(),
                fate: Fate::of(flight),
                seconds: ended_at - launched_at,
                rocket: flight.rocket.clone(),
                shows: (flight.shows.iter())
                    .map(|(time, show)| (time - flights[0].launched_at, show.clone()))
                    .collect(),
            }
        };
        flights
            .iter()
            .filter(|flight| flight.salvo == 0 && flight.target == target)
            .take(MAX_PATHS)
            .map(path)
            .collect()
    }
}
