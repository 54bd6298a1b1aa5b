//! The rockets in flight, and what each target has coming.

use super::{actors::Actor, table::Table, NodeHandle};

/// A rocket's report of what it is doing.
#[derive(Debug, Default, Clone, Copy)]
pub struct Claim {
    /// None for a rocket that has no target or can no longer reach it.
    pub target: NodeHandle,
    pub team: u32,
    pub damage: f32,
    /// Seconds to impact.
    pub eta: f32,
}

#[derive(Debug, Default)]
struct Entry {
    claim: Claim,
    has_reported: bool,
}

/// What one team has sent at one target.
#[derive(Debug, Default, Clone, Copy)]
pub struct Load {
    team: u32,
    pub chasers: u32,
    pub damage: f32,
    total_eta: f32,
}

impl Load {
    pub fn mean_eta(&self) -> f32 {
        self.total_eta / self.chasers.max(1) as f32
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    #[default]
    None,
    Locking,
    Inbound,
}

#[derive(Debug, Default)]
struct Pressure {
    loads: Vec<Load>,
    soonest: Option<f32>,
    is_aimed_at: bool,
    told: Danger,
}

impl Pressure {
    /// Adds a claim, or with a `sign` of -1 takes it back.
    fn count(&mut self, claim: &Claim, sign: i32) {
        let index = self.loads.iter().position(|it| it.team == claim.team).unwrap_or_else(|| {
            self.loads.push(Load { team: claim.team, ..Load::default() });
            self.loads.len() - 1
        });
        let load = &mut self.loads[index];
        load.chasers = load.chasers.saturating_add_signed(sign);
        load.damage += sign as f32 * claim.damage;
        load.total_eta += sign as f32 * claim.eta;
        if sign > 0 {
            self.soonest = Some(self.soonest.map_or(claim.eta, |eta| eta.min(claim.eta)));
        }
    }
}

/// Claims are added up afresh each tick, and those not renewed are dropped. So a rocket that is
/// removed or disabled frees its claim by itself, and one that hits keeps its claim until the
/// victim's health shows the damage.
#[derive(Debug, Default)]
pub struct Roster {
    rockets: Table<Entry>,
    pressures: Table<Pressure>,
    flying: usize,
}

impl Roster {
    /// Rockets in flight.
    pub fn flying(&self) -> usize {
        self.flying
    }

    #[inline]
    pub fn claim_of(&self, rocket: NodeHandle) -> Option<&Claim> {
        self.rockets.get(rocket).map(|entry| &entry.claim)
    }

    /// Where a slot's entry lies, without reading it.
    #[inline]
    pub(super) fn entry_at(&self, slot: u32) -> Option<&impl Sized> {
        self.rockets.at_slot(slot)
    }

    #[inline]
    pub fn report(&mut self, rocket: NodeHandle, claim: Claim) {
        let entry = self.rockets.entry(rocket, || {
            self.flying += 1;
            Entry::default()
        });
        entry.has_reported = true;
        let old = std::mem::replace(&mut entry.claim, claim);
        if old.target != claim.target {
            if let Some(pressure) = self.pressures.get_mut(old.target) {
                pressure.count(&old, -1);
            }
            if claim.target.is_some() {
                self.pressures.entry(claim.target, Pressure::default).count(&claim, 1);
            }
        }
    }

    pub fn retire(&mut self, rocket: NodeHandle) {
        if let Some(entry) = self.rockets.get_mut(rocket) {
            entry.has_reported = false;
            self.flying = self.flying.saturating_sub(1);
        }
    }

    /// A turret has chosen this target.
    pub fn aim_at(&mut self, target: NodeHandle) {
        self.pressures.entry(target, Pressure::default).is_aimed_at = true;
    }

    #[inline]
    pub fn load(&self, target: NodeHandle, team: u32) -> Load {
        let mut loads = self.pressures.get(target).into_iter().flat_map(|it| &it.loads);
        loads.find(|load| load.team == team).copied().unwrap_or_default()
    }

    /// Rockets of any team that are chasing a target.
    pub fn chasers(&self, target: NodeHandle) -> u32 {
        self.pressures.get(target).map_or(0, |it| it.loads.iter().map(|load| load.chasers).sum())
    }

    pub fn time_to_impact(&self, target: NodeHandle) -> Option<f32> {
        self.pressures.get(target)?.soonest
    }

    /// The health that a target will have left once a team's rockets have landed.
    #[inline]
    pub fn health_left(&self, target: &Actor, team: u32) -> Option<f32> {
        // The margin keeps three thirds from falling short of the whole.
        target
            .traits
            .health
            .map(|health| health * (1.0 - 1e-6) - self.load(target.node, team).damage)
    }

    #[inline]
    pub fn is_doomed(&self, target: &Actor, team: u32) -> bool {
        self.health_left(target, team).is_some_and(|left| left <= 0.0)
    }

    /// How many more rockets its cap on chasers allows.
    #[inline]
    pub fn room(&self, target: &Actor) -> u32 {
        let cap = target.profile().max_chasers;
        cap.map_or(u32::MAX, |cap| cap.saturating_sub(self.chasers(target.node)))
    }

    /// Starts a tick. `tell` hears of each target whose danger has changed, with its time to impact.
    pub fn tally(&mut self, mut tell: impl FnMut(NodeHandle, Danger, f32)) {
        for (_, pressure) in self.pressures.iter_mut() {
            pressure.loads.clear();
            pressure.soonest = None;
        }
        self.rockets.retain(|_, entry| {
            if let Some(pressure) = self.pressures.get_mut(entry.claim.target) {
                if entry.has_reported {
                    pressure.count(&entry.claim, 1);
                }
            }
            std::mem::take(&mut entry.has_reported)
        });
        self.flying = self.rockets.len();
        self.pressures.retain(|target, pressure| {
            let danger = match (pressure.soonest, std::mem::take(&mut pressure.is_aimed_at)) {
                (Some(_), _) => Danger::Inbound,
                (None, true) => Danger::Locking,
                (None, false) => Danger::None,
            };
            if std::mem::replace(&mut pressure.told, danger) != danger {
                tell(target, danger, pressure.soonest.unwrap_or_default());
            }
            danger != Danger::None
        });
    }

    /// Whether anything is left that would start another tick.
    pub fn is_idle(&self) -> bool {
        self.flying == 0 && self.pressures.values().all(|it| !it.is_aimed_at)
    }

    /// Ends every warning now, because no script may be left to do it on the next tick. Returns the
    /// targets to tell.
    pub fn stand_down(&mut self) -> Vec<NodeHandle> {
        let warned = self.pressures.iter_mut().filter_map(|(target, pressure)| {
            pressure.soonest = None;
            (std::mem::take(&mut pressure.told) != Danger::None).then_some(target)
        });
        warned.collect()
    }
}
