//! Hinge angles.

use super::{
    geometry::{about, angle_between, unit},
    guidance::intercept_time,
    motor::Motor,
    Motion, Rotation, Vec3,
};
use crate::settings::prelude::*;

settings! {
    /// How a turret swings. Angles are measured from the way it points in the editor.
    pub struct Traverse {
        /// How fast it turns left and right, in degrees per second. In 2D this is its only turn.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0)]
        pub yaw_rate: f32 = 180.0,
        /// The furthest it turns clockwise, seen down the hinge's axis. -180 with a Yaw Max of
        /// 180 turns all the way round.
        #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
        pub yaw_min: f32 = -180.0,
        /// The furthest it turns anticlockwise.
        #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
        pub yaw_max: f32 = 180.0,
        /// How fast it raises and lowers, in degrees per second.
        #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0)]
        pub pitch_rate: f32 = 180.0,
        /// The lowest it aims. Negative is below level.
        #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0)]
        pub pitch_min: f32 = -90.0,
        /// The highest it aims.
        #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0)]
        pub pitch_max: f32 = 90.0,
        /// Seconds without a target before it swings back to rest. None leaves it where it is.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        pub rest_delay: Option<f32> = Some(2.0),
    }
}

/// Degrees from rest.
#[derive(Debug, Default, Clone, Copy, PartialEq, Visit)]
#[visit(optional)]
pub struct Angles {
    pub yaw: f32,
    pub pitch: f32,
}

/// A turret's axes in its own frame.
#[derive(Debug, Clone, Copy)]
pub struct Gimbal {
    pub forward: Vec3,
    pub up: Vec3,
}

impl Gimbal {
    pub fn yaw(&self, degrees: f32) -> Rotation {
        about(self.up, degrees.to_radians())
    }

    pub fn pitch(&self, degrees: f32) -> Rotation {
        about(self.forward.cross(&self.up), degrees.to_radians())
    }

    pub fn direction(&self, angles: Angles) -> Vec3 {
        self.yaw(angles.yaw) * (self.pitch(angles.pitch) * self.forward)
    }

    /// The angles that point along `direction`. Straight up or down keeps the present yaw.
    pub fn angles(&self, direction: Vec3, present: Angles) -> Angles {
        let Some(direction) = unit(direction) else {
            return present;
        };
        let ahead = direction.dot(&self.forward);
        let aside = direction.dot(&self.up.cross(&self.forward));
        let level = ahead.hypot(aside);
        Angles {
            yaw: if level > 1e-4 { aside.atan2(ahead).to_degrees() } else { present.yaw },
            pitch: direction.dot(&self.up).atan2(level).to_degrees(),
        }
    }

    /// The angles that point a barrel at `point`, when it pitches about `pivot` and that swings
    /// round the yaw axis with it. The barrel's length plays no part, so a close target is steady.
    pub fn angles_from(&self, pivot: Vec3, point: Vec3, present: Angles) -> Angles {
        let direct = self.angles(point, present);
        let level = (point - self.up * point.dot(&self.up)).norm();
        let aside = pivot.dot(&self.up.cross(&self.forward)).clamp(-level, level);
        let ahead = (level * level - aside * aside).sqrt();
        let rise = (point - pivot).dot(&self.up);
        Angles {
            yaw: direct.yaw - aside.atan2(ahead).to_degrees(),
            pitch: rise.atan2((ahead - pivot.dot(&self.forward)).max(0.0)).to_degrees(),
        }
    }

    /// Degrees between two aims.
    pub fn error(&self, a: Angles, b: Angles) -> f32 {
        angle_between(self.direction(a), self.direction(b)).to_degrees()
    }
}

/// The same angle between -180 and 180.
fn wrap(degrees: f32) -> f32 {
    degrees - 360.0 * (degrees / 360.0).round()
}

fn ordered(a: f32, b: f32) -> [f32; 2] {
    [a.min(b), a.max(b)]
}

impl Traverse {
    /// The lowest and highest yaw. Reversed limits are read the right way round.
    pub(crate) fn yaw_limits(&self) -> [f32; 2] {
        ordered(*self.yaw_min, *self.yaw_max)
    }

    pub(crate) fn pitch_limits(&self) -> [f32; 2] {
        ordered(*self.pitch_min, *self.pitch_max)
    }

    fn turns_freely(&self) -> bool {
        (*self.yaw_max - *self.yaw_min).abs() >= 360.0
    }

    /// `yaw` as the turn of it that is nearest to the middle of the arc.
    fn centred(&self, yaw: f32) -> f32 {
        let middle = 0.5 * (*self.yaw_min + *self.yaw_max);
        middle + wrap(yaw - middle)
    }

    pub(crate) fn allows(&self, angles: Angles, can_pitch: bool) -> bool {
        let within = |angle, [min, max]: [f32; 2]| (min - 1e-3..=max + 1e-3).contains(&angle);
        within(self.centred(angles.yaw), self.yaw_limits())
            && (!can_pitch || within(angles.pitch, self.pitch_limits()))
    }

    /// The angles after `dt` seconds of swinging from `present` towards `wanted`.
    pub(crate) fn swing(&self, present: Angles, wanted: Angles, dt: f32) -> Angles {
        let towards = |error: f32, rate: f32| error.clamp(-rate * dt, rate * dt);
        let yaw = if self.turns_freely() {
            wrap(present.yaw + towards(wrap(wanted.yaw - present.yaw), *self.yaw_rate))
        } else {
            let [min, max] = self.yaw_limits();
            let (now, mut goal) = (self.centred(present.yaw), self.centred(wanted.yaw));
            if !(min..=max).contains(&goal) {
                // Favour the nearer stop, or a goal wobbling astern whips it between the two.
                let cost = |stop: f32| wrap(goal - stop).abs() + 0.25 * (stop - now).abs();
                goal = if cost(min) <= cost(max) { min } else { max };
            }
            now + towards(goal - now, *self.yaw_rate)
        };
        let [min, max] = self.pitch_limits();
        let pitch_error = wanted.pitch.clamp(min, max) - present.pitch;
        Angles { yaw, pitch: present.pitch + towards(pitch_error, *self.pitch_rate) }
    }
}

/// Where to point a shot at a target whose motion is relative to the muzzle. `share` is how much of
/// the lead to take. A shot that will fall is aimed high.
pub fn lead_point(
    target: &Motion,
    mount_velocity: Vec3,
    motor: &Motor,
    share: f32,
    falls: bool,
) -> Vec3 {
    let velocity = target.velocity - mount_velocity * *motor.inherit_velocity;
    let mut time = target.position.norm() / motor.speed.max(1e-3);
    let passes = if motor.launch_speed.is_some() { 3 } else { 1 };
    for _ in 0..passes {
        let speed = motor.distance_after(time.max(1e-3)) / time.max(1e-3);
        time =
            intercept_time(target.position, velocity, speed).unwrap_or(time).min(*motor.lifetime);
    }
    let falling = if falls { (time - motor.powered_seconds()).max(0.0) } else { 0.0 };
    let drop = 0.5 * *motor.gravity * falling * falling;
    target.position + velocity * (time * share) + Vec3::y() * drop
}
