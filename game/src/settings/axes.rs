//! Which way a model points, and whether it is 2D or 3D.

use super::declare::prelude::*;

choice! {
    /// Whether something works in 3D or in 2D.
    pub enum Dimension = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b09" {
        /// Decided by the bodies, colliders, meshes and rectangles around it.
        Auto,
        /// 3D.
        ThreeD,
        /// 2D.
        TwoD,
    }
}

choice! {
    /// The way a model points.
    pub enum Axis = "0c1b5a52-6f0e-4d53-9d0e-3a7f6c1e8b02" {
        /// +Z in 3D and +X in 2D.
        Auto,
        /// +X.
        PlusX,
        /// -X.
        MinusX,
        /// +Y.
        PlusY,
        /// -Y.
        MinusY,
        /// +Z.
        PlusZ,
        /// -Z.
        MinusZ,
    }
}
