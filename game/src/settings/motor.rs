//! How fast and how long a rocket flies.

use super::declare::prelude::*;

settings! {
    /// How fast and how long a rocket flies.
    pub struct Motor => MotorSpec {
        /// Top speed, in units per second.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m/s")]
        pub speed: f32 = 30.0,
        /// Seconds until the rocket expires, if it has touched nothing.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 0.5, tag = "s")]
        pub lifetime: f32 = 10.0,
        /// The speed at which it leaves the launcher. Unset, it starts at top speed.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m/s")]
        pub launch_speed: Option<f32> = None,
        /// How quickly it gets from Launch Speed to top speed, in units per second squared.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 5.0, tag = "m/s²")]
        pub acceleration: f32 = 40.0,
        /// Seconds for which it coasts, unsteered, before the motor lights.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05, tag = "s")]
        pub ignition_delay: f32 = 0.0,
        /// Seconds of fuel. After that it cannot steer, and falls. Unset, it burns for the whole
        /// lifetime.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5, tag = "s")]
        pub burn_time: Option<f32> = None,
        /// Downward pull while the motor is off, in units per second squared. Use 0 in space or
        /// in a top-down game.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m/s²")]
        pub gravity: f32 = 9.81,
        /// The share of its launcher's velocity that it starts with. A steering rocket sheds this
        /// within a few seconds.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub inherit_velocity: f32 = 0.0,
    }
}
