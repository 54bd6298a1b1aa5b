//! Tower defence.

use super::{health_bars::health_bars, picking::*, prelude::*};
use crate::player_io::{Marker, Overlay, TurretOrder};
use fyrox::core::{algebra::Vector2, color::Color};
use fyrox_homing::{Health, Turret, Upgrades, Waves};

/// The room that a turret needs from the road, from obstacles and from other turrets.
const CLEARANCE: f32 = 2.8;
const BASE_CLEARANCE: f32 = 4.6;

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

/// The rules: money, lives, building, upgrading, selling, winning and losing.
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
    /// How much of what a turret and its upgrades cost is paid back when it is sold.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub refund_percent: u32,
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
    /// The ring that shows the selected turret's range.
    pub selected_ring: Handle<Node>,
    #[reflect(hidden)]
    pub verdict: GameState,
    #[reflect(hidden)]
    pub chosen: Option<u32>,
    /// The built turret that can be upgraded or sold.
    #[reflect(hidden)]
    pub selected: Handle<Node>,
    /// The waves whose bonus has been paid.
    #[reflect(hidden)]
    pub waves_paid: u32,
    /// The leaks that have cost a life.
    #[reflect(hidden)]
    pub leaks_counted: u32,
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
        let obstacle =
            children(graph, self.obstacles).into_iter().map(|it| &graph[it]).find(|obstacle| {
                // The base is the one obstacle that is not a prefab.
                let reach = if obstacle.resource().is_some() { CLEARANCE } else { BASE_CLEARANCE };
                (obstacle.global_position().xz() - at.xz()).norm() < reach
            });

        if let Some(obstacle) = obstacle {
            let thing = if obstacle.resource().is_some() { "A rock" } else { "Your base" };
            Some(format!("{thing} is in the way"))
        } else if nearest_road_points.any(is_near) {
            Some("Too close to the road".into())
        } else if at.x.abs() > self.bounds.x || at.z.abs() > self.bounds.z {
            Some("That is outside your land".into())
        } else if turrets.any(|it| is_near(it.global_position().xz())) {
            Some("Too close to another turret".into())
        } else {
            (self.money < price)
                .then(|| format!("That costs ${price}, and you have ${}", self.money))
        }
    }

    /// Shows the turret's range under the pointer, and builds it on a click. Returns why it cannot be built.
    fn build(&mut self, scene: &mut Scene, controls: &Controls, offer: &Offer) -> Option<String> {
        let at = ground_under(&controls.pointer?)?;
        let prefab = offer.prefab.as_ref().filter(|prefab| prefab.is_ok())?;
        let range = *prefab
            .data_ref()
            .get_scene()
            .graph
            .linear_iter()
            .find_map(|it| it.try_get_script::<Turret>())?
            .range;
        let refusal = self.refusal(&scene.graph, at, offer.price);
        let is_allowed = refusal.is_none();
        let ring = if is_allowed { self.allowed_ring } else { self.refused_ring };
        show_ring(&mut scene.graph, ring, at, range);
        if controls.clicked && is_allowed {
            self.money -= offer.price;
            self.chosen = None;
            prefab.instantiate_at(scene, at, UnitQuaternion::identity());
        }
        refusal
    }

    /// What the player is told of the selected turret. None if there is none.
    fn selection(&self, graph: &Graph, offers: &[(String, Offer)]) -> Option<Selection> {
        let node = graph.try_get_node(self.selected).ok()?;
        let range = node.try_get_script::<Turret>()?.modified_range();
        let offer = offers.iter().find(|(_, offer)| offer.prefab == node.resource());
        let (name, price) = offer.map_or((node.name(), 0), |(name, offer)| (name, offer.price));
        let upgrades = node.try_get_script::<Upgrades>();
        let reached = upgrades.map_or(&[][..], Upgrades::reached);
        let spent = price + reached.iter().map(|level| level.cost).sum::<u32>();
        Some(Selection {
            title: format!("{name}, level {}", reached.len() + 1),
            position: node.global_position(),
            range,
            upgrade: upgrades
                .and_then(Upgrades::next_level)
                .map(|level| (level.name.clone(), level.cost)),
            refund: spent * self.refund_percent / 100,
        })
    }

    fn carry_out(&mut self, graph: &mut Graph, order: TurretOrder, selection: &Selection) {
        match (order, &selection.upgrade) {
            (TurretOrder::Upgrade, Some((_, cost))) if *cost <= self.money => {
                if script_of::<Upgrades>(graph, self.selected).is_some_and(Upgrades::upgrade) {
                    self.money -= cost;
                }
            }
            (TurretOrder::Upgrade, _) => {}
            (TurretOrder::Sell, _) => {
                self.money += selection.refund;
                graph.remove_node(std::mem::take(&mut self.selected));
            }
        }
    }

    /// Follows the player's choice of a turret to build, or of a built one. Each ends the other.
    fn choose(&mut self, graph: &Graph, controls: &Controls) {
        if let Some(index) = controls.pressed.map(|index| index as u32) {
            // Pressing the chosen turret's button again cancels the choice.
            self.chosen = if self.chosen == Some(index) { None } else { Some(index) };
            self.selected = Handle::NONE;
        }
        if controls.clicked && self.chosen.is_none() {
            self.selected =
                controls.pointer.and_then(|ray| turret_under(graph, &ray)).unwrap_or_default();
        }
        if controls.cancelled || self.verdict != GameState::Playing {
            self.chosen = None;
            self.selected = Handle::NONE;
        }
    }
}

/// A built turret that the player has clicked.
struct Selection {
    title: String,
    position: Vector3<f32>,
    range: f32,
    /// The name and cost of its next level.
    upgrade: Option<(String, u32)>,
    refund: u32,
}

impl Selection {
    fn show(&self, money: u32, hud: &mut Hud, overlay: &mut Overlay) {
        let advice = match &self.upgrade {
            Some((name, cost)) => {
                hud.orders.push((format!("Upgrade: {name}  ${cost}"), TurretOrder::Upgrade));
                if *cost > money {
                    "You cannot afford its upgrade yet."
                } else {
                    "Upgrade it or sell it."
                }
            }
            None => "It has every upgrade.",
        };
        hud.orders.push((format!("Sell for ${}", self.refund), TurretOrder::Sell));
        hud.help = format!("{}. {advice}", self.title);
        overlay.markers.push(Marker {
            position: self.position + Vector3::y() * TURRET_MIDDLE,
            size: SELECTION_FRAME_PIXELS,
            color: Color::WHITE,
        });
    }
}

impl Choices for TowerDefence {
    fn respond(&mut self, scene: &mut Scene, _: Handle<Node>, player_io: &mut PlayerIo) {
        let controls = player_io.take_controls();
        let graph = &mut scene.graph;
        for ring in [self.allowed_ring, self.refused_ring, self.selected_ring] {
            if let Ok(ring) = graph.try_get_node_mut(ring) {
                ring.set_visibility(false);
            }
        }

        let offers: Vec<_> = (children(graph, self.shop).iter())
            .filter_map(|it| {
                Some((graph[*it].name_owned(), graph[*it].try_get_script::<Offer>()?.clone()))
            })
            .collect();
        self.choose(graph, &controls);
        if let Some((order, selection)) = controls.order.zip(self.selection(graph, &offers)) {
            self.carry_out(graph, order, &selection);
        }
        let selection = self.selection(graph, &offers);
        if let Some(selection) = &selection {
            show_ring(graph, self.selected_ring, selection.position, selection.range);
        }
        let offer = self.chosen.and_then(|index| offers.get(index as usize));
        let warning =
            offer.and_then(|(_, offer)| self.build(scene, &controls, offer)).unwrap_or_default();

        let graph = &scene.graph;
        let mut overlay =
            Overlay { warning, bars: health_bars(graph.linear_iter()), ..Overlay::default() };
        let waves = children(graph, self.waves);
        let total = waves.len() as u32;
        let cleared = self.waves_paid;
        let mut names = waves.iter().skip(cleared as usize).map(|it| graph[*it].name());
        let (wave, next) = (names.next().unwrap_or_default(), names.next().unwrap_or("nothing"));
        let Self { money, lives, chosen, .. } = *self;
        let banner = match self.verdict {
            GameState::Playing => "",
            GameState::Won => "The base is safe!\nRestart to play again",
            GameState::Lost => "The base has fallen\nRestart to try again",
        };
        let buttons = (0..)
            .zip(offers)
            .map(|(index, (name, it))| (format!("{name}  ${}", it.price), chosen == Some(index)));
        let mut hud = Hud {
            status: format!(
                "${money}    Lives {lives}    Wave {} of {total}\n{wave}\nNext: {next}",
                total.min(cleared + 1)
            ),
            help: "Choose a turret, then a place beside the road. Pick a built one to upgrade or sell it.".into(),
            banner: banner.into(),
            buttons: buttons.collect(),
            orders: Vec::new(),
            can_save: true,
        };
        if let Some(selection) = selection {
            selection.show(money, &mut hud, &mut overlay);
        }
        (player_io.hud, player_io.overlay) = (hud, overlay);
    }
}

impl ScriptTrait for TowerDefence {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        // The dead stay for one tick. Unlike an unread event, they are also in a game saved in that tick.
        let healths = graph.linear_iter().filter_map(|node| node.try_get_script::<Health>());
        let kills = healths.filter(|health| health.current() <= 0.0).count();
        let total = children(graph, self.waves).len() as u32;
        let (cleared, leaked) =
            script_of::<Waves>(graph, self.waves).map_or((0, 0), |it| (it.cleared(), it.leaked()));
        if self.verdict == GameState::Playing {
            self.lives = self.lives.saturating_sub(
                leaked.saturating_sub(std::mem::replace(&mut self.leaks_counted, leaked)),
            );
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
        self.respond_in_tick(ctx);
        Ok(())
    }
}
