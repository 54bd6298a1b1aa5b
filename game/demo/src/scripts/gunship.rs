//! Lock-on. The camera shows +X on the left.

use super::{prelude::*, tower_defence::GameState};
use crate::player_io::{Marker, Overlay};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    scene::rigidbody::RigidBody,
};
use fyrox_homing::{Candidate, Health, HomingPlugin, Launcher, LockOn};

const SEEN_COLOR: Color = Color::from_rgba(255, 255, 255, 190);
const LOCKING_COLOR: Color = Color::opaque(255, 200, 64);
const LOCKED_COLOR: Color = Color::opaque(90, 250, 226);
const DANGER_COLOR: Color = Color::opaque(255, 56, 48);
/// In pixels.
const RETICLE_SIZE: f32 = 46.0;
/// How quickly the ship takes up the speed that the player asks for, in 1/s.
const AGILITY: f32 = 6.0;
const PATH_SECONDS: f32 = 2.5;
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
            if controls.pressed == Some(0) {
                lock_on.select_next();
            }
        }
        if let Some(launcher) = script_of::<Launcher>(&mut ctx.scene.graph, ctx.handle) {
            if controls.pressed == Some(1) {
                launcher.start_reload();
            }
        }
    }

    fn hud(&self, ship: &Node, bunkers: usize) -> Option<Hud> {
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
            status: format!("Hull {hull:.0}    Bunkers {bunkers}\nLocks {locks} of {max_locks}    {rounds}"),
            help: "WASD to fly. Hold the left button or Space and sweep the pointer over targets, then let go. Walls stop rockets.".into(),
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

impl ScriptTrait for Gunship {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let mut controls = take_controls(ctx);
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
        }

        self.fly(ctx, &controls);
        self.work_weapons(ctx, &controls);

        let hud = self.hud(&ctx.scene.graph[ctx.handle], bunkers).unwrap_or_default();
        let overlay = overlay(ctx).filter(|_| is_playing).unwrap_or_default();
        if let Some(player_io) = player_io(ctx) {
            (player_io.hud, player_io.overlay) = (hud, overlay);
        }
        Ok(())
    }
}
