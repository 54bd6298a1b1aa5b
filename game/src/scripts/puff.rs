//! The Puff script.

use super::prelude::*;

settings! {
    /// Swells a node, shrinks it away and removes it. A few of these make an explosion out of
    /// plain meshes or rectangles.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e409")]
    pub struct Puff {
        /// Seconds from start to end.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05, tag = "s")]
        pub duration: f32 = 0.5,
        /// The share of that time in which it swells to the size that it has in the editor.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub swell: f32 = 0.25,
        /// How far it drifts, quickly at first.
        #[reflect(min_value = -1e8, max_value = 1e8, step = 0.1, tag = "m")]
        pub drift: Vector3<f32> = Vector3::zeros(),
    }
    state {
        age: f32,
        full_size: Option<Vec3>,
    }
}

impl Puff {
    /// The share of its full size that the node has at an age. None once the node has gone.
    pub(crate) fn size_at(&self, age: f32) -> Option<f32> {
        let share = age / *self.duration;
        let size = if share < *self.swell {
            ease_out(share / *self.swell)
        } else {
            ease_out((1.0 - share) / (1.0 - *self.swell))
        };
        (share < 1.0).then_some(size.max(0.01))
    }

    /// How far the node has drifted by an age.
    pub(crate) fn drift_at(&self, age: f32) -> Vec3 {
        *self.drift * ease_out((age / *self.duration).min(1.0))
    }

    /// Swells and moves its node for a tick. False once the node is to go.
    pub(crate) fn animate(&mut self, node: &mut Node, dt: f32) -> bool {
        let drifted = self.drift_at(self.age);
        self.age += dt;
        let Some(size) = self.size_at(self.age) else {
            return false;
        };
        let transform = node.local_transform_mut();
        let full_size = *self.full_size.get_or_insert(**transform.scale());
        transform.set_scale(full_size * size);
        transform.offset(self.drift_at(self.age) - drifted);
        true
    }
}

fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}
