//! The Puff script.

use super::prelude::*;
use crate::scene::spawn;

settings! {
    /// Swells a node, shrinks it away and removes it. A few of these make an explosion out of
    /// plain meshes or rectangles.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e409")]
    pub struct Puff {
        /// Seconds from start to end.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05)]
        pub duration: f32 = 0.5,
        /// The share of that time in which it swells to the size that it has in the editor.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        pub swell: f32 = 0.25,
        /// How far it drifts, quickly at first.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
        pub drift: Vector3<f32> = Vector3::zeros(),
    }
    state {
        age: f32,
        full_size: Option<Vec3>,
    }
}

impl Puff {
    fn tick(&mut self, context: &mut SceneContext) {
        let node = context.node;
        let before = (self.age / *self.duration).min(1.0);
        self.age += context.dt;
        let now = self.age / *self.duration;
        if now >= 1.0 {
            return spawn::remove(context.graph_mut(), node);
        }

        let ease_out = |share: f32| 1.0 - (1.0 - share).powi(2);
        let size = if now < *self.swell {
            ease_out(now / *self.swell)
        } else {
            ease_out((1.0 - now) / (1.0 - *self.swell))
        };
        let transform = context.graph_mut()[node].local_transform_mut();
        let full_size = *self.full_size.get_or_insert(**transform.scale());
        transform.set_scale(full_size * size.max(0.01));
        transform.offset(*self.drift * (ease_out(now) - ease_out(before)));
    }
}

impl HomingScript for Puff {
    const NAME: &'static str = "Puff";
}

impl Inherit for Puff {}

impl ScriptTrait for Puff {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::update(self, ctx, Self::tick)
    }
}
