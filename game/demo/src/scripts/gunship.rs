//! Lock-on. The camera shows +X on the left.

use super::{health_bars::health_bars, prelude::*, tower_defence::GameState};
use crate::player_io::{Marker, Overlay};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::rigidbody::RigidBody,
};
use fyrox_homing::{cast_line, Attack, Candidate, Health, HomingPlugin, Launcher, LockOn, Target};

const SEEN_COLOR: Color = Color::from_rgba(255, 255, 255, 190);
const LOCKING_COLOR: Color = Color::opaque(255, 200, 64);
const LOCKED_COLOR: Color = Color::opaque(90, 250, 226);
const DANGER_COLOR: Color = Color::opaque(255, 56, 48);
/// In pixels.
const RETICLE_SIZE: f32 = 46.0;
/// How quickly the ship takes up the speed that the player asks for, in 1/s.
const AGILITY: f32 = 6.0;
const PATH_SECONDS: f32 = 2.5;
/// A wall that is further ahead than this hides few targets.
const WALL_REACH: f32 = 15.0;
const POINTS_PER_DOT: usize = 4;

/// Flies the ship and works its lock-on. Put it on a rigid body that has LockOn, Launcher and Health.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f720")]
#[visit(optional)]
pub struct Gunship {
    /// How fast the ship moves.
    pub speed: f32,
    /// How far the ship can go from the middle, along X and Z.
    pub bounds: Vector2<f32>,
    /// The node that turns towards the pointer. The lock-on looks from it.
    pub hull: Handle<Node>,
    /// The game is won when this node has no children left.
    pub bunkers: Handle<Node>,
    #[reflect(hidden)]
    pub verdict: GameState,
}

impl Gunship {
    fn fly(&self, ctx: &mut ScriptContext, controls: &Controls) {
        let graph = &mut ctx.scene.graph;
        let at = position(graph, ctx.handle);
        if let Some(body) = graph[ctx.handle].cast_mut::<RigidBody>() {
            let steer = Vector2::new(-controls.steer.x, controls.steer.y).cap_magnitude(1.0);
            // Aiming for a point inside the bounds slows the ship as it nears one.
            let goal =
                (at.xz() + steer * (self.speed / AGILITY)).inf(&self.bounds).sup(&-self.bounds);
            let wanted = (goal - at.xz()) * AGILITY;
            let velocity = body.lin_vel().xz().lerp(&wanted, (AGILITY * ctx.dt).min(1.0));
            body.set_lin_vel(Vector3::new(velocity.x, 0.0, velocity.y));
        }

        let Some(ray) = controls.pointer.filter(|ray| ray.dir.y < 0.0) else {
            return;
        };
        let aim = ray.get_point((at.y - ray.origin.y) / ray.dir.y) - at;
        if let Ok(hull) = graph.try_get_node_mut(self.hull) {
            hull.set_rotation(UnitQuaternion::from_axis_angle(
                &Vector3::y_axis(),
                aim.x.atan2(aim.z),
            ));
        }
    }

    fn work_weapons(&self, ctx: &mut ScriptContext, controls: &Controls) {
        if let Some(lock_on) = script_of::<LockOn>(&mut ctx.scene.graph, ctx.handle) {
            if controls.cancelled || self.verdict != GameState::Playing {
                lock_on.clear();
            }
            // In a slow frame the button can come up and go down again, and that must still fire.
            if controls.clicked {
                lock_on.set_trigger(controls.is_firing);
            }
            lock_on.set_trigger(controls.is_firing || controls.is_button_held);
        }
    }

    /// What the player should know just now, if anything.
    fn advice(&self, scene: &mut Scene, ship: Handle<Node>) -> Option<&'static str> {
        let lock_on = scene.graph[ship].try_get_script::<LockOn>()?;
        if !lock_on.waiting().is_empty() {
            return Some("Your salvo will fire as soon as the launcher is ready.");
        }
        let hull =
            scene.graph.try_get_node(self.hull).ok().filter(|_| lock_on.candidates().is_empty())?;
        let (from, ahead) = (hull.global_position(), hull.look_vector() * WALL_REACH);
        let hit = cast_line(scene, from, from + ahead, &Attack::new(0.0).shooter(ship))?;
        hit.victim.is_none().then_some(
            "A wall hides you, and hides the targets. Fly out from behind it with WASD to lock on.",
        )
    }

    fn hud(&self, ship: &Node, bunkers: usize, advice: Option<&str>) -> Option<Hud> {
        let (lock_on, launcher) =
            (ship.try_get_script::<LockOn>()?, ship.try_get_script::<Launcher>()?);
        let hull = ship.try_get_script::<Health>()?.current().max(0.0);
        let rounds = match launcher.reload_progress() {
            Some(progress) => format!("Reloading {:.0}%", 100.0 * progress),
            None => format!("Rockets {}", launcher.rounds_left()?),
        };
        let (locks, max_locks) = (lock_on.locks().len(), *lock_on.max_locks);
        let banner = match self.verdict {
            GameState::Playing => "",
            GameState::Won => "The bunkers are down\nPress R to play again",
            GameState::Lost => "Shot down\nPress R to restart",
        };
        Some(Hud {
            status: format!("Destroy the bunkers: {bunkers} left\nHull {hull:.0}    Locks {locks} of {max_locks}    {rounds}"),
            help: advice.unwrap_or("WASD to fly. Hold the left button or Space and sweep the pointer over targets, then let go.").into(),
            banner: banner.into(),
            buttons: ["Next target", "Reload"].map(|label| (label.to_owned(), false)).into(), ..Hud::default() })
    }
}

/// A frame that closes in as the lock builds, and is doubled once it holds.
fn reticle(candidate: &Candidate) -> Vec<Marker> {
    let frame = |size, color| Marker { position: candidate.position, size, color };
    if candidate.is_locked() {
        vec![frame(RETICLE_SIZE, LOCKED_COLOR), frame(RETICLE_SIZE + 10.0, LOCKED_COLOR)]
    } else if candidate.progress > 0.0 {
        let closing = RETICLE_SIZE * (2.4 - 1.4 * candidate.progress);
        vec![frame(RETICLE_SIZE, LOCKING_COLOR), frame(closing, LOCKING_COLOR)]
    } else {
        vec![frame(RETICLE_SIZE, SEEN_COLOR)]
    }
}

fn overlay(ctx: &ScriptContext) -> Option<Overlay> {
    let (scene, graph, ship) = (ctx.scene_handle, &ctx.scene.graph, ctx.handle);
    let plugin = ctx.plugins.of_type_ref::<HomingPlugin>()?;
    let lock_on = graph[ship].try_get_script::<LockOn>()?;
    let mut markers: Vec<_> = lock_on.candidates().iter().flat_map(reticle).collect();

    if let Some(first) = lock_on.locks().next() {
        let path =
            plugin.predicted_path(scene, graph, ship, first, PATH_SECONDS).unwrap_or_default();
        let dots = path.points.into_iter().step_by(POINTS_PER_DOT);
        markers.extend(dots.map(|position| Marker { position, size: 4.0, color: LOCKED_COLOR }));
    }

    let inbound = plugin.inbound(scene, graph, ship);
    markers.extend(inbound.iter().map(|it| Marker {
        position: it.position,
        size: 26.0,
        color: DANGER_COLOR,
    }));
    let warning = match &inbound[..] {
        [] => String::new(),
        [only] => format!("MISSILE   {:.1} s", only.time_to_impact),
        [first, ..] => format!("{} MISSILES   {:.1} s", inbound.len(), first.time_to_impact),
    };
    Some(Overlay { markers, warning, ..Overlay::default() })
}

impl Choices for Gunship {
    fn respond(&mut self, scene: &mut Scene, ship: Handle<Node>, player_io: &mut PlayerIo) {
        let graph = &mut scene.graph;
        match player_io.take_controls().pressed.filter(|_| self.verdict == GameState::Playing) {
            Some(0) => script_of::<LockOn>(graph, ship).into_iter().for_each(LockOn::select_next),
            Some(1) => {
                script_of::<Launcher>(graph, ship).into_iter().for_each(|it| _ = it.start_reload())
            }
            _ => {}
        }
        let advice = self.advice(scene, ship);
        let graph = &scene.graph;
        let bunkers = children(graph, self.bunkers);
        player_io.hud = self.hud(&graph[ship], bunkers.len(), advice).unwrap_or_default();
        player_io.overlay.bars = health_bars(bunkers.iter().map(|bunker| &graph[*bunker]));
    }
}

impl ScriptTrait for Gunship {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let mut controls = player_io(ctx).map(|it| it.controls.clone()).unwrap_or_default();
        let graph = &mut ctx.scene.graph;
        let bunkers = children(graph, self.bunkers).len();
        if self.verdict == GameState::Playing {
            if script_of::<Health>(graph, ctx.handle).is_some_and(|it| it.current() <= 0.0) {
                self.verdict = GameState::Lost;
                graph[ctx.handle].set_visibility(false);
            } else if bunkers == 0 {
                self.verdict = GameState::Won;
            }
        }
        let is_playing = self.verdict == GameState::Playing;
        if !is_playing {
            controls = Controls::default();
            if let Some(target) = script_of::<Target>(graph, ctx.handle) {
                (*target.targetable, *target.invulnerable) = (false, true);
            }
        }

        self.fly(ctx, &controls);
        self.work_weapons(ctx, &controls);

        let overlay = overlay(ctx).filter(|_| is_playing).unwrap_or_default();
        if let Some(player_io) = player_io(ctx) {
            player_io.overlay = overlay;
        }
        self.respond_in_tick(ctx);
        Ok(())
    }
}
