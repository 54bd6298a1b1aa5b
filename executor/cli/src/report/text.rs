//! A report in words.

use super::{
    defence::{TurretRecord, WaveRecord},
    records::{EventData, Report, Summary},
};
use std::fmt;

impl Report {
    /// Whether the defence held. None if there were no waves and nothing leaked.
    pub fn verdict(&self) -> Option<String> {
        let leaked = self.summary.leaked;
        let spawned: usize = self.waves.iter().map(|wave| wave.spawned).sum();
        let so_far = if self.unfinished { " so far, but the waves are not over" } else { "" };
        Some(match &self.spread {
            Some(spread) if self.waves.is_empty() && spread.held == spread.runs => return None,
            Some(spread) => {
                format!("The defence held in {} of {} runs{so_far}.", spread.held, spread.runs)
            }
            None if leaked > 0 && spawned >= leaked => {
                format!("The defence did not hold: {leaked} of {spawned} enemies leaked{so_far}.")
            }
            None if leaked > 0 => format!("The defence did not hold: {leaked} leaked{so_far}."),
            None if self.waves.is_empty() => return None,
            None if spawned == 0 => "The waves sent no enemies.".to_owned(),
            None => format!("The defence held: none of {spawned} enemies leaked{so_far}."),
        })
    }

    /// A line for each wave and each turret.
    pub fn lines(&self) -> Vec<String> {
        let waves = self.waves.iter().map(|WaveRecord { name, spawned, killed, leaked }| {
            format!("{name}: {spawned} spawned, {killed} killed, {leaked} leaked")
        });
        let turrets = self.turrets.iter().map(
            |TurretRecord { name, shots, landed, damage, kills, silence, .. }| match silence {
                Some(reason) => format!("{name}: never fired, because {reason}"),
                None => format!(
                    "{name}: {shots} shots, {landed} landed, {damage:.0} damage, {kills} kills"
                ),
            },
        );
        waves.chain(turrets).collect()
    }
}

/// The table for people.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Summary {
            launched,
            hits,
            explosions,
            expired,
            kills,
            retargets,
            decoyed,
            shot_down,
            ..
        } = self.summary;
        if let Some(verdict) = self.verdict() {
            writeln!(f, "{verdict}")?;
        }
        writeln!(f, "{}, {} s", self.file, self.seconds)?;
        match &self.spread {
            Some(spread) => write!(f, "{spread}")?,
            None => self.lines().iter().try_for_each(|line| writeln!(f, "  {line}"))?,
        }
        if let Some(changes) = &self.changes {
            writeln!(
                f,
                "{}",
                if changes.is_empty() { "Nothing has changed." } else { "Changed:" }
            )?;
            changes.iter().try_for_each(|change| writeln!(f, "  {change}"))?;
        }
        if self.spread.is_some() || self.changes.is_some() {
            return Ok(());
        }
        writeln!(f, "All rockets, by how they ended:")?;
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
