//! The parts of a report.

use super::{
    defence::{TurretRecord, WaveRecord},
    figures::{Change, Spread},
};
use serde::Serialize;
use std::collections::BTreeMap;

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
    /// Each wave that started, in order.
    pub waves: Vec<WaveRecord>,
    /// Some wave had yet to end when the time was up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// What each turret did.
    pub turrets: Vec<TurretRecord>,
    /// With `--runs`, the figures over all the seeds. The rest of the report is the first's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<Spread>,
    /// With `--compare`, the figures that differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Vec<Change>>,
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

impl Report {
    /// Its figures, for comparing it with other runs.
    pub fn figures(&self) -> Spread {
        let Self { summary, waves, turrets, spread, .. } = self;
        Spread::of_report(
            &serde_json::json!({ "summary": summary, "waves": waves, "turrets": turrets, "spread": spread }),
        )
    }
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
    /// The targets that got to the end of their routes alive.
    pub leaked: usize,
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
