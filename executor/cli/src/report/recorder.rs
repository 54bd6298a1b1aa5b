//! Turns a running scene's events and poses into a report.

use super::{
    defence::Defence,
    names::Names,
    records::{EventData, EventRecord, Report, ThreatRecord},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{event::GraphEvent, Graph},
        node::Node,
    },
};
use fyrox_homing::{
    Cause, Ending, EventKind, EventReader, HomingPlugin, RocketId, Target, Threat, Turret,
};
use fyrox_homing_tools::{inspect, Vec3};
use std::{
    collections::{BTreeMap, HashSet},
    sync::mpsc::{channel, Receiver},
};

/// Watches one scene.
pub struct Recorder {
    report: Report,
    names: Names,
    defence: Defence,
    reader: EventReader,
    changes: Receiver<GraphEvent>,
    has_locked: HashSet<RocketId>,
    rockets: Vec<RocketId>,
    turrets: Vec<Handle<Node>>,
    targets: Vec<Handle<Node>>,
    target_paths: BTreeMap<String, Vec<Vec3>>,
}

fn numbers(vector: Vec3) -> [f64; 3] {
    vector.cast().into()
}

impl Recorder {
    /// Starts watching a scene, before its first tick.
    pub fn new(graph: &mut Graph, traces: bool) -> Self {
        let (sender, changes) = channel();
        graph.event_broadcaster.subscribe(sender);
        let mut recorder = Self {
            report: Report { trace: traces.then(BTreeMap::new), ..Report::default() },
            names: Names::new(graph),
            defence: Defence::default(),
            reader: EventReader::default(),
            changes,
            has_locked: HashSet::new(),
            rockets: Vec::new(),
            turrets: Vec::new(),
            targets: Vec::new(),
            target_paths: BTreeMap::new(),
        };
        for (node, _) in graph.pair_iter() {
            recorder.track_node(graph, node);
        }
        recorder
    }

    fn track_node(&mut self, graph: &Graph, handle: Handle<Node>) {
        self.defence.watch(graph, handle, &mut self.names);
        if self.report.trace.is_none() {
            return;
        }
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        if node.has_script::<Turret>() {
            self.turrets.push(handle);
        }
        if node.has_script::<Target>() || !node.tag().is_empty() {
            self.targets.push(handle);
        }
    }

    /// Records the tick that has just run, which began at time `t`.
    pub fn record(&mut self, t: f64, graph: &Graph, plugin: &HomingPlugin) {
        while let Ok(change) = self.changes.try_recv() {
            if let GraphEvent::Added(node) = change {
                self.names.record_name(graph, node);
                self.track_node(graph, node);
            }
        }
        for event in plugin.events(&mut self.reader) {
            let t = t + f64::from(event.delay);
            self.defence.hear(graph, &event.kind);
            if let Some(data) = self.describe(t, &event.kind) {
                self.report.events.push(EventRecord { t, data });
            }
        }
        self.defence.end_tick(graph);
        let Some(trace) = &mut self.report.trace else {
            return;
        };
        self.rockets.retain(|rocket| rocket.snapshot(graph).is_some());
        for list in [&mut self.turrets, &mut self.targets] {
            list.retain(|node| graph.is_valid_handle(*node));
        }
        let rockets = self
            .rockets
            .iter()
            .map(|rocket| (rocket.as_target(), inspect::drawn_rocket(graph, *rocket)));
        let turrets =
            self.turrets.iter().map(|turret| (*turret, inspect::drawn_muzzle(graph, *turret)));
        for (node, pose) in rockets.chain(turrets) {
            let rows = trace.entry(self.names.of(node)).or_default();
            if let Some([position, forward]) = pose {
                let [x, y, z] = numbers(position);
                let [forward_x, forward_y, forward_z] = numbers(forward);
                rows.push([t, x, y, z, forward_x, forward_y, forward_z]);
            }
        }
        for target in &self.targets {
            let path = self.target_paths.entry(self.names.of(*target)).or_default();
            let position = graph[*target].global_position();
            if path.last() != Some(&position) {
                path.push(position);
            }
        }
    }

    fn describe(&mut self, t: f64, kind: &EventKind) -> Option<EventData> {
        let names = &mut self.names;
        let summary = &mut self.report.summary;
        Some(match kind {
            EventKind::Launched(launch) => {
                summary.launched += 1;
                let carrier = launch.carrier_id.unwrap_or_default().as_target();
                let [carrier, turret, launcher] = [carrier, launch.turret, launch.launcher]
                    .map(|node| node.is_some().then(|| names.of(node)));
                let rocket = match carrier.as_ref().or(turret.as_ref()).or(launcher.as_ref()) {
                    Some(source) => names.numbered(launch.rocket_id.as_target(), source),
                    None => names.of(launch.rocket_id.as_target()),
                };
                if let Some(trace) = &mut self.report.trace {
                    trace.insert(rocket.clone(), Vec::new());
                    self.rockets.push(launch.rocket_id);
                }
                EventData::Launch { rocket, position: numbers(launch.position), turret, carrier }
            }
            EventKind::Locked { rocket_id, target, is_decoy, .. } => {
                summary.retargets += usize::from(!self.has_locked.insert(*rocket_id));
                summary.decoyed += usize::from(*is_decoy);
                EventData::Lock {
                    rocket: names.of(rocket_id.as_target()),
                    target: names.of(*target),
                    decoy: *is_decoy,
                }
            }
            EventKind::Ended(outcome) => {
                self.has_locked.remove(&outcome.rocket_id);
                let rocket = names.of(outcome.rocket_id.as_target());
                let position = numbers(outcome.position);
                match outcome.ending {
                    Ending::Hit(target) => {
                        summary.hits += 1;
                        EventData::Hit { rocket, target: names.of(target), position }
                    }
                    Ending::Exploded(cause) => {
                        summary.explosions += 1;
                        summary.shot_down += usize::from(cause == Cause::ShotDown);
                        EventData::Explode { rocket, position, cause: cause.into() }
                    }
                    Ending::Expired => {
                        summary.expired += 1;
                        EventData::Expire { rocket, position }
                    }
                }
            }
            EventKind::Damaged(damage) => EventData::Damage {
                // A beam has no rocket, and is named in its place.
                rocket: names.of(Some(damage.rocket_id.as_target())
                    .filter(|rocket| rocket.is_some())
                    .unwrap_or(damage.launcher)),
                target: names.of(damage.victim),
                amount: damage.amount.into(),
            },
            EventKind::Killed(died) => {
                summary.kills += 1;
                EventData::Kill { target: names.of(died.victim) }
            }
            EventKind::Threatened { target, threat, .. } => {
                let level = match threat {
                    Threat::Locking => "locking",
                    Threat::Inbound { .. } => "inbound",
                    _ => "over",
                };
                self.report.threats.push(ThreatRecord { t, target: names.of(*target), level });
                return None;
            }
            _ => return None,
        })
    }

    /// The report, and the path of each target if traces were asked for.
    pub fn finish(mut self, tick_rate: f64) -> (Report, BTreeMap<String, Vec<Vec3>>) {
        self.report.summary.leaked = self.defence.leaked;
        (self.report.waves, self.report.turrets) = self.defence.finish(tick_rate);
        self.report.events.sort_by(|a, b| a.t.total_cmp(&b.t));
        (self.report, self.target_paths)
    }
}
