//! Cursor chase.

use super::prelude::*;
use fyrox_homing::{Guidance, Rocket, TurnMode};

const LAWS: [(&str, Guidance, TurnMode); 4] = [
    ("Lead", Guidance::Lead, TurnMode::RotateTowards),
    ("Proportional", Guidance::Proportional, TurnMode::RotateTowards),
    ("Pursuit", Guidance::Pursuit, TurnMode::RotateTowards),
    ("Instant pursuit", Guidance::Pursuit, TurnMode::Instant),
];
const TUNING_BUTTONS: [&str; 4] = ["Slower", "Faster", "Wider", "Tighter"];
/// A pointer that moves further than this in one tick has jumped, as when it comes back into the window.
const JUMP: f32 = 5.0;
/// The pointer moves once a frame and not once a tick, so its velocity is averaged over about this long.
const SMOOTHING_SECONDS: f32 = 0.12;

/// Measures the pointer's velocity.
#[derive(Debug, Default, Clone)]
struct PointerMotion {
    last: Option<Vector3<f32>>,
    velocity: Vector3<f32>,
}

impl PointerMotion {
    fn follow(&mut self, point: Vector3<f32>, dt: f32) {
        let step = self.last.replace(point).map(|last| point - last);
        self.velocity = match step.filter(|step| step.norm() < JUMP && dt > 0.0) {
            Some(step) => self.velocity.lerp(&(step / dt), 1.0 - (-dt / SMOOTHING_SECONDS).exp()),
            None => Vector3::zeros(),
        };
    }
}

/// Makes a missile chase the mouse pointer, and lets the player tune it.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4f8b2c61-d07a-4e95-b3c4-91e6a5d2f706")]
#[visit(optional)]
pub struct Chase {
    /// The node with the Rocket script.
    pub missile: Handle<Node>,
    /// The node that shows what the missile is chasing.
    pub marker: Handle<Node>,
    #[visit(skip)]
    #[reflect(hidden)]
    pointer: PointerMotion,
}

impl Chase {
    pub fn new(missile: Handle<Node>, marker: Handle<Node>) -> Self {
        Self { missile, marker, ..Self::default() }
    }

    /// The velocity by which the missile leads the pointer.
    pub fn pointer_velocity(&self) -> Vector3<f32> {
        self.pointer.velocity
    }
}

impl ScriptTrait for Chase {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let pointer = player_io(ctx).and_then(|it| it.controls.pointer);
        let graph = &mut ctx.scene.graph;
        let mut point = position(graph, self.marker);
        if let (Some(ray), Ok(marker)) = (pointer, graph.try_get_node_mut(self.marker)) {
            point = ray.origin.xy().push(point.z);
            marker.set_position(point);
            self.pointer.follow(point, ctx.dt);
        }
        if let Some(rocket) = script_of::<Rocket>(graph, self.missile) {
            rocket.chase_moving_point(point, self.pointer.velocity);
        }
        self.respond_in_tick(ctx);
        Ok(())
    }
}

impl Choices for Chase {
    fn respond(&mut self, scene: &mut Scene, _: Handle<Node>, player_io: &mut PlayerIo) {
        let controls = player_io.take_controls();
        let Some(rocket) = script_of::<Rocket>(&mut scene.graph, self.missile) else {
            return;
        };
        let (speed, steering) = (&mut *rocket.motor.speed, &mut rocket.steering);
        match controls.pressed {
            Some(law @ 0..4) => (_, *steering.guidance, *steering.turn_mode) = LAWS[law],
            Some(4) => *speed = (*speed - 2.0).max(2.0),
            Some(5) => *speed = (*speed + 2.0).min(40.0),
            Some(6) => *steering.turn_rate = (*steering.turn_rate - 60.0).max(60.0),
            Some(7) => *steering.turn_rate = (*steering.turn_rate + 60.0).min(1440.0),
            _ => {}
        }
        let chosen = (*steering.guidance, *steering.turn_mode);
        let laws = LAWS.map(|(name, guidance, mode)| (name.to_owned(), (guidance, mode) == chosen));
        player_io.hud = Hud {
            status: format!("Speed {speed} m/s    Turn rate {}°/s", *steering.turn_rate),
            help:
                "Move the pointer, and the missile chases it. Click a button or press its number."
                    .into(),
            buttons: laws
                .into_iter()
                .chain(TUNING_BUTTONS.map(|name| (name.to_owned(), false)))
                .collect(),
            ..Hud::default()
        };
    }
}
