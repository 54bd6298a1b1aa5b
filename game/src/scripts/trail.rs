//! The Trail script, which lays the smoke that `effects/smoke.rs` draws.

use super::prelude::*;
use crate::{
    effects::smoke::{SmokeStyle, SmokeTrails},
    scene::pose::world_matrix,
    sim::geometry::{is_finite, point_through},
};
use fyrox::{
    core::color::Color,
    scene::{
        base::BaseBuilder,
        mesh::{MeshBuilder, RenderPath},
    },
};

const SMOKE_NAME: &str = "Homing Smoke";

settings! {
    /// Smoke that stays where it was laid, and fades after its node is gone.
    #[derive(TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e407")]
    pub struct Trail {
        /// The colour of fresh smoke. It fades to nothing from this.
        pub color: Color = Color::from_rgba(235, 235, 240, 200),
        /// Seconds that it takes to fade.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.1)]
        pub duration: f32 = 1.5,
        /// How wide it is when fresh.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        pub start_width: f32 = 0.15,
        /// How wide it is as it vanishes.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        pub end_width: f32 = 0.8,
        /// Where it comes from, measured from this node.
        #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.05)]
        pub offset: Vector3<f32> = Vector3::zeros(),
    }
}

impl Trail {
    fn lay_smoke(&self, context: &mut SceneContext, slot: usize) {
        let node = context.node;
        let point = point_through(&world_matrix(context.graph(), node), *self.offset);
        if !is_finite(point) {
            return;
        }
        let (smoke, graph) = context.smoke_mut();
        if !graph.is_valid_handle(smoke.node) {
            // Any smoke that is left was taken away by the game, with its mesh.
            *smoke = SmokeTrails::default();
            smoke.node = add_smoke_mesh(graph);
        }
        smoke.lay((node, slot), self.style(), point);
    }

    pub(crate) fn style(&self) -> SmokeStyle {
        SmokeStyle {
            color: *self.color,
            start_width: *self.start_width,
            end_width: *self.end_width,
            duration: *self.duration,
            offset: *self.offset,
        }
    }
}

fn add_smoke_mesh(graph: &mut Graph) -> NodeHandle {
    let base = BaseBuilder::new()
        .with_name(SMOKE_NAME)
        .with_cast_shadows(false)
        .with_frustum_culling(false)
        .with_script(Smoke::default());
    MeshBuilder::new(base).with_render_path(RenderPath::Forward).build(graph).to_base()
}

impl HomingScript for Trail {
    const NAME: &'static str = "Trail";
}

impl Inherit for Trail {}

impl ScriptTrait for Trail {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::start(self, ctx, |_, _| {})
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let slot = ctx.script_index;
        context::update(self, ctx, |trail, context| trail.lay_smoke(context, slot))
    }
}

/// Marks the mesh that shows a scene's smoke. Smoke is not saved, so a mesh that has come from a
/// saved game removes itself.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e408")]
pub(crate) struct Smoke {}

impl ScriptTrait for Smoke {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        context::without_settings(ctx, |context| {
            let node = context.node;
            if context.smoke_mut().0.node != node {
                context.remove_own_node(SMOKE_NAME);
            }
        })
    }
}
