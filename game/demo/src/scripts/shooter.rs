//! Space shooter. A 2D camera shows +X on the left, so the ship flies towards -X.

use super::prelude::*;
use crate::player_io::{Bar, Overlay};
use fyrox::core::algebra::Vector2;
use fyrox_homing::{
    clear_rockets, Damage, Event, EventKind, EventReader, Health, Launcher, Modifier, Patrol,
    Target, Waves,
};

const POWER_UP_TAG: &str = "PowerUp";
const BOSS_TAG: &str = "Boss";
const ENEMY_TEAM: u32 = 1;
const INVULNERABLE_SECONDS: f32 = 2.0;
const COLLISION_RADIUS: f32 = 1.05;
const BOSS_COLLISION_RADIUS: f32 = 2.2;
/// From any corner of the screen to the opposite one.
const BOMB_RADIUS: f32 = 40.0;
const CHEER_SECONDS: f32 = 3.0;
const KILL_POINTS: u32 = 100;
const BOSS_POINTS: u32 = 5000;
const BULLET_POINTS: u32 = 10;

/// What a power-up gives the ship's gun.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f70c")]
#[visit(optional)]
pub struct Perk {
    /// The HUD shows their name, and the time that they have left.
    pub modifiers: Vec<Modifier>,
}

impl ScriptTrait for Perk {}

/// Flies the ship and keeps the score. Put it on the ship, with a Target for the boss to shoot at.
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
    /// How many collisions and hits end the game.
    pub lives: u32,
    /// A prefab shown when the ship is hit.
    pub crash: Option<ModelResource>,
    /// How many bombs are left. Destroying a boss, which is a node tagged "Boss", gives another.
    pub bombs: u32,
    /// A prefab shown where a bomb goes off.
    pub bomb_blast: Option<ModelResource>,
    /// A prefab shown in place of each bullet that a bomb clears.
    pub bomb_spark: Option<ModelResource>,
    /// The latest boss. Its node may be gone by the time that its death is heard of.
    #[reflect(hidden)]
    pub boss: Handle<Node>,
    /// Seconds for which a boss's defeat is still announced.
    #[reflect(hidden)]
    pub cheer: f32,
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
        let is_near = |node: &Node| {
            let radius =
                if node.tag() == BOSS_TAG { BOSS_COLLISION_RADIUS } else { COLLISION_RADIUS };
            (node.global_position() - at).xy().norm() < radius
        };
        let touched =
            ctx.scene.graph.pair_iter().find(|(_, it)| it.has_script::<Patrol>() && is_near(it));
        let Some((handle, node)) = touched else {
            return;
        };
        if node.tag() == POWER_UP_TAG {
            ctx.scene.graph.remove_node(handle);
            self.collect_perk(&mut ctx.scene.graph);
        } else if self.safe <= 0.0 {
            if node.has_script::<Target>() && node.tag() != BOSS_TAG {
                ctx.message_sender.send_to_target(handle, Damage::new(f32::MAX));
            }
            self.lose_life(ctx, at);
        }
    }

    fn lose_life(&mut self, ctx: &mut ScriptContext, at: Vector3<f32>) {
        self.lives -= 1;
        self.safe = INVULNERABLE_SECONDS;
        show(ctx, &self.crash, at);
    }

    fn set_off_bomb(&mut self, ctx: &mut ScriptContext, at: Vector3<f32>) {
        self.bombs -= 1;
        self.safe = INVULNERABLE_SECONDS;
        show(ctx, &self.bomb_blast, at);
        for bullet in clear_rockets(ctx.scene, at, BOMB_RADIUS, ENEMY_TEAM) {
            self.score += BULLET_POINTS;
            show(ctx, &self.bomb_spark, bullet);
        }
    }

    fn hear(&mut self, ctx: &mut ScriptContext, event: &Event) {
        match event.kind {
            EventKind::Killed(death) if death.victim == self.boss => {
                self.score += BOSS_POINTS;
                self.bombs += 1;
                self.cheer = CHEER_SECONDS;
            }
            EventKind::Killed(_) => self.score += KILL_POINTS,
            // Several bullets can land in one tick.
            EventKind::Damaged(hit) if hit.victim == ctx.handle && self.safe <= 0.0 => {
                self.lose_life(ctx, hit.point);
            }
            _ => {}
        }
    }

    /// Looks for the boss, and returns its health bar.
    fn watch_boss(&mut self, graph: &Graph) -> Option<Bar> {
        let (handle, boss) = graph.pair_iter().find(|(_, node)| node.tag() == BOSS_TAG)?;
        self.boss = handle;
        let health = boss.try_get_script::<Health>()?;
        Some(Bar {
            position: boss.global_position() + Vector3::y() * (BOSS_COLLISION_RADIUS + 0.4),
            width: 150.0,
            share: health.current().max(0.0) / *health.max,
        })
    }
}

fn show(ctx: &mut ScriptContext, effect: &Option<ModelResource>, at: Vector3<f32>) {
    if let Some(effect) = effect.as_ref().filter(|it| it.is_ok()) {
        effect.instantiate_at(ctx.scene, at, UnitQuaternion::identity());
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
        self.cheer = (self.cheer - ctx.dt).max(0.0);
        for event in &events {
            if self.lives > 0 {
                self.hear(ctx, event);
            }
        }

        let is_alive = self.lives > 0;
        let ship = &mut ctx.scene.graph[ctx.handle];
        ship.set_visibility(is_alive && (self.safe * 6.0).fract() < 0.5);
        if is_alive {
            let step = Vector2::new(-controls.steer.x, controls.steer.y).cap_magnitude(1.0)
                * (self.speed * ctx.dt);
            let at = **ship.local_transform().position();
            let at = (at.xy() + step).inf(&self.bounds).sup(&-self.bounds).push(at.z);
            ship.set_position(at);
            if controls.bombed && self.bombs > 0 {
                self.set_off_bomb(ctx, at);
            }
            self.handle_collision(ctx, at);
        }
        let graph = &mut ctx.scene.graph;
        if let Some(target) = script_of::<Target>(graph, ctx.handle) {
            (*target.targetable, *target.invulnerable) = (is_alive, self.safe > 0.0 || !is_alive);
        }
        if !is_alive {
            graph.try_get_node_mut(self.waves)?.set_enabled(false);
        }
        let bars = Vec::from_iter(self.watch_boss(graph));
        let mut perks = String::new();
        if let Some(gun) = script_of::<Launcher>(graph, self.gun) {
            gun.set_trigger(is_alive && controls.is_firing);
            perks = perk_list(gun);
        }

        let wave = script_of::<Waves>(graph, self.waves).map_or(0, |waves| waves.cleared()) + 1;
        let next = self.next_perk(graph).map_or("nothing", |perk| perk.name());
        let Self { score, lives, bombs, .. } = *self;
        let hud = Hud {
            status: format!("Score {score}    Lives {lives}    Bombs {bombs}    Wave {wave}\n{perks}\nNext ring: {next}"),
            help: "Arrows or WASD to fly, Space to fire, B for a bomb that clears the bullets. Each green ring gives a perk, and perks combine.".into(),
            banner: if !is_alive {
                format!("Game over: {score}\nPress R to restart")
            } else if self.cheer > 0.0 { "Boss destroyed".into() } else { String::new() },
            ..Hud::default()
        };
        if let Some(player_io) = player_io(ctx) {
            (player_io.hud, player_io.overlay) = (hud, Overlay { bars, ..Overlay::default() });
        }
        Ok(())
    }
}
