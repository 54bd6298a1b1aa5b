//! Puffs of particles. A particle has no state: where it is follows from its burst's age.

use super::billboards::{Billboard, Billboards};
use crate::sim::geometry::{tilt, unit, Space, Vec3};
use fyrox::{core::color::Color, scene::collider::BitMask};
use oorandom::Rand32;
use std::f32::consts::TAU;

/// One play of a Burst script, in the world.
#[derive(Debug, Clone, Copy)]
pub struct PlayingBurst {
    pub space: Space,
    pub render_mask: BitMask,
    pub position: Vec3,
    pub direction: Vec3,
    /// Negative until the burst starts.
    pub age: f32,
    pub count: u32,
    pub duration: f32,
    pub start_size: f32,
    pub end_size: f32,
    pub start_color: Color,
    pub end_color: Color,
    pub glow: f32,
    pub roughness: f32,
    pub speed: f32,
    /// Radians from `direction`.
    pub cone: f32,
    pub drag: f32,
    pub gravity: f32,
    pub streak: f32,
}

impl PlayingBurst {
    pub fn draw(&self, seed: u64, billboards: &mut Billboards) {
        let space = self.space;
        let age = self.age;
        if age < 0.0 {
            return;
        }
        let axis = unit(space.flatten(self.direction)).unwrap_or(Vec3::y());
        let slowing = (-self.drag * age).exp();
        let travel = if self.drag > 1e-3 { (1.0 - slowing) / self.drag } else { age };
        let fall = Vec3::y() * (self.gravity * age);

        let mut random = Rand32::new(seed);
        for _ in 0..self.count {
            let [off_axis, around, speed, life, size] = [(); 5].map(|()| random.rand_float());
            // A lone particle, such as a flash, is exactly as the designer has set it.
            let varied =
                |roll: f32, range: f32| if self.count > 1 { 1.0 - range * roll } else { 1.0 };
            let share = age / (self.duration * varied(life, 0.45));
            if share >= 1.0 {
                continue;
            }

            let angle = match space {
                Space::ThreeD => (1.0 - off_axis * (1.0 - self.cone.cos())).acos(),
                Space::TwoD => off_axis * self.cone,
            };
            let velocity =
                tilt(axis, angle, TAU * around, space) * (self.speed * varied(speed, 0.65));
            let growth = 1.0 - (1.0 - share).powi(3);
            let width = self.start_size + (self.end_size - self.start_size) * growth;
            let mut color = self.start_color.as_frgba().lerp(&self.end_color.as_frgba(), share);
            color.w *= (3.0 * (1.0 - share)).min(1.0);
            let tail = (fall - velocity * slowing) * (0.5 * self.streak.min(age));
            billboards.push(&Billboard {
                space,
                render_mask: self.render_mask,
                is_mark: false,
                middle: self.position + velocity * travel - fall * (0.5 * age) + tail,
                radius: 0.5 * width * varied(size, 0.4),
                stretch: tail,
                color,
                glow: self.glow * (1.0 - share * share),
                roughness: self.roughness,
                seed: 50.0 * around + 0.6 * age,
                taper: if self.streak > 0.0 { 0.8 } else { 0.0 },
            });
        }
    }
}
