//! The Boundary script. Its rule is in `sim/rocket/boundary.rs`.

use super::prelude::*;
use crate::{
    scene::pose::world_matrix,
    settings::edge::AtEdge,
    sim::{
        battlefield::bounds::Bounds,
        geometry::{origin, rotation_of, scale_of},
    },
};

settings! {
    /// Removes or bounces the rockets that leave a box, or in 2D a rectangle, around this node. It needs no
    /// collider, and can go under a camera. With several, a rocket may be in any of them.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e427")]
    pub struct Boundary {
        /// Its whole width, height and depth, in this node's axes. 0 sets no limit along that axis.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 1.0, tag = "m")]
        pub size: Vector3<f32> = Vector3::new(40.0, 40.0, 40.0),
        /// Remove a rocket with no effect, or Bounce it until its Lifetime ends.
        pub at_edge: AtEdge = AtEdge::Remove,
        /// Holds only this team's rockets. Unset, it holds all.
        #[reflect(min_value = 0.0, max_value = 65535.0, step = 1.0)]
        pub only_team: Option<u32> = None,
    }
}

/// What a script on a node is to the rockets.
pub fn bounds_of(boundary: &Boundary, graph: &Graph, node: NodeHandle) -> Bounds {
    let matrix = world_matrix(graph, node);
    let size = boundary.size.component_mul(&scale_of(&matrix)).abs();
    Bounds {
        node,
        centre: origin(&matrix),
        rotation: rotation_of(&matrix),
        half_size: size.map(|length| if length > 0.0 { 0.5 * length } else { f32::MAX }),
        bounces: *boundary.at_edge == AtEdge::Bounce,
        team: *boundary.only_team,
    }
}
