//! Space shooter. A 2D camera shows +X on the left, so the ship flies towards -X.

use super::{prelude::*, spawner::Waves, walker::Walker};
use fyrox::core::algebra::Vector2;
use fyrox_homing::{Damage, EventKind, EventReader, Launcher, Target};

const POWER_UP_TAG: &str = "PowerUp";
const INVULNERABLE_SECONDS: f32 = 2.0;
const COLLISION_RADIUS: f32 = 1.05;

/// Flies the ship and keeps the score. Put it on the ship.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f707")]
#[visit(optional)]
pub struct Shooter {
    /// How fast the ship moves.
    pub speed: f32,
    /// How far the ship can go from the middle.
    pub bounds: Vector2<f32>,
    /// The Launcher that Fire works without a power-up.
    pub gun: Handle<Node>,
    /// The Launcher that Fire works with one.
    pub missiles: Handle<Node>,
    /// The node with the Waves script.
    pub waves: Handle<Node>,
    /// Seconds that a power-up lasts. Power-ups are nodes tagged "PowerUp".
    pub power_seconds: f32,
    /// Seconds until the ship fires one free salvo of missiles, to show what a power-up gives.
    pub opening_salvo: Option<f32>,
    /// How many collisions end the game.
    pub lives: u32,
    /// A prefab shown when the ship is hit.
    pub crash: Option<ModelResource>,
    #[reflect(hidden)]
    pub score: u32,
    /// Seconds of power-up left.
    #[reflect(hidden)]
    pub power: f32,
    /// Seconds of invulnerability left.
    #[reflect(hidden)]
    pub safe: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub reader: EventReader,
}

impl Shooter {
    fn handle_collision(&mut self, ctx: &mut ScriptContext, at: Vector3<f32>) {
        let is_near = |node: &Node| (node.global_position() - at).xy().norm() < COLLISION_RADIUS;
        let touched =
            ctx.scene.graph.pair_iter().find(|(_, it)| it.has_script::<Walker>() && is_near(it));
        let Some((handle, node)) = touched else {
            return;
        };
        if node.tag() == POWER_UP_TAG {
            self.power = self.power_seconds;
            ctx.scene.graph.remove_node(handle);
        } else if self.safe <= 0.0 {
            self.lives -= 1;
            self.safe = INVULNERABLE_SECONDS;
            if node.has_script::<Target>() {
                ctx.message_sender.send_to_target(handle, Damage::new(f32::MAX));
            }
            if let Some(crash) = self.crash.as_ref().filter(|it| it.is_ok()) {
                crash.instantiate_at(ctx.scene, at, UnitQuaternion::identity());
            }
        }
    }
}

impl ScriptTrait for Shooter {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = take_controls(ctx);
        let events = new_events(ctx, &mut self.reader);
        self.power = (self.power - ctx.dt).max(0.0);
        self.safe = (self.safe - ctx.dt).max(0.0);

        let is_alive = self.lives > 0;
        let ship = &mut ctx.scene.graph[ctx.handle];
        ship.set_visibility(is_alive && (self.safe * 6.0).fract() < 0.5);
        if is_alive {
            let kills = events.iter().filter(|event| matches!(event.kind, EventKind::Killed(_)));
            self.score += 100 * kills.count() as u32;

            let step = Vector2::new(-controls.steer.x, controls.steer.y).cap_magnitude(1.0)
                * (self.speed * ctx.dt);
            let at = **ship.local_transform().position();
            let at = (at.xy() + step).inf(&self.bounds).sup(&-self.bounds).push(at.z);
            ship.set_position(at);
            self.handle_collision(ctx, at);
        }
        let graph = &mut ctx.scene.graph;
        for (node, is_chosen) in [(self.gun, self.power <= 0.0), (self.missiles, self.power > 0.0)]
        {
            if let Some(launcher) = script_of::<Launcher>(graph, node) {
                launcher.set_trigger(is_alive && is_chosen && controls.is_firing);
            }
        }
        self.opening_salvo = self.opening_salvo.map(|seconds| seconds - ctx.dt);
        if self.opening_salvo.take_if(|seconds| *seconds <= 0.0).is_some() {
            if let Some(launcher) = script_of::<Launcher>(graph, self.missiles) {
                launcher.fire();
            }
        }

        let wave = script_of::<Waves>(graph, self.waves).map_or(0, |waves| waves.cleared) + 1;
        let Self { score, lives, power, .. } = *self;
        let weapon =
            if power > 0.0 { format!("Homing missiles {power:.0} s") } else { "Cannon".into() };
        let hud = Hud {
            status: format!("Score {score}    Lives {lives}    Wave {wave}\n{weapon}"),
            help:
                "Arrows or WASD to fly, Space to fire. Collect the green ring for homing missiles."
                    .into(),
            banner: if is_alive {
                String::new()
            } else {
                format!("Game over: {score}\nPress R to restart")
            },
            ..Hud::default()
        };
        show_hud(ctx, hud);
        Ok(())
    }
}
