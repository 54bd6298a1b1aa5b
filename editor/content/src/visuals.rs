//! Mesh and sprite nodes, whose art is written out on first use.

use crate::{
    asset_writer::AssetWriter, canvas::Canvas, palette::Paint, procedural_mesh::ProceduralMesh,
    scene_builder::scaled, sprites,
};
use fyrox::scene::{
    base::BaseBuilder,
    dim2::rectangle::{Rectangle, RectangleBuilder},
    mesh::{surface::SurfaceBuilder, MeshBuilder},
    node::Node,
};

impl AssetWriter {
    pub fn mesh_node(&mut self, base: BaseBuilder, file: &str, mesh: ProceduralMesh) -> Node {
        let surface = SurfaceBuilder::new(self.surface(file, mesh)).with_material(self.palette());
        MeshBuilder::new(base).with_surfaces(vec![surface.build()]).build_node()
    }

    pub fn sprite_node(
        &mut self,
        base: BaseBuilder,
        file: &str,
        canvas: Canvas,
        size: f32,
    ) -> Node {
        let rectangle = RectangleBuilder::new(base).with_material(self.sprite(file, canvas));
        scaled(rectangle.build_node(), [size, size, 1.0])
    }

    pub fn dot_sprite(&mut self, base: BaseBuilder, paint: Paint, alpha: u8, radius: f32) -> Node {
        let mut node = self.sprite_node(base, "puff", sprites::puff(), 2.0 * radius);
        if let Some(rectangle) = node.cast_mut::<Rectangle>() {
            rectangle.set_color(paint.with_alpha(alpha));
        }
        node
    }
}
