//! The scripts that make an effect depend on what was struck.

use super::prelude::*;
use crate::{
    effects::{appearance::Appearance, marks::LaidMark},
    sim::geometry::{origin, scale_of, unit, vector_through, Matrix, Space},
};
use fyrox::core::color::Color;

settings! {
    /// On the root of an effect prefab: plays another effect in its place on a surface with a tag. Add one
    /// for each tag. The tag may be on the collider that was struck or on any node above it, and the nearest
    /// counts.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e429")]
    pub struct SurfaceEffect {
        /// The surface's tag, such as Metal.
        pub tag: String = String::new(),
        /// The prefab to play there. Empty plays nothing.
        pub effect: Option<ModelResource> = None,
    }
}

settings! {
    /// In an effect prefab: leaves a scorch mark when a weapon plays the effect on scenery that cannot move.
    /// It fades, and the oldest of a scene's marks make way for new ones.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e42a")]
    pub struct Scorch {
        /// How wide it is.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.25, tag = "m")]
        pub size: f32 = 3.0,
        /// The colour of its middle.
        pub color: Color = Color::from_rgba(20, 16, 14, 215),
        /// Seconds for which it lasts. It fades in the second half.
        #[reflect(min_value = 0.01, max_value = 3600.0, step = 1.0, tag = "s")]
        pub duration: f32 = 12.0,
    }
}

impl Scorch {
    /// The mark of a node that has this world matrix.
    pub(crate) fn laid(&self, matrix: &Matrix, space: Space, appearance: Appearance) -> LaidMark {
        LaidMark {
            space,
            render_mask: appearance.render_mask,
            position: origin(matrix),
            normal: unit(vector_through(matrix, Vec3::y())).unwrap_or(Vec3::y()),
            size: *self.size * space.flatten(scale_of(matrix)).max(),
            color: appearance.color(*self.color),
            duration: *self.duration,
            age: 0.0,
        }
    }
}
