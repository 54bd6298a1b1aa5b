//! Lets a node draw itself once more, with changes on the way to the renderer.

use crate::sim::node_map::NodeHandle;
use fyrox::{
    material::MaterialResource,
    renderer::{
        bundle::{RenderContext, RenderDataBundleStorageTrait, SurfaceInstanceData},
        cache::DynamicSurfaceCache,
    },
    scene::{
        graph::Graph,
        mesh::{
            buffer::{TriangleBufferRefMut, VertexAttributeDescriptor, VertexBufferRefMut},
            surface::SurfaceResource,
            RenderPath,
        },
    },
};

/// Gives the material to draw with. None draws nothing.
pub type Repaint<'a> = &'a mut dyn FnMut(&MaterialResource) -> Option<MaterialResource>;

struct Redrawn<'a, 'b> {
    storage: &'a mut dyn RenderDataBundleStorageTrait,
    owner: NodeHandle,
    repaint: Option<Repaint<'b>>,
}

/// Draws a node of any graph in the name of `owner`, which is in the graph that is being rendered. A node that
/// is repainted covers its own drawing.
pub fn redraw(
    context: &mut RenderContext,
    graph: &Graph,
    node: NodeHandle,
    owner: NodeHandle,
    repaint: Option<Repaint>,
) {
    graph[node].collect_render_data(&mut RenderContext {
        storage: &mut Redrawn { storage: context.storage, owner, repaint },
        graph,
        render_mask: context.render_mask,
        elapsed_time: context.elapsed_time,
        observer_position: context.observer_position,
        frustum: context.frustum,
        render_pass_name: context.render_pass_name,
        dynamic_surface_cache: context.dynamic_surface_cache,
    });
}

impl Redrawn<'_, '_> {
    fn material(&mut self, own: &MaterialResource) -> Option<MaterialResource> {
        self.repaint.as_mut().map_or_else(|| Some(own.clone()), |repaint| repaint(own))
    }
}

impl RenderDataBundleStorageTrait for Redrawn<'_, '_> {
    /// Of two rectangles at one depth, the later is seen.
    fn push_triangles(
        &mut self,
        cache: &mut DynamicSurfaceCache,
        layout: &[VertexAttributeDescriptor],
        material: &MaterialResource,
        path: RenderPath,
        sort_index: u64,
        _: NodeHandle,
        fill: &mut dyn FnMut(VertexBufferRefMut, TriangleBufferRefMut),
    ) {
        let sort_index = sort_index.saturating_add(self.repaint.is_some().into());
        if let Some(material) = self.material(material) {
            self.storage
                .push_triangles(cache, layout, &material, path, sort_index, self.owner, fill);
        }
    }

    /// Of two meshes at one depth, the earlier is seen.
    fn push(
        &mut self,
        data: &SurfaceResource,
        material: &MaterialResource,
        path: RenderPath,
        sort_index: u64,
        instance: SurfaceInstanceData,
    ) {
        let sort_index = match (&self.repaint, path) {
            (None, _) => sort_index,
            (Some(_), RenderPath::Deferred) => 0,
            (Some(_), RenderPath::Forward) => sort_index.saturating_sub(1),
        };
        if let Some(material) = self.material(material) {
            let instance = SurfaceInstanceData { node_handle: self.owner, ..instance };
            self.storage.push(data, &material, path, sort_index, instance);
        }
    }
}
