//! What a simulation reports. The names of the JSON keys are a contract.

mod names;
mod recorder;

pub use recorder::Recorder;

use serde::Serialize;
use std::{collections::BTreeMap, fmt};

/// `[t, x, y, z, forward x, y, z]`.
pub type TraceRow = [f64; 7];

/// One file's run.
#[derive(Debug, Default, Clone, PartialEq, Serialize)]
pub struct Report {
    /// The path, as the user gave it.
    pub file: String,
    /// How long the simulation ran.
    pub seconds: f64,
    /// Counts of events.
    pub summary: Summary,
    /// What happened, in order.
    pub events: Vec<EventRecord>,
    /// The warnings that targets were given.
    pub threats: Vec<ThreatRecord>,
    /// Problems with the content.
    pub warnings: Vec<String>,
    /// The unknown scripts, when they are ignored.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// A row per tick for each rocket and each turret's muzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<BTreeMap<String, Vec<TraceRow>>>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Summary {
    pub launched: usize,
    pub hits: usize,
    pub explosions: usize,
    pub expired: usize,
    pub kills: usize,
    /// Locks after a rocket's first.
    pub retargets: usize,
    pub decoyed: usize,
    pub shot_down: usize,
}

/// Something that happened at `t` seconds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct EventRecord {
    pub t: f64,
    #[serde(flatten)]
    pub data: EventData,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum EventData {
    Launch {
        rocket: String,
        position: [f64; 3],
        #[serde(skip_serializing_if = "Option::is_none")]
        turret: Option<String>,
        /// The cluster rocket that released this one.
        #[serde(skip_serializing_if = "Option::is_none")]
        carrier: Option<String>,
    },
    Lock {
        rocket: String,
        target: String,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        decoy: bool,
    },
    Hit {
        rocket: String,
        target: String,
        position: [f64; 3],
    },
    Explode {
        rocket: String,
        position: [f64; 3],
        cause: &'static str,
    },
    Expire {
        rocket: String,
        position: [f64; 3],
    },
    Damage {
        rocket: String,
        target: String,
        amount: f64,
    },
    Kill {
        target: String,
    },
}

/// A target was told that it is being locked, that a rocket is inbound, or that the threat is over.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct ThreatRecord {
    pub t: f64,
    pub target: String,
    pub level: &'static str,
}

/// The table for people.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Summary { launched, hits, explosions, expired, kills, retargets, decoyed, shot_down } =
            self.summary;
        writeln!(f, "{}, {} s", self.file, self.seconds)?;
        let flying = launched.saturating_sub(hits + explosions + expired);
        let always = [
            ("launched", launched),
            ("hits", hits),
            ("explosions", explosions),
            ("expired", expired),
            ("kills", kills),
        ];
        let if_any = [
            ("retargets", retargets),
            ("decoyed", decoyed),
            ("shot down", shot_down),
            ("in flight", flying),
        ];
        for (label, count) in
            always.into_iter().chain(if_any.into_iter().filter(|(_, count)| *count > 0))
        {
            writeln!(f, "  {label:<11}{count:>8}")?;
        }
        // Beams and piercing shots do damage that no hit stands for.
        let amounts = self.events.iter().map(|event| match event.data {
            EventData::Damage { amount, .. } => amount,
            _ => 0.0,
        });
        let damage: f64 = amounts.sum();
        if damage > 0.0 {
            writeln!(f, "  {:<11}{damage:>8.0}", "damage")?;
        }
        match self.events.iter().find(|event| matches!(event.data, EventData::Hit { .. })) {
            Some(first) => writeln!(f, "  {:<11}{:>8.2} s", "first hit", first.t),
            None => Ok(()),
        }
    }
}
