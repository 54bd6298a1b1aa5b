//! Tells the page what has happened in the scene on show. The page waits for it before it takes
//! its progress bar away, and the browser test reads it.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder, Scene},
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::{Ending, EventKind, EventReader, HomingPlugin, Turret};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// What has happened since the scene was opened.
#[wasm_bindgen(inspectable)]
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    /// How many scenes have been opened. The first is the one behind the menu.
    pub scenes: u32,
    pub seconds: f32,
    pub launches: u32,
    pub hits: u32,
    /// Rockets that burst on anything but a target.
    pub explosions: u32,
    pub in_flight: usize,
    /// How many turrets the player has taken over.
    pub manned: usize,
    /// The launches of those turrets.
    pub manned_launches: u32,
}

thread_local! {
    static TALLY: Cell<Tally> = Cell::default();
}

#[wasm_bindgen]
pub fn tally() -> Tally {
    TALLY.get()
}

/// Gives each new scene a `Counter`. Only a script can read another plugin's events.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct TallyPlugin {
    scene: Handle<Scene>,
}

impl Plugin for TallyPlugin {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Some((handle, scene)) = ctx.scenes.pair_iter_mut().find(|(it, _)| *it != self.scene)
        {
            self.scene = handle;
            TALLY.set(Tally { scenes: tally().scenes + 1, ..Tally::default() });
            let counter = BaseBuilder::new().with_script(Counter::default());
            PivotBuilder::new(counter).build(&mut scene.graph);
        }
        Ok(())
    }
}

#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f7b0")]
struct Counter {
    #[visit(skip)]
    #[reflect(hidden)]
    reader: EventReader,
}

impl ScriptTrait for Counter {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let homing = ctx.plugins.get::<HomingPlugin>();
        let mut tally = tally();
        tally.seconds += ctx.dt;
        tally.in_flight = homing.rockets_in_flight(ctx.scene_handle);
        let graph = &ctx.scene.graph;
        let is_manned = |node: &Node| node.try_get_script().is_some_and(Turret::is_manned);
        tally.manned = graph.linear_iter().filter(|node| is_manned(node)).count();
        for event in homing.events(&mut self.reader).filter(|it| it.scene == ctx.scene_handle) {
            match event.kind {
                EventKind::Launched(launch) => {
                    tally.launches += 1;
                    tally.manned_launches +=
                        u32::from(graph.try_get_node(launch.turret).is_ok_and(is_manned));
                }
                EventKind::Ended(outcome) => match outcome.ending {
                    Ending::Hit(_) => tally.hits += 1,
                    Ending::Exploded(_) => tally.explosions += 1,
                    Ending::Expired => {}
                },
                _ => {}
            }
        }
        TALLY.set(tally);
        Ok(())
    }
}
