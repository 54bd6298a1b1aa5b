//! Thrust.

use crate::settings::prelude::*;

settings! {
    /// How fast and how long a rocket flies.
    pub struct Motor {
        /// Top speed, in units per second.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        pub speed: f32 = 30.0,
        /// Seconds until the rocket expires, if it has touched nothing.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 0.5)]
        pub lifetime: f32 = 10.0,
        /// The speed at which it leaves the launcher. None starts at top speed.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        pub launch_speed: Option<f32> = None,
        /// How quickly it gets from Launch Speed to top speed, in units per second squared.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
        pub acceleration: f32 = 40.0,
        /// Seconds for which it coasts, unsteered, before the motor lights.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
        pub ignition_delay: f32 = 0.0,
        /// Seconds of fuel. After that it cannot steer, and falls. None burns for the whole lifetime.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        pub burn_time: Option<f32> = None,
        /// Downward pull while the motor is off, in units per second squared. Use 0 in space or
        /// in a top-down game.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        pub gravity: f32 = 9.81,
        /// The share of its launcher's velocity that it starts with. A steering rocket sheds this
        /// within a few seconds.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub inherit_velocity: f32 = 0.0,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Ejected,
    Burning,
    BurntOut,
}

impl Motor {
    #[inline]
    pub(crate) fn phase(&self, age: f32) -> Phase {
        let burnt = age - *self.ignition_delay;
        if burnt < 0.0 {
            Phase::Ejected
        } else if self.burn_time.is_some_and(|fuel| burnt >= fuel) {
            Phase::BurntOut
        } else {
            Phase::Burning
        }
    }

    pub(crate) fn first_speed(&self) -> f32 {
        self.launch_speed.unwrap_or(*self.speed)
    }

    /// The speed after `dt` more seconds of thrust.
    #[inline]
    pub(crate) fn thrust(&self, speed: f32, dt: f32) -> f32 {
        if self.launch_speed.is_none() {
            return *self.speed;
        }
        let change = *self.acceleration * dt;
        speed + (*self.speed - speed).clamp(-change, change)
    }

    /// Seconds from launch for which it can steer.
    pub(crate) fn powered_seconds(&self) -> f32 {
        let fuel = self.burn_time.map_or(f32::MAX, |fuel| fuel + *self.ignition_delay);
        self.lifetime.min(fuel)
    }

    /// How far it has flown in a straight line after `seconds`.
    pub(crate) fn distance_after(&self, seconds: f32) -> f32 {
        let first = self.first_speed();
        let burning = (seconds - *self.ignition_delay).max(0.0);
        let last = self.thrust(first, burning);
        let ramp = ((last - first).abs() / self.acceleration.max(1e-6)).min(burning);
        first * (seconds - burning) + 0.5 * (first + last) * ramp + last * (burning - ramp)
    }
}
