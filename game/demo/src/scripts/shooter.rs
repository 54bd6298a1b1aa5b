//! Space shooter. A 2D camera shows +X on the left, so the ship flies towards -X.

use super::{prelude::*, spawner::Waves, walker::Walker};
use fyrox::core::algebra::Vector2;
use fyrox_homing::{Damage, EventKind, EventReader, Launcher, Modifier, Target};

const POWER_UP_TAG: &str = "PowerUp";
const INVULNERABLE_SECONDS: f32 = 2.0;
const COLLISION_RADIUS: f32 = 1.05;

/// What a power-up gives the ship's gun.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f70c")]
#[visit(optional)]
pub struct Perk {
    /// The HUD shows their name, and the time that they have left.
    pub modifiers: Vec<Modifier>,
}

impl ScriptTrait for Perk {}

/// Flies the ship and keeps the score. Put it on the ship.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f707")]
#[visit(optional)]
pub struct Shooter {
    /// How fast the ship moves.
    pub speed: f32,
    /// How far the ship can go from the middle.
    pub bounds: Vector2<f32>,
    /// The Launcher that Fire works. It fires once by itself at the start, to show the perks that it
    /// starts with.
    pub gun: Handle<Node>,
    /// A node whose children have Perk scripts. Power-ups, which are nodes tagged "PowerUp", give
    /// them in turn.
    pub perks: Handle<Node>,
    /// The node with the Waves script.
    pub waves: Handle<Node>,
    /// How many collisions end the game.
    pub lives: u32,
    /// A prefab shown when the ship is hit.
    pub crash: Option<ModelResource>,
    #[reflect(hidden)]
    pub score: u32,
    /// How many power-ups the ship has collected.
    #[reflect(hidden)]
    pub collected: u32,
    /// Seconds of invulnerability left.
    #[reflect(hidden)]
    pub safe: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub reader: EventReader,
}

impl Shooter {
    fn next_perk<'a>(&self, graph: &'a Graph) -> Option<&'a Node> {
        let perks = children(graph, self.perks);
        let index = (self.collected as usize).checked_rem(perks.len())?;
        Some(&graph[perks[index]])
    }

    fn collect_perk(&mut self, graph: &mut Graph) {
        let perk = self.next_perk(graph).and_then(|node| node.try_get_script::<Perk>()).cloned();
        self.collected += 1;
        if let Some((perk, gun)) = perk.zip(script_of::<Launcher>(graph, self.gun)) {
            for modifier in perk.modifiers {
                gun.add_modifier(modifier);
            }
        }
    }

    fn handle_collision(&mut self, ctx: &mut ScriptContext, at: Vector3<f32>) {
        let is_near = |node: &Node| (node.global_position() - at).xy().norm() < COLLISION_RADIUS;
        let touched =
            ctx.scene.graph.pair_iter().find(|(_, it)| it.has_script::<Walker>() && is_near(it));
        let Some((handle, node)) = touched else {
            return;
        };
        if node.tag() == POWER_UP_TAG {
            ctx.scene.graph.remove_node(handle);
            self.collect_perk(&mut ctx.scene.graph);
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

/// Each perk that a gun has, with the time that it has left.
fn perk_list(gun: &Launcher) -> String {
    let perks =
        gun.modifiers.chunk_by(|a, b| a.name == b.name).map(|perk| match perk[0].duration {
            Some(seconds) => format!("{} {:.0} s", perk[0].name, seconds.ceil()),
            None => perk[0].name.clone(),
        });
    perks.reduce(|list, perk| format!("{list}    {perk}")).unwrap_or_else(|| "No perks".into())
}

impl ScriptTrait for Shooter {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(gun) = script_of::<Launcher>(&mut ctx.scene.graph, self.gun) {
            gun.fire();
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = take_controls(ctx);
        let events = new_events(ctx, &mut self.reader);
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
        let mut perks = String::new();
        if let Some(gun) = script_of::<Launcher>(graph, self.gun) {
            gun.set_trigger(is_alive && controls.is_firing);
            perks = perk_list(gun);
        }

        let wave = script_of::<Waves>(graph, self.waves).map_or(0, |waves| waves.cleared) + 1;
        let next = self.next_perk(graph).map_or("nothing", |perk| perk.name());
        let Self { score, lives, .. } = *self;
        let hud = Hud {
            status: format!("Score {score}    Lives {lives}    Wave {wave}\n{perks}\nNext ring: {next}"),
            help: "Arrows or WASD to fly, Space to fire. Each green ring gives a perk, and perks combine.".into(),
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
