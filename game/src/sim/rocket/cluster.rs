//! When a cluster rocket opens, and which way its rockets leave.

use crate::{
    settings::{abilities::ClusterSpec, warhead::Release},
    sim::geometry::{tilt, Space, Vec3},
};
use std::f32::consts::TAU;

/// How many times rockets can release rockets. A prefab that releases itself stops here.
pub const MAX_CLUSTER_DEPTH: u8 = 3;

impl ClusterSpec {
    pub(crate) fn opens_in_flight(&self, age: f32, target_distance: Option<f32>) -> bool {
        age >= self.delay
            && match self.release {
                Release::NearTarget => {
                    target_distance.is_some_and(|distance| distance <= self.distance)
                }
                Release::AfterDelay => true,
                Release::OnDetonation => false,
            }
    }

    /// The way that rocket `index` leaves: around `axis` in 3D, and fanned across `axis` in 2D.
    pub(crate) fn heading(&self, axis: Vec3, index: u32, space: Space) -> Vec3 {
        if self.count == 1 {
            return axis;
        }
        let angle = self.angle.to_radians();
        let index = index as f32;
        let count = self.count as f32;
        match space {
            Space::ThreeD => tilt(axis, angle, TAU * index / count, space),
            Space::TwoD => tilt(axis, angle * (2.0 * index / (count - 1.0) - 1.0), 0.0, space),
        }
    }
}
