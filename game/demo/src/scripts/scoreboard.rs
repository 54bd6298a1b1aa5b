//! The HUD of a scene that plays by itself.

use super::prelude::*;
use fyrox_homing::{Cause, Ending, EventKind, EventReader, HomingPlugin, RocketId};

/// Counts what happens and shows it.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f705")]
#[visit(optional)]
pub struct Scoreboard {
    /// The line shown at the bottom of the screen. Left empty, another script can write that.
    pub caption: String,
    /// Hits, explosions, kills, decoyed and shot down.
    #[reflect(hidden)]
    counts: [u32; 5],
    #[visit(skip)]
    #[reflect(hidden)]
    reader: EventReader,
    /// The rockets in flight that have been counted as fooled.
    #[visit(skip)]
    #[reflect(hidden)]
    fooled: Vec<RocketId>,
}

impl Scoreboard {
    pub fn new(caption: &str) -> Self {
        Self { caption: caption.to_owned(), ..Self::default() }
    }
}

impl ScriptTrait for Scoreboard {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let [hits, explosions, kills, decoyed, shot_down] = &mut self.counts;
        let events = new_events(ctx, &mut self.reader);
        // A rocket that is shot down is reported as killed too.
        let mut victims = Vec::new();
        let mut downed = Vec::new();
        for event in events {
            match event.kind {
                EventKind::Ended(outcome) => {
                    self.fooled.retain(|rocket| *rocket != outcome.rocket_id);
                    match outcome.ending {
                        Ending::Hit(_) => *hits += 1,
                        Ending::Exploded(Cause::ShotDown) => {
                            downed.push(outcome.rocket_id.as_target())
                        }
                        Ending::Exploded(_) => *explosions += 1,
                        Ending::Expired => {}
                    }
                }
                EventKind::Killed(death) => victims.push(death.victim),
                EventKind::Locked { rocket_id, is_decoy: true, .. }
                    if !self.fooled.contains(&rocket_id) =>
                {
                    self.fooled.push(rocket_id);
                    *decoyed += 1;
                }
                _ => {}
            }
        }
        *shot_down += downed.len() as u32;
        *kills += victims.iter().filter(|victim| !downed.contains(victim)).count() as u32;
        let flying = ctx
            .plugins
            .of_type_ref::<HomingPlugin>()
            .map_or(0, |it| it.rockets_in_flight(ctx.scene_handle));
        if let Some(player_io) = player_io(ctx) {
            let tick = player_io.tick_milliseconds;
            let mut status = format!("Rockets {flying}    Tick {tick:.1} ms\nHits {hits}    Explosions {explosions}    Kills {kills}");
            if *decoyed + *shot_down > 0 {
                status += &format!("\nFooled by flares {decoyed}    Rockets shot down {shot_down}");
            }
            player_io.hud.status = status;
            if !self.caption.is_empty() {
                player_io.hud.help.clone_from(&self.caption);
            }
        }
        Ok(())
    }
}
