//! The Route script, which only marks a node. `scene/index.rs` reads its points.

use super::prelude::*;

settings! {
    /// Makes a route whose points are this node's children, in the order of the World Viewer, less
    /// any that have scripts. A Patrol walks it, and turrets that prefer First or Last rank enemies
    /// along it.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e414")]
    pub struct Route {}
}
