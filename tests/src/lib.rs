//! What the tests and benchmarks share: a real engine to build scenes in, and seeded engagements.
#![allow(missing_docs)]

mod acts;
mod editing;
pub mod engagements;
pub mod field;
pub mod fields;
mod history;
pub mod level;
mod log;
mod probes;
mod project;
mod props;
mod world;

pub use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
pub use fyrox_homing::*;
pub use fyrox_homing_tools as tools;
pub use fyrox_homing_tools::{
    parts::{self, Form},
    Rotation, Space, Vec3,
};
pub use log::{with_own_log, LogLines};
pub use probes::{Drive, Inbox, RocketLog};
pub use project::Project;
pub use world::{each_space, each_way, each_way_with_nodes, Way, World};

use std::path::PathBuf;

/// The checkout, found from wherever the tests were started.
pub fn project_root() -> PathBuf {
    let start = std::env::current_dir().expect("the working directory exists");
    let root = start.ancestors().find(|folder| folder.join("data/homing").is_dir());
    root.expect("tests run inside the checkout").to_owned()
}

pub fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(&b).norm().atan2(a.dot(&b)).to_degrees()
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// Seeded random numbers.
pub struct Dice(oorandom::Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.rand_float()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.rand_range(0..choices.len() as u32) as usize]
    }

    pub fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from_fn(|_, _| self.between(-reach, reach))
    }

    pub fn direction(&mut self, space: Space) -> Vec3 {
        let mut points = std::iter::repeat_with(|| space.flatten(self.point(1.0)));
        points.find(|it| (0.1..1.0).contains(&it.norm())).unwrap_or_default().normalize()
    }
}

/// A value with some settings changed.
pub fn tuned<T: Default>(tune: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    tune(&mut value);
    value
}
