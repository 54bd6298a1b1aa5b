//! A rocket's size and nose.

use super::{
    axes::{Axis, Dimension},
    declare::prelude::*,
};
use fyrox::scene::collider::BitMask;

settings! {
    /// How a rocket's model sits on its path, and what it can touch.
    pub struct Shape => ShapeSpec {
        /// The way its model points. Auto is +Z in 3D and +X in 2D.
        pub forward: Axis = Axis::Auto,
        /// How far the tip is ahead of this node. The tip follows the path and the model swings
        /// behind it.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.05, tag = "m")]
        pub nose_offset: f32 = 0.0,
        /// How near the tip must come to touch something. Unset, it takes half the thickness of its
        /// collider, or 0.1 if it has none.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.05, tag = "m")]
        pub radius: Option<f32> = None,
        /// It touches only colliders that are members of one of these collision groups.
        pub hit_mask: BitMask = BitMask(u32::MAX),
        /// 3D or 2D. Auto goes by its rigid body, else by its launcher or its scene.
        pub dimension: Dimension = Dimension::Auto,
    }
}
