//! Keeps score from events. Put it on any node.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::{Ending, EventKind, EventReader, HomingPlugin};

/// Gives 10 points for a hit and 100 for a kill.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a903")]
pub struct Score {
    /// The score so far.
    pub points: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    reader: EventReader,
}

impl ScriptTrait for Score {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // A default reader would count the events that came before this script.
        self.reader = ctx.plugins.get::<HomingPlugin>().reader_from_now();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let events = ctx.plugins.get::<HomingPlugin>().events(&mut self.reader);
        for event in events.filter(|event| event.scene == ctx.scene_handle) {
            self.points += match event.kind {
                EventKind::Ended(outcome) if matches!(outcome.ending, Ending::Hit(_)) => 10,
                EventKind::Killed(_) => 100,
                _ => 0,
            };
        }
        Ok(())
    }
}
