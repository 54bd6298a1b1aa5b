//! The rockets in flight, and what each target has coming.

use super::{actor::Actor, timeline::DamageTimeline};
use crate::{
    api::messages::{Damage, Threat},
    settings::name::Name,
    sim::{
        battlefield::{actor::Regrowth, uptake::Uptake},
        health::ROUNDING_MARGIN,
        node_map::{is_batched, NodeHandle, NodeMap},
    },
};
use fyrox::{core::visitor::prelude::*, fxhash::FxHashMap};

/// Each kind has its own cap on rockets in flight.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum RocketKind {
    #[default]
    OnNode,
    Batched,
}

impl RocketKind {
    #[inline]
    fn of(rocket: NodeHandle) -> Self {
        if is_batched(rocket) {
            Self::Batched
        } else {
            Self::OnNode
        }
    }
}

/// The most rockets of each kind that launchers and clusters keep in flight in one scene.
#[derive(Debug, Clone, Copy)]
pub struct RocketCaps {
    pub on_nodes: usize,
    pub batched: usize,
}

impl Default for RocketCaps {
    fn default() -> Self {
        Self { on_nodes: 12_000, batched: 250_000 }
    }
}

/// What one shot expects to do to its target.
#[derive(Debug, Default, Clone, Copy, Visit)]
#[visit(optional)]
pub struct ExpectedDamage {
    /// None for a rocket that has no target or can no longer reach it.
    pub target: NodeHandle,
    pub team: u32,
    /// What it is sure to deal, after hit boxes, shields and armour.
    pub damage: f32,
    pub time_to_impact: f32,
}

/// What a shot that is sure to land does around its target.
#[derive(Debug, Default, Clone, Copy)]
pub struct ExpectedBlast {
    pub target: NodeHandle,
    pub team: u32,
    pub time_to_impact: f32,
    pub radius: f32,
    /// At its centre, before hit boxes and armour.
    pub damage: f32,
    pub damage_type: Name,
}

/// The blasts on one target that are counted against its neighbours, which are the earliest.
const MAX_BLASTS: usize = 4;

#[derive(Debug, Default, Clone)]
struct RocketEntry {
    expected: ExpectedDamage,
    has_reported: bool,
}

/// Each flying rocket's last report.
#[derive(Debug, Default, Clone)]
pub struct Reports(NodeMap<RocketEntry>);

impl Reports {
    /// Records a report, which counts from the next step. Returns the rocket's last one, if it has made any.
    #[inline]
    pub fn record(
        &mut self,
        rocket: NodeHandle,
        expected: ExpectedDamage,
    ) -> Option<ExpectedDamage> {
        let entry = RocketEntry { expected, has_reported: true };
        match self.0.get_mut(rocket) {
            Some(last) => Some(std::mem::replace(last, entry).expected),
            None => {
                self.0.entry(rocket, || entry);
                None
            }
        }
    }
}

/// What one team has sent at one target.
#[derive(Debug, Default, Clone, Copy)]
// What every rocket adds to comes first, in one cache line.
#[repr(C)]
pub struct TeamFire {
    team: u32,
    pub rockets: u32,
    /// This has 64 bits, so that the order in which it is added up changes nothing.
    total_time_to_impact: f64,
    damage: DamageTimeline,
}

impl TeamFire {
    pub fn mean_time_to_impact(&self) -> f32 {
        self.total_time_to_impact as f32 / self.rockets.max(1) as f32
    }
}

#[derive(Debug, Default, Clone)]
struct TargetEntry {
    by_team: Vec<TeamFire>,
    blasts: Vec<ExpectedBlast>,
    first_impact: Option<f32>,
    is_aimed_at: bool,
    /// The danger at the start of the tick. None is no danger.
    threat: Option<Threat>,
    /// The last threat that the target was told of, unless that was `Over`.
    announced: Option<Threat>,
    /// The game has been loaded since, so the target's scripts have yet to hear of that.
    is_to_be_retold: bool,
}

impl TargetEntry {
    #[inline]
    fn team_mut(&mut self, team: u32) -> &mut TeamFire {
        let index = self.by_team.iter().position(|fire| fire.team == team).unwrap_or_else(|| {
            // Most targets are attacked by one team, and a list would make room for four.
            self.by_team.reserve_exact(1);
            self.by_team.push(TeamFire { team, ..TeamFire::default() });
            self.by_team.len() - 1
        });
        &mut self.by_team[index]
    }

    #[inline(always)]
    fn add(&mut self, expected: &ExpectedDamage) {
        let fire = self.team_mut(expected.team);
        fire.rockets += 1;
        fire.damage.add(expected.damage, expected.time_to_impact);
        fire.total_time_to_impact += f64::from(expected.time_to_impact);
        let first = self.first_impact.get_or_insert(expected.time_to_impact);
        *first = first.min(expected.time_to_impact);
    }

    fn subtract(&mut self, expected: &ExpectedDamage) {
        let fire = self.team_mut(expected.team);
        fire.rockets = fire.rockets.saturating_sub(1);
        fire.damage.add(-expected.damage, expected.time_to_impact);
        fire.total_time_to_impact -= f64::from(expected.time_to_impact);
    }
}

pub struct ThreatChange {
    pub target: NodeHandle,
    pub threat: Threat,
    /// False if the target is only being told again, after loading.
    pub is_news: bool,
}

/// A warning that a target has been given, as a saved game holds it.
#[derive(Debug, Default, Clone, Visit)]
#[visit(optional)]
pub struct SavedWarning {
    target: NodeHandle,
    is_aimed_at: bool,
}

/// The totals are added up afresh at the end of each step, from the rockets that reported in it. So
/// a rocket that is removed or disabled stops counting by itself, and one that hits keeps counting
/// until its victim's health shows the damage. A batched rocket counts as flying until it is retired, and
/// need not report while it has no target.
#[derive(Debug, Default, Clone)]
pub struct IncomingFire {
    pub reports: Reports,
    /// A dead target stays here until it has been told, while another node may have its slot.
    targets: FxHashMap<NodeHandle, TargetEntry>,
    /// By [`RocketKind`].
    flying: [usize; 2],
    pub caps: RocketCaps,
    /// The shots of a game's own weapons that are on their way.
    pub promises: Vec<ExpectedDamage>,
    /// The greatest radius of the blasts that are sure to land.
    pub widest_blast: f32,
    /// The blasts that have been reported in this step, which count from the next.
    pub reported_blasts: Vec<ExpectedBlast>,
    pub uptake: Uptake,
}

impl IncomingFire {
    pub fn rockets_in_flight(&self) -> usize {
        self.flying.iter().sum()
    }

    /// How many more rockets of a kind their cap allows.
    #[inline]
    pub fn room_for(&self, kind: RocketKind) -> usize {
        let cap = match kind {
            RocketKind::OnNode => self.caps.on_nodes,
            RocketKind::Batched => self.caps.batched,
        };
        cap.saturating_sub(self.flying[kind as usize])
    }

    /// Whether no rocket is flying, no turret is aiming, and every warning has been ended.
    pub fn is_idle(&self) -> bool {
        self.reports.0.is_empty() && self.targets.is_empty() && self.promises.is_empty()
    }

    #[inline]
    pub fn expected_of(&self, rocket: NodeHandle) -> Option<&ExpectedDamage> {
        self.reports.0.get(rocket).map(|entry| &entry.expected)
    }

    /// The rockets that expect to reach a target, each with its last report.
    pub fn rockets_chasing(
        &self,
        target: NodeHandle,
    ) -> impl Iterator<Item = (NodeHandle, &ExpectedDamage)> {
        // Most targets have nothing coming, and asking about those must not walk a swarm.
        let rockets = self.targets.contains_key(&target).then(|| self.reports.0.iter());
        let reports =
            rockets.into_iter().flatten().map(|(rocket, entry)| (rocket, &entry.expected));
        reports.filter(move |(_, expected)| expected.target == target)
    }

    #[inline]
    pub fn sent_by(&self, team: u32, target: NodeHandle) -> Option<&TeamFire> {
        self.targets.get(&target)?.by_team.iter().find(|fire| fire.team == team)
    }

    /// How many of a team's rockets are chasing a target.
    #[inline]
    pub fn chasers(&self, team: u32, target: NodeHandle) -> u32 {
        self.sent_by(team, target).map_or(0, |fire| fire.rockets)
    }

    pub fn blasts_on(&self, target: NodeHandle) -> &[ExpectedBlast] {
        self.targets.get(&target).map_or(&[], |entry| &entry.blasts)
    }

    /// Seconds until the first rocket arrives, counting those launched in this tick.
    pub fn time_to_impact(&self, target: NodeHandle) -> Option<f32> {
        self.targets.get(&target)?.first_impact
    }

    /// Seconds until the first rocket arrives, as the target knew at the start of the tick.
    pub fn warning_time(&self, target: NodeHandle) -> Option<f32> {
        match self.targets.get(&target)?.threat? {
            Threat::Inbound { time_to_impact } => Some(time_to_impact),
            Threat::Locking | Threat::Over => None,
        }
    }

    /// The health that a target will have left once a team's shots at it have landed.
    #[inline]
    pub fn health_left(&self, target: &Actor, team: u32) -> Option<f32> {
        self.health_left_after(target, team, f32::INFINITY)
    }

    /// The same for the shots that land within some seconds. Those that come after the target has left
    /// never count.
    #[inline]
    pub fn health_left_after(&self, target: &Actor, team: u32, seconds: f32) -> Option<f32> {
        let health = target.info.health? * (1.0 - ROUNDING_MARGIN);
        let Some(TeamFire { damage, .. }) = self.sent_by(team, target.node) else {
            return Some(health);
        };
        let seconds = seconds.min(target.seconds_to_exit());
        let Regrowth { per_second, missing } = target.info.regrowth;
        let mut healing = 0.0;
        if per_second > 0.0 {
            let [first, last] = damage.span().map(|time| time.min(seconds));
            healing = missing.min(per_second * first) + per_second * (last - first);
        }
        Some(health + healing - damage.within(seconds) * self.uptake.share_of(target))
    }

    /// Whether a team's rockets in flight will kill a target.
    #[inline]
    pub fn will_kill(&self, target: &Actor, team: u32) -> bool {
        self.health_left(target, team).is_some_and(|left| left <= 0.0)
    }

    /// How many more rockets a target's Max Chasers allows.
    #[inline]
    pub fn chasers_allowed(&self, target: &Actor) -> u32 {
        let Some(max) = target.target().max_chasers else {
            return u32::MAX;
        };
        let by_team = self.targets.get(&target.node).into_iter().flat_map(|entry| &entry.by_team);
        max.saturating_sub(by_team.map(|fire| fire.rockets).sum())
    }

    /// Records a flying rocket's report, which counts from the next tick. Returns its last report.
    #[inline]
    pub fn report(&mut self, rocket: NodeHandle, expected: ExpectedDamage) -> ExpectedDamage {
        self.reports.record(rocket, expected).unwrap_or_else(|| {
            self.flying[RocketKind::of(rocket) as usize] += 1;
            ExpectedDamage::default()
        })
    }

    /// Records a report that counts at once, so that the next shot or search allows for it.
    pub fn report_now(&mut self, rocket: NodeHandle, expected: ExpectedDamage) {
        let before = self.report(rocket, expected);
        self.move_totals(&before, &expected);
    }

    /// Gives a flying rocket's share of the totals to the target that a search has just found.
    pub(super) fn reassign(&mut self, rocket: NodeHandle, expected: ExpectedDamage) {
        if let Some(entry) = self.reports.0.get_mut(rocket) {
            let before = std::mem::replace(&mut entry.expected, expected);
            self.move_totals(&before, &expected);
        }
    }

    fn move_totals(&mut self, before: &ExpectedDamage, after: &ExpectedDamage) {
        if before.target == after.target {
            return;
        }
        if let Some(entry) = self.targets.get_mut(&before.target) {
            entry.subtract(before);
        }
        if after.target.is_some() {
            self.targets.entry(after.target).or_default().add(after);
        }
    }

    /// Forgets every rocket and every target.
    pub fn clear(&mut self) {
        self.reports.0.retain(|_, _| false);
        self.targets.clear();
        self.promises.clear();
        self.reported_blasts.clear();
        self.flying = [0; 2];
    }

    /// Records that a rocket has ended.
    pub fn retire(&mut self, rocket: NodeHandle) {
        if self.reports.0.remove(rocket).is_some() {
            let flying = &mut self.flying[RocketKind::of(rocket) as usize];
            *flying = flying.saturating_sub(1);
        }
    }

    /// Counts damage that has been dealt in this tick, which its victim's health does not show yet.
    pub fn count_damage(&mut self, damage: &Damage) {
        let fire = self.targets.entry(damage.victim).or_default().team_mut(damage.team);
        fire.damage.add(damage.amount, 0.0);
    }

    /// Counts a blast against its target's neighbours, until the end of the step.
    pub fn count_blast(&mut self, blast: ExpectedBlast) {
        self.widest_blast = self.widest_blast.max(blast.radius);
        let blasts = &mut self.targets.entry(blast.target).or_default().blasts;
        let place = blasts.partition_point(|other| other.time_to_impact <= blast.time_to_impact);
        if place < MAX_BLASTS {
            blasts.truncate(MAX_BLASTS - 1);
            blasts.insert(place, blast);
        }
    }

    /// Counts a shot that is no rocket against overkill, until it is due.
    pub fn promise(&mut self, expected: ExpectedDamage) {
        let fire = self.targets.entry(expected.target).or_default().team_mut(expected.team);
        fire.damage.add(expected.damage, expected.time_to_impact);
        self.promises.push(expected);
    }

    /// Records that a turret or a lock-on has chosen a target.
    pub fn aim_at(&mut self, target: NodeHandle) {
        self.targets.entry(target).or_default().is_aimed_at = true;
    }

    /// `dt` is the length of the step that has ended.
    pub(super) fn tally(&mut self, dt: f32) {
        for entry in self.targets.values_mut() {
            entry.by_team.clear();
            entry.blasts.clear();
            entry.first_impact = None;
        }
        self.widest_blast = 0.0;
        self.flying = [0; 2];
        self.reports.0.retain(|handle, rocket| {
            let has_reported = std::mem::take(&mut rocket.has_reported);
            if !has_reported && !is_batched(handle) {
                return false;
            }
            self.flying[RocketKind::of(handle) as usize] += 1;
            let target = rocket.expected.target;
            if !has_reported {
                rocket.expected.target = NodeHandle::NONE;
            } else if target.is_some() {
                match self.targets.get_mut(&target) {
                    Some(entry) => entry.add(&rocket.expected),
                    None => self.targets.entry(target).or_default().add(&rocket.expected),
                }
            }
            true
        });

        let mut blasts = std::mem::take(&mut self.reported_blasts);
        for blast in blasts.drain(..) {
            self.count_blast(blast);
        }
        self.reported_blasts = blasts;
        self.promises.retain_mut(|promise| {
            promise.time_to_impact -= dt;
            promise.time_to_impact >= 0.0
        });
        for promise in &self.promises {
            let fire = self.targets.entry(promise.target).or_default().team_mut(promise.team);
            fire.damage.add(promise.damage, promise.time_to_impact);
        }

        self.targets.retain(|_, entry| {
            let locking = std::mem::take(&mut entry.is_aimed_at).then_some(Threat::Locking);
            let inbound =
                entry.first_impact.map(|time_to_impact| Threat::Inbound { time_to_impact });
            entry.threat = inbound.or(locking);
            entry.threat.is_some() || entry.announced.is_some() || !entry.by_team.is_empty()
        });
    }

    /// The targets that are to be told of their danger, in no particular order.
    pub fn take_threat_changes(&mut self) -> Vec<ThreatChange> {
        let variant = |threat: Option<Threat>| threat.as_ref().map(std::mem::discriminant);
        let mut changes = Vec::new();
        for (&target, entry) in self.targets.iter_mut() {
            let is_news = variant(entry.threat) != variant(entry.announced);
            if std::mem::take(&mut entry.is_to_be_retold) || is_news {
                entry.announced = entry.threat;
                let threat = entry.threat.unwrap_or(Threat::Over);
                changes.push(ThreatChange { target, threat, is_news });
            }
        }
        changes
    }

    pub fn warnings(&self) -> impl Iterator<Item = SavedWarning> + '_ {
        let warned = self.targets.iter().filter(|(_, entry)| entry.announced.is_some());
        warned.map(|(&target, entry)| SavedWarning {
            target,
            is_aimed_at: entry.announced == Some(Threat::Locking),
        })
    }

    /// Makes a target of a saved game hear of its danger again, or hear that the danger is over.
    pub fn restore_warning(&mut self, warning: &SavedWarning) {
        let inbound = Threat::Inbound { time_to_impact: 0.0 };
        let entry = self.targets.entry(warning.target).or_default();
        entry.announced = Some(if warning.is_aimed_at { Threat::Locking } else { inbound });
        entry.is_aimed_at = warning.is_aimed_at;
        entry.is_to_be_retold = true;
    }
}
