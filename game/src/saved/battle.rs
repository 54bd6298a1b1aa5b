//! The Upkeep script's part of a saved game.

use super::read;
use crate::host::{
    battle::{SavedBattle, SceneBattle},
    upkeep::Upkeep,
};
use fyrox::core::visitor::prelude::*;

impl Visit for Upkeep {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if !visitor.is_reading() {
            let mut saved = self.battle.lock().to_saved();
            return saved.visit(name, visitor);
        }
        let mut saved = SavedBattle::default();
        saved.visit(name, visitor)?;
        // Formats 2 and 3 have the trackers beside the clock and the warnings.
        let mut region = visitor.enter_region(name)?;
        if region.has_region("Trackers") {
            saved.index.trackers = read("Trackers", &mut region);
        }
        *self.battle.lock() = SceneBattle::from_saved(saved);
        Ok(())
    }
}
