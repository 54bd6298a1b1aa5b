//! Hands a turret to a player, with all that its HUD shows. Put it beside a Turret script.

use fyrox::{
    core::{algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_homing::prelude::*;

/// Your input code sets the first two fields, and your HUD draws the others.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a9f0c35-6d1e-4b78-8c42-d05e71b3a920")]
pub struct Seat {
    /// The point under the crosshair. None gives the turret back to its own rules.
    pub crosshair: Option<Vector3<f32>>,
    /// Whether the fire button is down.
    pub is_firing: bool,
    /// Where a shot would land now.
    pub impact: Option<Vector3<f32>>,
    /// Where to put the crosshair in order to hit the nearest enemy.
    pub lead: Option<Vector3<f32>>,
}

impl ScriptTrait for Seat {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(turret) = ctx.scene.graph[ctx.handle].try_get_script_mut::<Turret>() else {
            return Ok(());
        };
        let Some(crosshair) = self.crosshair else {
            turret.release();
            return Ok(());
        };
        turret.take_control();
        turret.aim_at(crosshair);
        turret.set_trigger(self.is_firing);

        let enemies = TargetQuery::within(crosshair, 20.0).enemies_of(*turret.side.team);
        let enemy = targets(ctx.scene, &enemies).first().map(|enemy| enemy.node);
        let homing = ctx.plugins.get::<HomingPlugin>();
        let (scene, graph) = (ctx.scene_handle, &ctx.scene.graph);
        self.impact = homing.gunsight(scene, graph, ctx.handle).map(|sight| sight.impact);
        let marker = enemy.and_then(|enemy| homing.lead_marker(scene, graph, ctx.handle, enemy));
        self.lead = marker.map(|marker| marker.point);
        Ok(())
    }
}
