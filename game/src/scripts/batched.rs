//! The Batched script, which only marks a prefab. The `batch` folder does the work.

use super::prelude::*;

settings! {
    /// Makes a rocket or effect prefab run with no nodes, so that a hundred thousand can fly and
    /// be drawn together. Put it on the prefab's root. Meshes, rectangles, sounds and this
    /// library's scripts still work, but lights and a game's own scripts do not.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e412")]
    pub struct Batched {}
}

/// Whether a prefab has asked to be batched.
pub fn is_batched(prefab: &Graph) -> bool {
    prefab.linear_iter().any(|node| node.has_script::<Batched>())
}
