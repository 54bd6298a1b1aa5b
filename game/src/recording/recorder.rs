//! Makes a recording of a running battle.
#![allow(missing_docs)]

use super::{file::RecordingWriter, format::*};
use crate::{
    api::{
        events::{Event, EventKind},
        messages::Ending,
    },
    host::battle::{Role, SceneBattle},
    scene::pose::world_position,
    scripts::turret::fields::Turret,
    sim::{
        battlefield::actor::TargetKind,
        geometry::{is_finite, Vec3},
        node_map::{NodeHandle, NodeMap},
        turret::state::TurretStatus,
    },
};
use fyrox::{fxhash::FxHashMap, graph::SceneGraph, scene::graph::Graph};
use std::{path::PathBuf, sync::Arc};

const MOMENT_SECONDS: f32 = 0.1;
/// The oldest moments make way beyond this.
pub const MAX_RECORDING_BYTES: usize = 32 << 20;
/// The most of each that a moment holds.
const MAX_TARGETS: usize = 500;
const MAX_TURRETS: usize = 250;
const MAX_ROCKETS: usize = 250;
const MAX_NOTES: usize = 2000;
const MAX_NAMES: usize = 4096;
const MAX_NAME_CHARS: usize = 64;
/// A turret's verdicts are renewed once in this many moments.
pub const MOMENTS_PER_VERDICT: u32 = 5;

#[derive(Debug)]
pub struct FlightRecorder {
    pub recording: Recording,
    seconds_kept: f32,
    writer: Option<RecordingWriter>,
    time: f64,
    moments_taken: u32,
    bytes: usize,
    name_indices: FxHashMap<String, NameIndex>,
    /// The names of the targets that were last seen, which may be gone when they are next spoken of.
    last_seen: NodeMap<NameIndex>,
    /// The rockets that are recorded, each with where it was last seen.
    followed: NodeMap<Vec3>,
    /// The turrets that have fired since the last moment.
    fired: NodeMap<()>,
    notes: Vec<Note>,
}

impl FlightRecorder {
    /// Keeps the last seconds of the game's time, and if there is a file keeps that up to date.
    pub fn new(seconds_kept: f32, file: Option<PathBuf>) -> Self {
        Self {
            recording: Recording::default(),
            seconds_kept,
            writer: file.map(RecordingWriter::new),
            time: 0.0,
            moments_taken: 0,
            bytes: 0,
            name_indices: FxHashMap::default(),
            last_seen: NodeMap::default(),
            followed: NodeMap::default(),
            fired: NodeMap::default(),
            notes: Vec::new(),
        }
    }

    fn name_of(&mut self, graph: &Graph, node: NodeHandle) -> NameIndex {
        let Ok(holder) = graph.try_get_node(node) else {
            return self.last_seen.get(node).copied().unwrap_or(NameIndex::MAX);
        };
        let name = holder.name();
        let name = name.char_indices().nth(MAX_NAME_CHARS).map_or(name, |(end, _)| &name[..end]);
        if let Some(index) = self.name_indices.get(name) {
            return *index;
        }
        let names = &mut self.recording.names;
        if names.len() >= MAX_NAMES {
            return NameIndex::MAX;
        }
        let index = names.len() as NameIndex;
        names.push(name.into());
        self.name_indices.insert(names[usize::from(index)].clone(), index);
        index
    }

    fn named(&mut self, graph: &Graph, node: NodeHandle) -> Named {
        Named { id: node.into(), name: self.name_of(graph, node) }
    }

    /// A collider is known by its body's name.
    fn name_of_collider(&mut self, graph: &Graph, collider: NodeHandle) -> Option<NameIndex> {
        Some(self.name_of(graph, graph.try_get_node(collider).ok()?.parent()))
    }

    fn hear(&mut self, graph: &Graph, event: &EventKind) -> Option<Note> {
        let (subject, position, what) = match *event {
            EventKind::Launched(launch) => {
                if launch.turret.is_some() {
                    self.fired.entry(launch.turret, || ());
                }
                (self.followed.len() < MAX_ROCKETS).then_some(())?;
                self.followed.entry(launch.rocket_id.as_target(), || launch.position);
                let by = [launch.turret, launch.launcher].into_iter().find(|node| node.is_some());
                let by = by.map(|node| self.name_of(graph, node));
                (launch.rocket_id.as_target(), launch.position, Happening::Launched { by })
            }
            EventKind::Locked { rocket_id, target, is_decoy, .. } => {
                let position = *self.followed.get(rocket_id.as_target())?;
                (
                    rocket_id.as_target(),
                    position,
                    Happening::Locked { target: self.named(graph, target), is_decoy },
                )
            }
            EventKind::Pierced(contact) => {
                self.followed.get(contact.rocket_id.as_target())?;
                (
                    contact.rocket_id.as_target(),
                    contact.position,
                    Happening::Pierced(self.name_of(graph, contact.victim)),
                )
            }
            EventKind::Ended(outcome) => {
                self.followed.remove(outcome.rocket_id.as_target())?;
                let what = match outcome.ending {
                    Ending::Hit(victim) => Happening::Hit(self.name_of(graph, victim)),
                    Ending::Exploded(cause) => Happening::Exploded {
                        cause,
                        on: self.name_of_collider(graph, outcome.collider),
                    },
                    Ending::Expired => Happening::Expired,
                };
                (outcome.rocket_id.as_target(), outcome.position, what)
            }
            EventKind::Killed(died) if self.last_seen.get(died.victim).is_some() => {
                (died.victim, died.position, Happening::Killed)
            }
            EventKind::Leaked { enemy, position } => (enemy, position, Happening::Leaked),
            _ => return None,
        };
        is_finite(position).then(|| Note { subject: subject.into(), position, what })
    }

    fn see_turret(
        &mut self,
        graph: &Graph,
        battle: &SceneBattle,
        node: NodeHandle,
        is_judged: bool,
    ) -> Option<SeenTurret> {
        let holder = graph.try_get_node(node).ok().filter(|holder| holder.is_globally_enabled())?;
        let turret = holder.try_get_script::<Turret>()?;
        let passed_over = is_judged.then(|| {
            let verdicts = battle.verdicts(graph, node).into_iter().map(|verdict| PassedOver {
                target: self.named(graph, verdict.target),
                reason: verdict.reason,
                obstacle: self.name_of_collider(graph, verdict.obstacle),
                outline: verdict.outline,
            });
            verdicts.collect()
        });
        Some(SeenTurret {
            who: self.named(graph, node),
            position: Some(world_position(graph, node)).filter(|position| is_finite(*position))?,
            status: if self.fired.get(node).is_some() {
                TurretStatus::Firing
            } else {
                turret.status()
            },
            target: turret.target().map(|target| self.named(graph, target)),
            is_ordered: turret.state.is_ordered,
            passed_over,
        })
    }

    fn take_moment(&mut self, graph: &Graph, battle: &SceneBattle) -> Moment {
        let mut moment = Moment {
            time: self.time as f32,
            notes: std::mem::take(&mut self.notes),
            ..Moment::default()
        };
        let actors = &battle.battlefield.actors;
        let targets = actors.targets().filter(|it| {
            it.is_alive() && it.kind() != TargetKind::Rocket && is_finite(it.motion.position)
        });
        self.last_seen.retain(|node, _| graph.is_valid_handle(node));
        for actor in targets.take(MAX_TARGETS) {
            let name = match self.last_seen.get(actor.node) {
                Some(name) => *name,
                None => self.name_of(graph, actor.node),
            };
            self.last_seen.entry(actor.node, || name);
            moment.targets.push(SeenTarget {
                who: Named { id: actor.node.into(), name },
                position: actor.motion.position,
            });
        }
        for (place, node) in (0..).zip(battle.roll(Role::Turret).nodes().take(MAX_TURRETS)) {
            let is_judged = self.moments_taken == 0
                || (self.moments_taken + place).is_multiple_of(MOMENTS_PER_VERDICT);
            moment.turrets.extend(self.see_turret(graph, battle, node, is_judged));
        }
        self.fired.retain(|_, _| false);
        self.followed.retain(|id, position| {
            let Some(now) = battle
                .rocket(graph, id)
                .and_then(|rocket| rocket.snapshot())
                .filter(|now| is_finite(now.position))
            else {
                return false;
            };
            *position = now.position;
            moment.rockets.push(SeenRocket {
                id: id.into(),
                position: now.position,
                target: now.target.into(),
            });
            true
        });
        moment
    }

    /// Takes in the tick that has just run, and its events. `is_last` takes a moment whether or not one is due.
    pub fn record<'a>(
        &mut self,
        graph: &Graph,
        battle: &SceneBattle,
        events: impl Iterator<Item = &'a Event>,
        is_last: bool,
    ) {
        for event in events {
            if let Some(note) =
                self.hear(graph, &event.kind).filter(|_| self.notes.len() < MAX_NOTES)
            {
                self.notes.push(note);
            }
        }
        if !battle.progress.was_stopped {
            self.time += f64::from(battle.battlefield.clock.tick_seconds());
        }
        let last = self.recording.moments.back().map(|moment| moment.time);
        if !is_last && last.is_some_and(|last| (self.time as f32) < last + 0.99 * MOMENT_SECONDS) {
            return;
        }

        let moment = self.take_moment(graph, battle);
        let (moments, now) = (&mut self.recording.moments, moment.time);
        self.moments_taken += 1;
        self.bytes += moment.size();
        moments.push_back(Arc::new(moment));
        while let Some(oldest) = moments
            .front()
            .filter(|it| it.time < now - self.seconds_kept || self.bytes > MAX_RECORDING_BYTES)
        {
            self.bytes -= oldest.size();
            moments.pop_front();
        }
        if let Some(writer) = &mut self.writer {
            writer.keep_up(&self.recording, now);
        }
    }
}

impl Drop for FlightRecorder {
    fn drop(&mut self) {
        if let Some(writer) = &mut self.writer {
            writer.finish(&self.recording);
        }
    }
}
