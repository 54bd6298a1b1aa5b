//! Seeded property tests: limits hold, planar stays planar, and nothing becomes NaN.

mod shortcuts;

use super::{
    geometry::{about, angle_between, atan2, facing, is_finite, unit, Rotation, Space, Vec3},
    gimbal::{Angles, Gimbal},
    launcher::fire_control::{FireControl, Gun, ScheduledShot, Trigger},
    motion::Motion,
    node_map::NodeHandle,
    oscillation::OscillationDetector,
    rocket::{
        flight::Flight,
        flight_inputs::{FlightGoal, FlightSettings, PathSegment, Surroundings},
        ground::{Plane, Scenery},
        guidance::intercept_time,
        pilot::Pilot,
    },
};
use crate::settings::{
    abilities::AvoidanceSpec,
    axes::Axis,
    firing::FiringSpec,
    motor::MotorSpec,
    seeker::Arrival,
    steering::{DeviationSpec, Guidance, Overshoot, SteeringSpec, TurnMode},
    targeting::TraverseSpec,
};
use oorandom::Rand32;

struct Dice(Rand32);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.rand_float()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.rand_range(0..choices.len() as u32) as usize]
    }

    /// Mostly an ordinary value, but often 0, tiny or `most`.
    fn setting(&mut self, ordinary: f32, most: f32) -> f32 {
        let ordinary = self.between(0.0, ordinary);
        self.pick(&[ordinary, ordinary, ordinary, 0.0, 1e-6, most])
    }

    fn vector(&mut self, reach: f32, space: Space) -> Vec3 {
        space.flatten(Vec3::from_fn(|_, _| self.between(-reach, reach)))
    }
}

fn for_seeds(count: u64, test: impl Fn(&mut Dice)) {
    for seed in 0..count {
        println!("seed {seed}");
        test(&mut Dice(Rand32::new(seed)));
    }
}

/// Nothing to hit, but a ceiling to avoid.
struct Sky;

impl Surroundings for Sky {
    type Contact = ();

    fn first_contact(&self, _: &PathSegment) -> Option<(f32, ())> {
        None
    }

    fn is_clear(&self, _: Vec3, to: Vec3, _: f32) -> bool {
        to.y < 5.0
    }

    fn has_scenery(&self) -> bool {
        true
    }
}

impl Scenery for Sky {
    fn may_have_ground(&self, _: f32, high: f32) -> bool {
        high >= 5.0
    }

    fn first_scenery(&self, _: Vec3, to: Vec3, _: f32) -> Option<Plane> {
        (to.y >= 5.0).then_some(Plane { point: Vec3::y() * 5.0, normal: -Vec3::y() })
    }
}

#[test]
fn a_flight_stays_finite_planar_and_within_its_limits() {
    for_seeds(1500, |dice| {
        let space = dice.pick(&[Space::ThreeD, Space::TwoD]);
        let mut motor = MotorSpec::default();
        let mut steering = SteeringSpec::default();
        let mut deviation = DeviationSpec::default();
        motor.speed = dice.setting(100.0, 1e5);
        motor.acceleration = dice.setting(100.0, 1e6);
        motor.launch_speed = dice.pick(&[None, Some(0.0), Some(0.5 * motor.speed)]);
        steering.turn_rate = dice.setting(400.0, 36000.0);
        steering.lead = dice.setting(1.0, 1.0);
        steering.guidance = dice.pick(&[
            Guidance::Lead,
            Guidance::Pursuit,
            Guidance::Proportional,
            Guidance::Custom,
        ]);
        steering.turn_mode =
            dice.pick(&[TurnMode::RotateTowards, TurnMode::AngularVelocity, TurnMode::Instant]);
        steering.overshoot = dice.pick(&[Overshoot::GoAround, Overshoot::Brake, Overshoot::FlyOn]);
        deviation.corkscrew = dice.setting(60.0, 60.0);
        deviation.loft = dice.setting(75.0, 75.0);
        let forward = dice.pick(&[Axis::Auto, Axis::MinusX, Axis::PlusY]).vector(space);
        let avoidance = AvoidanceSpec { look_ahead: 2.0, clearance: 1.0 };
        let frame = FlightSettings {
            speed_limit: f32::INFINITY,
            motor: &motor,
            steering: &steering,
            deviation: &deviation,
            avoidance: dice.pick(&[None, None, Some(&avoidance)]),
            custom_law: Some(|_| Vec3::repeat(f32::NAN)),
            forward,
            radius: 0.1,
            cone: dice.pick(&[180.0, 180.0, 30.0, 0.0]),
        };
        let heading = unit(dice.vector(1.0, space)).unwrap_or(forward);
        let mut flight =
            Flight::new(space, Vec3::zeros(), facing(forward, heading, space), motor.first_speed());
        let mut pilot = Pilot { seed: 1, ..Pilot::default() };
        let anywhere = dice.vector(60.0, space);
        let velocity = dice.vector(80.0, space);
        let mut motion =
            Motion::still(dice.pick(&[anywhere, anywhere, Vec3::zeros(), -heading * 9.0]));
        motion.velocity = dice.pick(&[velocity, Vec3::zeros(), heading * motor.speed]);
        let dt = dice.pick(&[1.0 / 240.0, 1.0 / 60.0, 0.05]);
        for _ in 0..40 {
            let before = flight.clone();
            let goal = FlightGoal { motion, radius: 0.5, arrival: Arrival::FlyThrough };
            pilot.advance(&mut flight, &frame, Some(&goal), 0.0..dt, &Sky);
            motion = motion.after(dt);
            let nose = flight.rotation * forward;
            assert!(is_finite(flight.position) && (nose.norm() - 1.0).abs() < 1e-3);
            assert!(space == Space::ThreeD || flight.position.z == 0.0 && nose.z.abs() < 1e-5);
            let moved = (flight.position - before.position).norm();
            assert!(moved <= motor.speed * dt * 1.001 + 1e-6 * flight.position.norm());
            let turned =
                angle_between(before.heading(forward), flight.heading(forward)).to_degrees();
            assert!(
                turned <= steering.turn_rate * dt + 1e-3 || steering.turn_mode == TurnMode::Instant
            );
        }
    });
}

#[test]
fn an_intercept_meets_its_target() {
    for_seeds(2000, |dice| {
        let offset = dice.vector(100.0, Space::ThreeD);
        let velocity = dice.vector(40.0, Space::ThreeD);
        let speed = dice.between(1.0, 80.0);
        match intercept_time(offset, velocity, speed) {
            Some(time) => {
                assert!(((offset + velocity * time).norm() / (speed * time) - 1.0).abs() < 1e-2)
            }
            None => assert!(velocity.norm() >= speed),
        }
    });
}

#[test]
fn a_weave_is_predicted_once_it_has_been_watched() {
    for_seeds(200, |dice| {
        let sway = dice.vector(1.0, Space::ThreeD).normalize() * 5.0;
        let frequency = dice.between(1.5, 8.0);
        let dt = dice.pick(&[1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0]);
        let at = |time: f32| sway * (frequency * time).sin() + Vec3::x() * time;
        let mut detector = OscillationDetector::default();
        let ticks = (1..=(1.0 / dt) as u32).map(|tick| tick as f32 * dt);
        let detected =
            ticks.map(|now| (now, detector.update((at(now) - at(now - dt)) / dt, 0.5, dt)));
        let (now, detected) = detected.fold((0.0, None), |_, latest| latest);
        let (acceleration, oscillation) = detected.expect("the weave is detected");
        let velocity = sway * (frequency * (frequency * now).cos()) + Vec3::x();
        let predicted = at(now) + velocity + oscillation.swerve(acceleration, 1.0);
        assert!((predicted - at(now + 1.0)).norm() < 0.5);
    });
}

#[test]
fn hinges_keep_to_their_rates_and_stops() {
    for_seeds(500, |dice| {
        let traverse = TraverseSpec {
            yaw_min: dice.between(-170.0, 0.0),
            yaw_max: dice.between(0.0, 170.0),
            pitch_min: dice.between(-90.0, 0.0),
            pitch_max: dice.between(0.0, 90.0),
            yaw_rate: dice.setting(900.0, 36000.0),
            pitch_rate: dice.setting(900.0, 36000.0),
            ..TraverseSpec::default()
        };
        let gimbal = Gimbal { forward: Vec3::z(), up: Vec3::y() };
        let mut angles = Angles::default();
        for _ in 0..50 {
            let anywhere = dice.vector(9.0, Space::ThreeD);
            let point = dice.pick(&[anywhere, anywhere, Vec3::y(), Vec3::zeros(), -Vec3::z()]);
            let wanted = gimbal.angles_from(dice.vector(1.0, Space::ThreeD), point, angles);
            let next = traverse.swing(angles, wanted, 0.1);
            assert!(traverse.allows(next, true));
            assert!((next.yaw - angles.yaw).abs() <= traverse.yaw_rate * 0.1 + 1e-3);
            assert!((next.pitch - angles.pitch).abs() <= traverse.pitch_rate * 0.1 + 1e-3);
            angles = next;
        }
    });
}

impl Gun for Vec<ScheduledShot> {
    fn may_chase(&self, _: NodeHandle) -> bool {
        true
    }

    fn fire(&mut self, shot: ScheduledShot) {
        self.push(shot);
    }
}

#[test]
fn shots_keep_the_same_times_at_any_tick_rate() {
    for_seeds(300, |dice| {
        let firing = FiringSpec {
            interval: dice.between(0.005, 0.8),
            salvo_gap: dice.setting(0.1, 0.2),
            salvo: dice.pick(&[1, 2, 5]),
            magazine: dice.pick(&[None, Some(3)]),
            reload_time: Some(dice.between(0.0, 1.0)),
            ..FiringSpec::default()
        };
        let [slow, fast] = [30, 240].map(|rate| {
            let mut control = FireControl::default();
            let mut times = Vec::new();
            let dt = 1.0 / rate as f32;
            for tick in 0..3 * rate {
                let trigger = Trigger { held: true, ..Trigger::default() };
                let mut shots = Vec::new();
                control.advance(&firing, trigger, dt, &mut shots);
                times.extend(shots.iter().map(|shot| tick as f32 * dt + shot.at));
            }
            times
        });
        assert!(slow.len().abs_diff(fast.len()) <= firing.salvo as usize);
        assert!(slow.iter().zip(&fast).all(|(a, b)| (a - b).abs() < 2e-3));
    });
}

#[test]
fn the_quick_trigonometry_matches_the_standard_librarys() {
    for step in -3600..=3600 {
        let angle = (step as f32 * 0.05).to_radians();
        for size in [0.0, 1e-12, 1.0, 1e12] {
            let y = size * angle.sin();
            let x = size * angle.cos() + 0.0;
            assert!((atan2(y, x) - y.atan2(x)).abs() < 5e-7, "{y}, {x}");
        }
        let exact = Rotation::from_scaled_axis(Vec3::y() * angle);
        assert!((about(Vec3::y(), angle).coords - exact.coords).amax() < 2e-7, "{angle}");
    }
}

#[test]
fn the_quick_sine_and_cosine_agree_with_the_librarys() {
    for step in -100_000..100_000 {
        let radians = step as f32 * 0.0137;
        let (sin, cos) = super::geometry::sin_cos(radians);
        let error = (sin - radians.sin()).abs().max((cos - radians.cos()).abs());
        assert!(error < 1e-6, "{error} at {radians}");
    }
}
