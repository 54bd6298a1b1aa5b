//! The Burst script, which starts the particles that `effects/bursts.rs` draws.

use super::{prelude::*, tint::appearance_of};
use crate::{
    effects::{appearance::Appearance, bursts::PlayingBurst},
    scene::{
        pose::world_matrix,
        space::{space_of, SpaceHints},
    },
    settings::axes::Dimension,
    sim::{
        battlefield::Battlefield,
        geometry::{origin, scale_of, vector_through, Matrix, Space},
    },
};
use fyrox::core::color::Color;

settings! {
    /// Throws soft particles once, when its node appears: a flash, fire, sparks or smoke. A few of
    /// these on one node make an explosion. They play on after the node is gone, and grow with its
    /// scale.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e41b")]
    pub struct Burst {
        /// How many particles.
        #[reflect(min_value = 1.0, max_value = 500.0, step = 1.0)]
        pub count: u32 = 8,
        /// Seconds for which the longest-lived particle lasts.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05, tag = "s")]
        pub duration: f32 = 0.6,
        /// Seconds before it starts.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05, tag = "s")]
        pub delay: f32 = 0.0,
        /// How wide a particle is at first.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.1, tag = "m")]
        pub start_size: f32 = 0.8,
        /// How wide it is as it vanishes.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.1, tag = "m")]
        pub end_size: f32 = 2.0,
        /// A particle's colour at first.
        pub start_color: Color = Color::opaque(255, 190, 70),
        /// Its colour as it vanishes.
        pub end_color: Color = Color::from_rgba(200, 50, 20, 120),
        /// 1 shines, as fire does. 0 hides what is behind it, as smoke does.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub glow: f32 = 1.0,
        /// 0 is a smooth disc, and 1 a ragged cloud.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        pub roughness: f32 = 1.0,
        /// How fast the fastest particle leaves, in units per second.
        #[reflect(min_value = 0.0, max_value = 1e8, step = 0.5, tag = "m/s")]
        pub speed: f32 = 5.0,
        /// The way they leave, in this node's axes. In a rocket's effect +Y points out of the
        /// surface that was struck, and in a muzzle flash +Z, or +X in 2D, is along the barrel.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
        pub direction: Vector3<f32> = Vector3::y(),
        /// How far from Direction they may leave, in degrees. 180 is all round.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0, tag = "°")]
        pub cone: f32 = 180.0,
        /// How quickly they slow down, per second.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        pub drag: f32 = 4.0,
        /// Downward pull, in units per second squared. Negative makes smoke rise.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.5, tag = "m/s²")]
        pub gravity: f32 = 0.0,
        /// Draws each particle as its path over this many seconds, which makes sparks.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01, tag = "s")]
        pub streak: f32 = 0.0,
        /// In 2D the particles stay on this node's layer. Auto goes by the scene.
        pub dimension: Dimension = Dimension::Auto,
    }
    state {
        has_played: bool,
    }
}

impl Burst {
    /// The burst of a node that has this world matrix.
    pub(crate) fn playing(
        &self,
        matrix: &Matrix,
        space: Space,
        appearance: Appearance,
    ) -> PlayingBurst {
        let scale = space.flatten(scale_of(matrix)).max();
        PlayingBurst {
            space,
            render_mask: appearance.render_mask,
            position: origin(matrix),
            direction: vector_through(matrix, *self.direction),
            age: -*self.delay,
            count: *self.count,
            duration: *self.duration,
            start_size: *self.start_size * scale,
            end_size: *self.end_size * scale,
            start_color: appearance.color(*self.start_color),
            end_color: appearance.color(*self.end_color),
            glow: *self.glow,
            roughness: *self.roughness,
            speed: *self.speed * scale,
            cone: self.cone.to_radians(),
            drag: *self.drag,
            gravity: *self.gravity * scale,
            streak: *self.streak,
        }
    }

    /// The burst of a script on `node`, the first time that this is called.
    pub(crate) fn take_playing(
        &mut self,
        graph: &Graph,
        battlefield: &Battlefield,
        node: NodeHandle,
    ) -> Option<PlayingBurst> {
        if std::mem::replace(&mut self.has_played, true) {
            return None;
        }
        let hints = SpaceHints { dimension: *self.dimension, ammunition: None };
        let space = space_of(graph, node, hints, &battlefield.colliders);
        Some(self.playing(&world_matrix(graph, node), space, appearance_of(graph, node)))
    }
}
