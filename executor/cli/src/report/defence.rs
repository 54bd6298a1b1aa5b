//! Whether the defence held, and what each wave and each turret did.

use super::names::Names;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_homing::{
    internal::{read_battle, turret_above, Reason},
    BeamEvent, EventKind, RocketId, Target, Turret, TurretStatus, Waves,
};
use fyrox_homing_tools::replay::words::{doing, why_not};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// A turret that has not fired is asked why once in this many ticks.
const TICKS_PER_QUESTION: u64 = 30;

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct WaveRecord {
    pub name: String,
    pub spawned: usize,
    pub killed: usize,
    pub leaked: usize,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct TurretRecord {
    pub name: String,
    /// Rockets, and pulses or lightings of a beam.
    pub shots: usize,
    /// The shots that hurt an enemy.
    pub landed: usize,
    pub damage: f64,
    pub kills: usize,
    /// How long it spent in each status.
    pub seconds: BTreeMap<&'static str, f64>,
    /// Why it never fired, if it never did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub silence: Option<String>,
}

#[derive(Default)]
struct WatchedTurret {
    node: Handle<Node>,
    record: TurretRecord,
    ticks: Vec<(TurretStatus, u64)>,
    /// How often it gave each reason for its nearest target, with the name of what was in the way.
    excuses: Vec<((Reason, String), u64)>,
}

fn count<T: PartialEq>(counts: &mut Vec<(T, u64)>, key: T) {
    match counts.iter_mut().find(|(other, _)| *other == key) {
        Some((_, count)) => *count += 1,
        None => counts.push((key, 1)),
    }
}

impl WatchedTurret {
    fn has_fired(&self) -> bool {
        self.record.shots > 0
            || self.record.damage > 0.0
            || self.ticks.iter().any(|(status, _)| *status == TurretStatus::Firing)
    }

    /// What it did with a target says most, and an enemy that was in range says more than one that was not.
    fn silence(&self) -> String {
        let is_own =
            |status| !matches!(status, TurretStatus::NoTarget | TurretStatus::NoLineOfSight);
        if let Some((status, _)) =
            self.ticks.iter().filter(|(status, _)| is_own(*status)).max_by_key(|(_, ticks)| *ticks)
        {
            return format!("it {}", doing(*status, "its target"));
        }
        let weight = |((reason, _), times): &&((Reason, String), u64)| {
            (*reason != Reason::Refused(TurretStatus::OutOfRange), *times)
        };
        match self.excuses.iter().max_by_key(weight) {
            Some(((reason, obstacle), _)) => format!(
                "the nearest target {}",
                why_not(*reason, Some(obstacle.as_str()).filter(|it| !it.is_empty()))
            ),
            None => "no target came near it".to_owned(),
        }
    }
}

/// Counts for one scene.
#[derive(Default)]
pub struct Defence {
    pub leaked: usize,
    waves: Vec<WaveRecord>,
    /// Places in `waves`, by the script's node and the wave's number, and by enemy.
    wave_places: HashMap<(Handle<Node>, u32), usize>,
    wave_of: HashMap<Handle<Node>, usize>,
    turrets: Vec<WatchedTurret>,
    /// Places in `turrets`, by the node of a turret or of a weapon.
    turret_places: HashMap<Handle<Node>, usize>,
    teams: HashMap<Handle<Node>, u32>,
    /// The shot that each rocket is or came from, and each beam's last shot.
    shot_of_rocket: HashMap<RocketId, usize>,
    shot_of_beam: HashMap<Handle<Node>, usize>,
    has_landed: Vec<bool>,
    ticks: u64,
}

impl Defence {
    pub fn watch(&mut self, graph: &Graph, handle: Handle<Node>, names: &mut Names) {
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        if let Some(target) = node.try_get_script::<Target>() {
            self.teams.insert(handle, *target.team);
        }
        if node.has_script::<Turret>() && !self.turret_places.contains_key(&handle) {
            self.turret_places.insert(handle, self.turrets.len());
            let record = TurretRecord { name: names.of(handle), ..TurretRecord::default() };
            self.turrets.push(WatchedTurret { node: handle, record, ..WatchedTurret::default() });
        }
    }

    fn turret_of(&mut self, graph: &Graph, weapon: Handle<Node>) -> Option<&mut TurretRecord> {
        let place = match self.turret_places.get(&weapon) {
            Some(place) => *place,
            None => *self.turret_places.get(&turret_above(graph, weapon)?)?,
        };
        self.turret_places.insert(weapon, place);
        Some(&mut self.turrets[place].record)
    }

    fn new_shot(&mut self, graph: &Graph, weapon: Handle<Node>) -> Option<usize> {
        self.turret_of(graph, weapon)?.shots += 1;
        self.has_landed.push(false);
        Some(self.has_landed.len() - 1)
    }

    pub fn hear(&mut self, graph: &Graph, event: &EventKind) -> Option<()> {
        match *event {
            EventKind::WaveStarted { waves, wave, .. } => {
                let nodes = Waves::waves(graph, waves);
                let node = nodes.get((wave as usize).checked_rem(nodes.len())?)?;
                self.wave_places.insert((waves, wave), self.waves.len());
                self.waves
                    .push(WaveRecord { name: graph[*node].name_owned(), ..WaveRecord::default() });
            }
            EventKind::Spawned { enemy, waves, wave, .. } => {
                let place = *self.wave_places.get(&(waves, wave))?;
                self.wave_of.insert(enemy, place);
                self.waves[place].spawned += 1;
            }
            EventKind::Leaked { enemy, .. } => {
                self.leaked += 1;
                self.waves[self.wave_of.remove(&enemy)?].leaked += 1;
            }
            EventKind::Launched(launch) => {
                let shot = match launch.carrier_id {
                    Some(carrier) => *self.shot_of_rocket.get(&carrier)?,
                    None => self.new_shot(graph, launch.launcher)?,
                };
                self.shot_of_rocket.insert(launch.rocket_id, shot);
            }
            EventKind::Beam { beam, event: BeamEvent::Started, .. } => {
                let shot = self.new_shot(graph, beam)?;
                self.shot_of_beam.insert(beam, shot);
            }
            EventKind::Damaged(damage)
                if damage.amount > 0.0 && self.teams.get(&damage.victim) != Some(&damage.team) =>
            {
                let shot = self
                    .shot_of_rocket
                    .get(&damage.rocket_id)
                    .or(self.shot_of_beam.get(&damage.launcher));
                let is_new =
                    shot.is_some_and(|shot| !std::mem::replace(&mut self.has_landed[*shot], true));
                let turret = self.turret_of(
                    graph,
                    if damage.launcher.is_some() { damage.launcher } else { damage.shooter },
                )?;
                turret.landed += usize::from(is_new);
                turret.damage += f64::from(damage.amount);
            }
            EventKind::Killed(died) => {
                if let Some(place) = self.wave_of.remove(&died.victim) {
                    self.waves[place].killed += 1;
                }
                (self.teams.get(&died.victim) != Some(&died.blow.team)).then_some(())?;
                let weapon = if died.blow.launcher.is_some() {
                    died.blow.launcher
                } else {
                    died.blow.shooter
                };
                self.turret_of(graph, weapon)?.kills += 1;
            }
            _ => {}
        }
        Some(())
    }

    /// Notes what each turret did in the tick that has just run.
    pub fn end_tick(&mut self, graph: &Graph) {
        for watched in &mut self.turrets {
            let node =
                graph.try_get_node(watched.node).ok().filter(|node| node.is_globally_enabled());
            let Some(turret) = node.and_then(|node| node.try_get_script::<Turret>()) else {
                continue;
            };
            count(&mut watched.ticks, turret.status());
            if self.ticks.is_multiple_of(TICKS_PER_QUESTION) && !watched.has_fired() {
                let verdicts = read_battle(graph, |battle| battle.verdicts(graph, watched.node));
                if let Some(nearest) = verdicts.unwrap_or_default().first() {
                    let body = graph
                        .try_get_node(nearest.obstacle)
                        .map(|collider| graph[collider.parent()].name_owned());
                    count(&mut watched.excuses, (nearest.reason, body.unwrap_or_default()));
                }
            }
        }
        self.ticks += 1;
    }

    pub fn finish(self, tick_rate: f64) -> (Vec<WaveRecord>, Vec<TurretRecord>) {
        let record = |watched: WatchedTurret| TurretRecord {
            seconds: watched
                .ticks
                .iter()
                .map(|(status, ticks)| (status.into(), *ticks as f64 / tick_rate))
                .collect(),
            silence: match (watched.has_fired(), watched.ticks.is_empty()) {
                (true, _) => None,
                (false, true) => Some("it was not enabled".to_owned()),
                (false, false) => Some(watched.silence()),
            },
            ..watched.record
        };
        (self.waves, self.turrets.into_iter().map(record).collect())
    }
}
