//! How fast a scene's turrets and rockets run: the game's time scale, or not at all with physics off.

use crate::sim::geometry::Space;
use fyrox::scene::graph::Graph;

/// The largest time scale.
pub const MAX_TIME_SCALE: f32 = 100.0;

#[derive(Debug, Default)]
pub struct SceneTime {
    /// For the tick that is running.
    pub scale: f32,
    /// The engine's length of the last tick in which the scene was read.
    pub last_real_dt: f32,
    uses_3d: bool,
    uses_2d: bool,
}

impl SceneTime {
    /// Call at the start of each tick. `most_colliders` is the space that has more colliders.
    pub fn begin_tick(&mut self, graph: &Graph, scale: f32, most_colliders: Option<Space>) {
        self.scale = if self.is_physics_off(graph, most_colliders) { 0.0 } else { scale };
    }

    /// Call for each space in which a rocket flies.
    pub fn note_space(&mut self, graph: &Graph, space: Space) {
        self.uses_3d |= space == Space::ThreeD;
        self.uses_2d |= space == Space::TwoD;
        self.begin_tick(graph, self.scale, None);
    }

    /// A 2D game may keep 3D physics off for good, and the reverse, which is no pause.
    fn is_physics_off(&self, graph: &Graph, most_colliders: Option<Space>) -> bool {
        match (*graph.physics.enabled, *graph.physics2d.enabled) {
            (true, true) => false,
            (false, false) => true,
            (false, true) => self.uses_3d || most_colliders == Some(Space::ThreeD),
            (true, false) => self.uses_2d || most_colliders == Some(Space::TwoD),
        }
    }
}
