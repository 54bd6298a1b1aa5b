//! Tower defence.

use super::{prelude::*, spawner::Waves, walker::Escaped};
use crate::player_io::{Bar, Overlay};
use fyrox::{
    core::algebra::Vector2,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use fyrox_homing::{Health, Turret};

/// The room that a turret needs from the road, from obstacles and from other turrets.
const CLEARANCE: f32 = 2.8;
/// How far above an enemy's node its health is shown.
const BAR_HEIGHT: f32 = 3.2;

/// A turret that the player can buy. Its node's name is shown on the button.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f708")]
#[visit(optional)]
pub struct Offer {
    /// The turret prefab.
    pub prefab: Option<ModelResource>,
    /// What the turret costs.
    pub price: u32,
}

impl ScriptTrait for Offer {}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Visit)]
pub enum GameState {
    #[default]
    Playing,
    Won,
    Lost,
}

/// The rules: money, lives, building, winning and losing.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f709")]
#[visit(optional)]
pub struct TowerDefence {
    /// Money to start with.
    pub money: u32,
    /// Money for each kill.
    pub bounty: u32,
    /// Money for each wave that is over.
    pub wave_bonus: u32,
    /// Enemies that may reach the base.
    pub lives: u32,
    /// The node with the Waves script.
    pub waves: Handle<Node>,
    /// A node whose children have Offer scripts.
    pub shop: Handle<Node>,
    /// A node whose children are the points of the road.
    pub road: Handle<Node>,
    /// A node whose children cannot be built on.
    pub obstacles: Handle<Node>,
    /// Half the width and depth of the ground that can be built on.
    pub bounds: Vector3<f32>,
    /// A ring of radius 1, which shows the range where a turret can go.
    pub allowed_ring: Handle<Node>,
    /// The ring shown where a turret cannot go.
    pub refused_ring: Handle<Node>,
    #[reflect(hidden)]
    pub verdict: GameState,
    #[reflect(hidden)]
    pub chosen: Option<u32>,
    /// The waves whose bonus has been paid.
    #[reflect(hidden)]
    pub waves_paid: u32,
}

impl TowerDefence {
    /// Why a turret cannot be built at a place, if it cannot.
    fn refusal(&self, graph: &Graph, at: Vector3<f32>, price: u32) -> Option<String> {
        let road: Vec<_> =
            children(graph, self.road).iter().map(|it| position(graph, *it).xz()).collect();
        let mut nearest_road_points = road.windows(2).map(|leg| {
            let along = leg[1] - leg[0];
            let fraction = (at.xz() - leg[0]).dot(&along) / along.norm_squared().max(1e-6);
            leg[0] + along * fraction.clamp(0.0, 1.0)
        });
        let is_near = |point: Vector2<f32>| (point - at.xz()).norm() < CLEARANCE;
        let mut turrets = graph.linear_iter().filter(|it| it.has_script::<Turret>());
        let obstacle = children(graph, self.obstacles)
            .into_iter()
            .find(|it| is_near(position(graph, *it).xz()));

        if self.money < price {
            Some(format!("That costs ${price}, and you have ${}", self.money))
        } else if at.x.abs() > self.bounds.x || at.z.abs() > self.bounds.z {
            Some("Too far from the road".into())
        } else if nearest_road_points.any(is_near) {
            Some("Too close to the road".into())
        } else if turrets.any(|it| is_near(it.global_position().xz())) {
            Some("Too close to another turret".into())
        } else {
            obstacle.map(|it| format!("{} is in the way", graph[it].name()))
        }
    }

    /// Shows the turret's range under the pointer, and builds it on a click. Returns why it cannot be built.
    fn build(
        &mut self,
        ctx: &mut ScriptContext,
        controls: &Controls,
        offer: &Offer,
    ) -> Option<String> {
        let ray = controls.pointer.filter(|ray| ray.dir.y < 0.0)?;
        let at = ray.get_point(-ray.origin.y / ray.dir.y);
        let prefab = offer.prefab.as_ref().filter(|prefab| prefab.is_ok())?;
        let range = *prefab
            .data_ref()
            .get_scene()
            .graph
            .linear_iter()
            .find_map(|it| it.try_get_script::<Turret>())?
            .range;
        let refusal = self.refusal(&ctx.scene.graph, at, offer.price);
        let is_allowed = refusal.is_none();
        let ring = if is_allowed { self.allowed_ring } else { self.refused_ring };
        if let Ok(ring) = ctx.scene.graph.try_get_node_mut(ring) {
            ring.set_visibility(true);
            ring.local_transform_mut().set_position(at).set_scale(Vector3::new(range, 1.0, range));
        }
        if controls.clicked && is_allowed {
            self.money -= offer.price;
            self.chosen = None;
            prefab.instantiate_at(ctx.scene, at, UnitQuaternion::identity());
        }
        refusal
    }
}

fn health_bars(graph: &Graph) -> Vec<Bar> {
    let bar = |node: &Node| {
        let health = node.try_get_script::<Health>()?;
        Some(Bar {
            position: node.global_position() + Vector3::y() * BAR_HEIGHT,
            share: health.current() / *health.max,
        })
    };
    graph.linear_iter().filter_map(bar).collect()
}

impl ScriptTrait for TowerDefence {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Escaped>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = take_controls(ctx);
        let graph = &mut ctx.scene.graph;
        // The dead stay for one tick. Unlike an unread event, they are also in a game saved in that tick.
        let healths = graph.linear_iter().filter_map(|node| node.try_get_script::<Health>());
        let kills = healths.filter(|health| health.current() <= 0.0).count();
        let total = children(graph, self.waves).len() as u32;
        let cleared = script_of::<Waves>(graph, self.waves).map_or(0, |waves| waves.cleared);
        if self.verdict == GameState::Playing {
            self.money += self.bounty * kills as u32;
            self.money += self.wave_bonus
                * cleared.saturating_sub(std::mem::replace(&mut self.waves_paid, cleared));
            if self.lives == 0 {
                self.verdict = GameState::Lost;
                graph.try_get_node_mut(self.waves)?.set_enabled(false);
            } else if cleared >= total {
                self.verdict = GameState::Won;
            }
        }
        for ring in [self.allowed_ring, self.refused_ring] {
            if let Ok(ring) = graph.try_get_node_mut(ring) {
                ring.set_visibility(false);
            }
        }

        let offers: Vec<_> = (children(graph, self.shop).iter())
            .filter_map(|it| {
                Some((graph[*it].name_owned(), graph[*it].try_get_script::<Offer>()?.clone()))
            })
            .collect();
        if let Some(index) = controls.pressed.map(|it| it as u32) {
            // Pressing the chosen turret's button again cancels the choice.
            self.chosen = if self.chosen == Some(index) { None } else { Some(index) };
        }
        if controls.cancelled || self.verdict != GameState::Playing {
            self.chosen = None;
        }
        let offer = self.chosen.and_then(|index| offers.get(index as usize));
        let warning =
            offer.and_then(|(_, offer)| self.build(ctx, &controls, offer)).unwrap_or_default();

        let graph = &ctx.scene.graph;
        let overlay = Overlay { warning, bars: health_bars(graph), ..Overlay::default() };
        let waves = children(graph, self.waves);
        let mut names = waves.iter().skip(cleared as usize).map(|it| graph[*it].name());
        let (wave, next) = (names.next().unwrap_or_default(), names.next().unwrap_or("nothing"));
        let Self { money, lives, chosen, .. } = *self;
        let banner = match self.verdict {
            GameState::Playing => "",
            GameState::Won => "The base is safe!\nPress R to play again",
            GameState::Lost => "The base has fallen\nPress R to try again",
        };
        let buttons = (0..)
            .zip(offers)
            .map(|(index, (name, it))| (format!("{name}  ${}", it.price), chosen == Some(index)));
        let hud = Hud {
            status: format!(
                "${money}    Lives {lives}    Wave {} of {total}\n{wave}\nNext: {next}",
                total.min(cleared + 1)
            ),
            help: "Choose a turret, then click beside the road. Right-click cancels.".into(),
            banner: banner.into(),
            buttons: buttons.collect(),
            can_save: true,
        };
        if let Some(player_io) = player_io(ctx) {
            (player_io.hud, player_io.overlay) = (hud, overlay);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if message.downcast_ref::<Escaped>().is_some() {
            self.lives = self.lives.saturating_sub(1);
        }
        Ok(())
    }
}
