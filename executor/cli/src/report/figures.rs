//! A report's figures by name: their spread over seeds, and what an edit has changed.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Figure {
    pub name: String,
    pub min: f64,
    pub mean: f64,
    pub max: f64,
}

/// The figures of one run, or of several seeds.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// How many seeds were run.
    pub runs: usize,
    /// In how many of them nothing leaked.
    pub held: usize,
    /// The totals, and then each wave's and each turret's.
    pub figures: Vec<Figure>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[allow(missing_docs)]
pub struct Change {
    pub name: String,
    /// None for a wave or a turret that only the other report has.
    pub before: Option<f64>,
    pub after: Option<f64>,
}

/// The name of the figure that says whether a defence is worse.
const LEAKED: &str = "leaked";

impl Spread {
    /// Reads a report's JSON, which may be an earlier release's.
    pub fn of_report(report: &serde_json::Value) -> Self {
        if let Ok(spread) = Self::deserialize(&report["spread"]) {
            return spread;
        }
        let mut figures = Vec::new();
        let mut add = |owner: &str, record: &serde_json::Value, keys: &[&str]| {
            let values = keys
                .iter()
                .filter_map(|key| Some((format!("{owner}{key}"), record[key].as_f64()?)));
            figures.extend(values.map(|(name, value)| Figure {
                name,
                min: value,
                mean: value,
                max: value,
            }));
        };
        add("", &report["summary"], &[LEAKED, "kills", "launched"]);
        let list = |key: &str| report[key].as_array().into_iter().flatten();
        for (number, wave) in (1..).zip(list("waves")) {
            add(&format!("wave {number} "), wave, &[LEAKED]);
        }
        for turret in list("turrets") {
            add(&format!("{} ", turret["name"]), turret, &["shots", "damage", "kills"]);
        }
        Self { runs: 1, held: usize::from(report["summary"][LEAKED] == 0), figures }
    }

    fn find(&self, name: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    /// Takes in more runs. A figure that a run lacks, as for a wave that it never got to, is 0 in that run.
    pub fn add(&mut self, other: &Self) {
        let nothing = |name: &str| Figure { name: name.to_owned(), min: 0.0, mean: 0.0, max: 0.0 };
        if self.runs == 0 {
            return self.clone_from(other);
        }
        let new: Vec<_> = other
            .figures
            .iter()
            .filter(|it| self.find(&it.name).is_none())
            .map(|it| nothing(&it.name))
            .collect();
        self.figures.extend(new);
        self.runs += other.runs;
        self.held += other.held;
        for figure in &mut self.figures {
            let more = other.find(&figure.name).cloned().unwrap_or_else(|| nothing(""));
            (figure.min, figure.max) = (figure.min.min(more.min), figure.max.max(more.max));
            figure.mean += (more.mean - figure.mean) * other.runs as f64 / self.runs as f64;
        }
    }

    /// The figures whose means differ from those of `before`.
    pub fn changes_from(&self, before: &Self) -> Vec<Change> {
        let gone = before.figures.iter().filter(|figure| self.find(&figure.name).is_none());
        let change = |figure: &Figure| {
            let [before, after] = [before, self]
                .map(|spread| Some((100.0 * spread.find(&figure.name)?.mean).round() / 100.0));
            (before != after).then(|| Change { name: figure.name.clone(), before, after })
        };
        self.figures.iter().chain(gone).filter_map(change).collect()
    }
}

impl Change {
    /// Whether it says that more enemies got through.
    pub fn is_more_leaks(&self) -> bool {
        self.name == LEAKED && self.before.is_some() && self.after > self.before
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, after] =
            [self.before, self.after].map(|it| it.map_or("none".to_owned(), |it| it.to_string()));
        write!(f, "{}: {before} before, {after} now", self.name)
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width =
            self.figures.iter().map(|figure| figure.name.chars().count()).max().unwrap_or(0);
        writeln!(f, "  {:width$}{:>10}{:>10}{:>10}", "", "least", "mean", "most")?;
        for Figure { name, min, mean, max } in &self.figures {
            writeln!(f, "  {name:width$}{min:>10.0}{mean:>10.1}{max:>10.0}")?;
        }
        Ok(())
    }
}
