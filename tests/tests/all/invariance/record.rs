//! The events of a battle, in a form that can be compared with another playing of it.

use super::battle::SECONDS;
use std::collections::{BTreeMap, HashMap};
use tests::*;

type Id = Handle<Node>;

/// An event as the game's log would show it, with names for its handles and its decimals taken out.
#[derive(Debug, Clone)]
pub struct Entry {
    pub time: f32,
    pub words: String,
    numbers: Vec<f32>,
}

#[derive(Default)]
pub struct Record {
    /// By the text of a handle.
    names: HashMap<String, String>,
    rockets: usize,
    pub events: Vec<Entry>,
    /// Who was hit or killed, with the times.
    pub blows: BTreeMap<String, Vec<f32>>,
    pub warnings: Vec<String>,
}

impl Record {
    /// Names the nodes that a battle starts with.
    pub fn new(w: &World) -> Self {
        let mut record = Self::default();
        record.names.insert(format!("{:?}", Id::NONE), "none".into());
        for (handle, node) in w.graph().pair_iter() {
            record
                .names
                .insert(format!("{handle:?}"), format!("{} {}", node.name(), handle.index()));
        }
        record
    }

    pub fn name_copy(&mut self, original: Id, copy: Id) {
        self.names.insert(format!("{copy:?}"), self.name(&format!("{original:?}")).to_owned());
    }

    fn name(&self, handle: &str) -> &str {
        self.names.get(handle).map_or("spawned", String::as_str)
    }

    pub fn add(&mut self, time: f32, event: &EventKind) {
        let blow = match event {
            EventKind::Launched(launch) => {
                self.rockets += 1;
                self.names
                    .insert(format!("{:?}", launch.rocket), format!("rocket {}", self.rockets));
                None
            }
            EventKind::Ended(Outcome { ending: Ending::Hit(victim), .. }) => Some(("hit", victim)),
            EventKind::Killed(died) => Some(("killed", &died.victim)),
            _ => None,
        };
        if let Some((what, victim)) = blow {
            let name = self.name(&format!("{victim:?}"));
            let name = if name.starts_with("rocket ") { "a rocket" } else { name };
            self.blows.entry(format!("{what} {name}")).or_default().push(time);
        }
        self.events.push(self.entry(time, event));
    }

    /// Works from the event's debug text, so that a new kind or field is compared too.
    fn entry(&self, time: f32, event: &EventKind) -> Entry {
        let mut text = format!("{event:?}");
        while let Some(start) = text.find("[Idx") {
            let handle = start..=start + text[start..].find(']').unwrap();
            let name = self.name(&text[handle.clone()]).to_owned();
            text.replace_range(handle, &name);
        }
        let mut entry = Entry { time, words: String::new(), numbers: Vec::new() };
        for word in text.split([' ', ',', '[', ']', '(', ')']).filter(|word| !word.is_empty()) {
            match word.parse() {
                Ok(number) if word.contains(['.', 'e']) => entry.numbers.push(number),
                _ => entry.words += &format!("{word} "),
            }
        }
        entry
    }

    pub fn blow_count(&self) -> usize {
        self.blows.values().map(Vec::len).sum()
    }
}

/// The first thing in which two playings differ.
#[derive(Debug)]
pub struct Difference {
    pub time: f32,
    pub what: String,
}

/// The same events come in the same order, within 2 ms, and with numbers that are within 0.05.
pub fn in_events(first: &Record, second: &Record) -> Option<Difference> {
    let is_same = |a: &Entry, b: &Entry| {
        a.words == b.words
            && (a.time - b.time).abs() < 2e-3
            && a.numbers.iter().zip(&b.numbers).all(|(a, b)| (a - b).abs() < 0.05 + 1e-5 * a.abs())
    };
    (0..first.events.len().max(second.events.len())).find_map(|index| {
        let pair = [first, second].map(|record| record.events.get(index));
        if matches!(pair, [Some(a), Some(b)] if is_same(a, b)) {
            return None;
        }
        let time = pair.iter().flatten().map(|entry| entry.time).fold(f32::MAX, f32::min);
        Some(Difference { time, what: format!("{:?}\nbecame {:?}", pair[0], pair[1]) })
    })
}

/// Each victim is hit and killed as often, within a tenth of a second of the same times.
pub fn in_blows(first: &Record, second: &Record) -> Option<Difference> {
    const SLACK: f32 = 0.1;
    let differences = first.blows.keys().chain(second.blows.keys()).filter_map(|blow| {
        let [before, after] = [first, second].map(|record| {
            let mut times = record.blows.get(blow).cloned().unwrap_or_default();
            times.sort_by(f32::total_cmp);
            times
        });
        let time = (0..before.len().max(after.len())).find_map(|index| {
            let [a, b] = [&before, &after].map(|times| *times.get(index).unwrap_or(&SECONDS));
            ((a - b).abs() > SLACK).then_some(a.min(b))
        })?;
        Some(Difference { time, what: format!("{blow} at {before:?}\nbecame {after:?}") })
    });
    differences.min_by(|a, b| a.time.total_cmp(&b.time))
}
