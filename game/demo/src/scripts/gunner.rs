//! The arena's player, who can man any turret.

use super::{picking::*, prelude::*};
use crate::player_io::{Marker, Overlay};
use fyrox::core::{color::Color, math::ray::Ray};
use fyrox_homing::{targets, HomingPlugin, TargetQuery, Turret};

const INVITATION: &str =
    "Click a turret to take it over. Fireballs are hits, and dust is a shot meeting the scenery.";
const TURRET_COLOR: Color = Color::from_rgba(255, 255, 255, 190);
const LEAD_COLOR: Color = Color::opaque(90, 250, 226);
const IMPACT_COLOR: Color = Color::opaque(255, 200, 64);
const ON_TARGET_COLOR: Color = Color::opaque(255, 56, 48);
/// A pointer that passes this near to an enemy or its lead marker aims at that depth, and not at the
/// ground behind. Otherwise nothing in the air could be aimed at.
const DEPTH_RADIUS: f32 = 3.0;
const LEAD_DOTS: u32 = 5;

/// Hands the turret that is clicked to the player, and shows its sights.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f730")]
#[visit(optional)]
pub struct Gunner {
    /// A ring of radius 1, which shows how far the manned turret can shoot.
    pub reach_ring: Handle<Node>,
    #[reflect(hidden)]
    turret: Handle<Node>,
    /// The click that took the turret is still down, and must not fire it.
    #[reflect(hidden)]
    is_taking_over: bool,
}

/// An enemy, and where to aim in order to hit it.
#[derive(Clone, Copy)]
struct Lead {
    enemy: Vector3<f32>,
    point: Vector3<f32>,
}

impl Lead {
    fn is_under(&self, pointer: &Ray) -> bool {
        gap(pointer, self.enemy).min(gap(pointer, self.point)) < DEPTH_RADIUS
    }

    /// A frame on the point, with dots that lead to it from the enemy.
    fn markers(self) -> impl Iterator<Item = Marker> {
        (1..=LEAD_DOTS).map(move |dot| Marker {
            position: self.enemy.lerp(&self.point, dot as f32 / LEAD_DOTS as f32),
            size: if dot == LEAD_DOTS { 30.0 } else { 4.0 },
            color: LEAD_COLOR,
        })
    }
}

fn frame_around(turret: &Node) -> Marker {
    Marker { position: turret_middle(turret), size: SELECTION_FRAME_PIXELS, color: TURRET_COLOR }
}

impl Gunner {
    fn change_seats(&mut self, graph: &mut Graph, controls: &Controls) {
        self.is_taking_over &= controls.is_button_held && !controls.clicked;
        match script_of::<Turret>(graph, self.turret) {
            Some(turret) if controls.cancelled => {
                turret.release();
                self.turret = Handle::NONE;
            }
            None if controls.clicked => {
                self.turret =
                    controls.pointer.and_then(|ray| turret_under(graph, &ray)).unwrap_or_default();
                self.is_taking_over = true;
                if let Some(turret) = script_of::<Turret>(graph, self.turret) {
                    turret.take_control();
                }
            }
            _ => {}
        }
    }

    /// The lead on the enemy nearest the pointer. A marker counts as its enemy, so that it stays
    /// while the player follows it.
    fn lead(&self, ctx: &mut ScriptContext, pointer: &Ray) -> Option<Lead> {
        let team = *script_of::<Turret>(&mut ctx.scene.graph, self.turret)?.side.team;
        let everywhere = TargetQuery::within(position(&ctx.scene.graph, self.turret), 1000.0);
        let enemies = targets(ctx.scene, &everywhere.enemies_of(team));
        let homing = ctx.plugins.of_type_ref::<HomingPlugin>()?;
        let leads = enemies.iter().filter_map(|enemy| {
            let marker =
                homing.lead_marker(ctx.scene_handle, &ctx.scene.graph, self.turret, enemy.node)?;
            Some(Lead { enemy: enemy.position, point: marker.point })
        });
        let distance = |lead: &Lead| gap(pointer, lead.enemy).min(gap(pointer, lead.point));
        leads.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Works the manned turret, and returns the HUD's line and markers. None if no turret is manned.
    fn man(&self, ctx: &mut ScriptContext, controls: &Controls) -> Option<(String, Vec<Marker>)> {
        let lead = controls.pointer.and_then(|ray| self.lead(ctx, &ray));
        let aim = controls.pointer.and_then(|ray| match lead.filter(|it| it.is_under(&ray)) {
            Some(lead) => Some(abreast_of(&ray, lead.point)),
            None => ground_under(&ray),
        });
        let graph = &mut ctx.scene.graph;
        let turret = script_of::<Turret>(graph, self.turret)?;
        if let Some(point) = aim {
            turret.aim_at(point);
        }
        // A click can begin and end between two ticks.
        let is_pressed = (controls.clicked || controls.is_button_held) && !self.is_taking_over;
        turret.set_trigger(is_pressed || controls.is_firing);

        let mut markers = vec![frame_around(&graph[self.turret])];
        markers.extend(lead.into_iter().flat_map(Lead::markers));
        let mut title = graph[self.turret].name_owned();
        let homing = ctx.plugins.of_type_ref::<HomingPlugin>()?;
        if let Some(sight) = homing.gunsight(ctx.scene_handle, graph, self.turret) {
            let color = if sight.victim.is_some() { ON_TARGET_COLOR } else { IMPACT_COLOR };
            markers.extend([6.0, 18.0].map(|size| Marker { position: sight.impact, size, color }));
            show_ring(graph, self.reach_ring, position(graph, self.turret), sight.reach);
            title += &format!(", reach {:.0} m", sight.reach);
        }
        let help = format!(
            "{title}. Click to fire, right-click to give it back. Aim at the teal frame. The amber one is where a shot would land."
        );
        Some((help, markers))
    }
}

impl ScriptTrait for Gunner {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = take_controls(ctx);
        self.change_seats(&mut ctx.scene.graph, &controls);
        let (help, markers) = self.man(ctx, &controls).unwrap_or_else(|| {
            let graph = &mut ctx.scene.graph;
            if let Ok(ring) = graph.try_get_node_mut(self.reach_ring) {
                ring.set_visibility(false);
            }
            let hovered = controls.pointer.and_then(|ray| turret_under(graph, &ray));
            (INVITATION.into(), Vec::from_iter(hovered.map(|it| frame_around(&graph[it]))))
        });
        if let Some(player_io) = player_io(ctx) {
            player_io.hud.help = help;
            player_io.overlay = Overlay { markers, ..Overlay::default() };
        }
        Ok(())
    }
}
