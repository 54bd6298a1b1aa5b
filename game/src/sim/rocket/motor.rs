//! Thrust.

use crate::settings::motor::MotorSpec;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MotorPhase {
    Ejected,
    Burning,
    BurntOut,
}

impl MotorSpec {
    #[inline]
    pub fn phase(&self, age: f32) -> MotorPhase {
        let burnt = age - self.ignition_delay;
        if burnt < 0.0 {
            MotorPhase::Ejected
        } else if self.burn_time.is_some_and(|fuel| burnt >= fuel) {
            MotorPhase::BurntOut
        } else {
            MotorPhase::Burning
        }
    }

    pub fn first_speed(&self) -> f32 {
        self.launch_speed.unwrap_or(self.speed)
    }

    /// The speed after `dt` more seconds of thrust.
    #[inline]
    pub fn thrust(&self, speed: f32, dt: f32) -> f32 {
        if self.launch_speed.is_none() {
            return self.speed;
        }
        let change = self.acceleration * dt;
        speed + (self.speed - speed).clamp(-change, change)
    }

    /// Seconds from launch for which the rocket can steer.
    pub fn powered_seconds(&self) -> f32 {
        let fuel = self.burn_time.map_or(f32::MAX, |fuel| fuel + self.ignition_delay);
        self.lifetime.min(fuel)
    }

    /// How far the rocket has flown along its nose after `seconds`, if it does not turn.
    pub fn distance_after(&self, seconds: f32) -> f32 {
        let first = self.first_speed();
        let burning = (seconds - self.ignition_delay).max(0.0);
        let last = self.thrust(first, burning.min(self.burn_time.unwrap_or(f32::MAX)));
        let ramp = ((last - first).abs() / self.acceleration.max(1e-6)).min(burning);
        first * (seconds - burning) + 0.5 * (first + last) * ramp + last * (burning - ramp)
    }

    /// Seconds for which a shell that is fired straight up stays in the air, at most.
    pub fn longest_flight(&self) -> f32 {
        2.0 * self.speed / self.gravity + 2.0 * self.burn_time.unwrap_or(0.0)
    }

    /// Whether gravity ever acts on the rocket.
    pub fn falls(&self) -> bool {
        self.drop_after(self.lifetime) > 0.0
    }

    /// How far gravity has pulled an unsteered rocket down after `seconds`. Gravity acts before
    /// ignition and after burn-out, and the speed gained before ignition is kept.
    pub fn drop_after(&self, seconds: f32) -> f32 {
        let ejected = seconds.min(self.ignition_delay);
        let burnt_out =
            (seconds - self.ignition_delay - self.burn_time.unwrap_or(f32::MAX)).max(0.0);
        self.gravity * (ejected * (seconds - 0.5 * ejected) + 0.5 * burnt_out * burnt_out)
    }
}
