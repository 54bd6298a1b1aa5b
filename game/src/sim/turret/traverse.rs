//! How fast and how far a turret swings.

use crate::{settings::targeting::TraverseSpec, sim::gimbal::Angles};

/// The same angle between -180 and 180.
pub fn wrap(degrees: f32) -> f32 {
    degrees - 360.0 * (degrees / 360.0).round()
}

fn ordered(a: f32, b: f32) -> [f32; 2] {
    [a.min(b), a.max(b)]
}

impl TraverseSpec {
    /// The lowest and highest yaw. Reversed limits are read the right way round.
    pub fn yaw_limits(&self) -> [f32; 2] {
        ordered(self.yaw_min, self.yaw_max)
    }

    /// The lowest and highest pitch.
    pub fn pitch_limits(&self) -> [f32; 2] {
        ordered(self.pitch_min, self.pitch_max)
    }

    fn turns_freely(&self) -> bool {
        (self.yaw_max - self.yaw_min).abs() >= 360.0
    }

    /// The angle equal to `yaw` that is nearest to the middle of the arc.
    fn centred(&self, yaw: f32) -> f32 {
        let middle = 0.5 * (self.yaw_min + self.yaw_max);
        middle + wrap(yaw - middle)
    }

    /// Whether some angles are within the limits.
    pub fn allows(&self, angles: Angles, can_pitch: bool) -> bool {
        let within = |angle, [min, max]: [f32; 2]| (min - 1e-3..=max + 1e-3).contains(&angle);
        within(self.centred(angles.yaw), self.yaw_limits())
            && (!can_pitch || within(angles.pitch, self.pitch_limits()))
    }

    /// The yaw that is `degrees` further on in an idle sweep, which turns round at each limit.
    pub(crate) fn sweep(&self, yaw: f32, degrees: f32, is_going_back: &mut bool) -> f32 {
        if self.turns_freely() {
            return yaw + degrees.min(90.0);
        }
        let [min, max] = self.yaw_limits();
        let yaw = self.centred(yaw);
        *is_going_back = yaw >= max - 1e-3 || *is_going_back && yaw > min + 1e-3;
        (if *is_going_back { yaw - degrees } else { yaw + degrees }).clamp(min, max)
    }

    /// The angles after `dt` seconds of swinging from `present` towards `wanted`.
    pub(crate) fn swing(&self, present: Angles, wanted: Angles, dt: f32) -> Angles {
        let towards = |error: f32, rate: f32| error.clamp(-rate * dt, rate * dt);
        let yaw = if self.turns_freely() {
            wrap(present.yaw + towards(wrap(wanted.yaw - present.yaw), self.yaw_rate))
        } else {
            let [min, max] = self.yaw_limits();
            let now = self.centred(present.yaw);
            let mut goal = self.centred(wanted.yaw);
            if !(min..=max).contains(&goal) {
                // Favour the nearer stop, or a goal wobbling astern whips the turret between the two.
                let cost = |stop: f32| wrap(goal - stop).abs() + 0.25 * (stop - now).abs();
                goal = if cost(min) <= cost(max) { min } else { max };
            }
            now + towards(goal - now, self.yaw_rate)
        };
        let [min, max] = self.pitch_limits();
        let pitch_error = wanted.pitch.clamp(min, max) - present.pitch;
        Angles { yaw, pitch: present.pitch + towards(pitch_error, self.pitch_rate) }
    }
}
