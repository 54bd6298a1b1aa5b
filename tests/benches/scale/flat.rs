//! The limit: rotate-towards steering alone, over plain arrays. These rockets collide with nothing.

use tests::Vec3;

#[derive(Default)]
pub struct Flat {
    positions: Vec<Vec3>,
    headings: Vec<Vec3>,
    /// Indices into the goals.
    targets: Vec<u32>,
    lives: Vec<f32>,
}

impl Flat {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn add(&mut self, position: Vec3, heading: Vec3, target: u32, lifetime: f32) {
        self.positions.push(position);
        self.headings.push(heading);
        self.targets.push(target);
        self.lives.push(lifetime);
    }

    /// `turn_rate` is in degrees a second.
    pub fn step(&mut self, goals: &[Vec3], speed: f32, turn_rate: f32, dt: f32) {
        let (sin, cos) = (turn_rate.to_radians() * dt).sin_cos();
        let flights = self.positions.iter_mut().zip(&mut self.headings);
        for ((position, heading), (target, life)) in
            flights.zip(self.targets.iter().zip(&mut self.lives))
        {
            let to_goal = goals[*target as usize] - *position;
            let distance = to_goal.norm();
            let wanted = to_goal / distance;
            let along = wanted.dot(heading);
            *heading = if along >= cos {
                wanted
            } else {
                *heading * cos + (wanted - *heading * along).normalize() * sin
            };
            *position += *heading * (speed * dt);
            *life = if distance > 1.0 { *life - dt } else { 0.0 };
        }
        for index in (0..self.len()).rev() {
            if self.lives[index] <= 0.0 {
                self.positions.swap_remove(index);
                self.headings.swap_remove(index);
                self.targets.swap_remove(index);
                self.lives.swap_remove(index);
            }
        }
    }
}
