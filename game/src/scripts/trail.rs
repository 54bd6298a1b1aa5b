use super::prelude::*;
use crate::{
    sim::geometry::is_finite,
    world::{
        pose::{point_through, world_matrix},
        ribbons::Style,
    },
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

impl Inherit for Trail {}

impl ScriptTrait for Trail {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        stage::start(self, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let emitter = (ctx.handle, ctx.script_index);
        let Some(stage) = stage::update(self, ctx) else {
            return Ok(());
        };
        let (graph, ribbons) = (&mut stage.scene.graph, &mut stage.world.ribbons);
        let point = point_through(&world_matrix(graph, stage.node), *self.offset);
        if !is_finite(point) {
            return Ok(());
        }
        let widths = [*self.start_width, *self.end_width];
        let style =
            Style { color: *self.color, widths, duration: *self.duration, offset: *self.offset };
        ribbons.lay(emitter, style, point);
        if !graph.is_valid_handle(ribbons.node) {
            let base = BaseBuilder::new()
                .with_name(SMOKE_NAME)
                .with_cast_shadows(false)
                .with_frustum_culling(false)
                .with_script(Smoke::default());
            let mesh = MeshBuilder::new(base).with_render_path(RenderPath::Forward);
            ribbons.node = mesh.build(graph).to_base();
        }
        Ok(())
    }
}

/// Ages a scene's smoke, and removes the mesh that shows it once there is none.
#[derive(Debug, Default, Clone, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d3e0f6a-41c2-4b8e-a5d9-2f60c1b7e408")]
pub(crate) struct Smoke {}

impl ScriptTrait for Smoke {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(stage) = stage::bare(ctx) else {
            return Ok(());
        };
        let ribbons = &mut stage.world.ribbons;
        // Smoke is not saved, so a mesh that came from a saved game is nobody's.
        let is_current = ribbons.node == stage.node;
        if is_current {
            ribbons.age(stage.dt);
        }
        let node = &stage.scene.graph[stage.node];
        if (!is_current || ribbons.is_empty()) && node.is_mesh() && node.name() == SMOKE_NAME {
            stage.scene.graph.remove_node(stage.node);
        }
        Ok(())
    }
}
