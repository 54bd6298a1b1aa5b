//! The node that draws all that the library shows with no nodes of its own. A mesh node could not choose its
//! place in the renderer's order, or choose it anew for each camera.

use super::{
    copies::Copies, lod::LodRange, redraw::redraw, see_through::see_through_boxes,
    tint::TintedMaterials,
};
use crate::sim::{
    geometry::{Matrix, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    core::{
        color::Color, math::aabb::AxisAlignedBoundingBox, parking_lot::Mutex, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    graphics::ElementRange,
    material::{MaterialProperty, MaterialResource},
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{
        base::{Base, BaseBuilder},
        collider::BitMask,
        graph::Graph,
        mesh::RenderPath,
        node::{Node, NodeTrait, RdcControlFlow},
        pivot::Pivot,
    },
};
use std::{
    cell::RefCell,
    ops::{Deref, DerefMut},
    sync::Arc,
};

pub const CANVAS_NAME: &str = "Homing Copies";
/// Half the size of the node's bounding box. Occlusion culling must never hide it.
const EVERYWHERE: f32 = 1e5;

/// Copies of one surface of a prefab, in a variant of its own material.
#[derive(Debug, Clone)]
pub struct ModelDraw {
    pub copies: Copies,
    pub count: usize,
    pub material: MaterialResource,
    pub render_path: RenderPath,
    pub render_mask: BitMask,
    pub casts_shadows: bool,
    /// The point that the renderer sorts them by.
    pub place: Vec3,
    /// With where the copies are.
    pub lod: Option<(LodRange, Arc<[Vec3]>)>,
}

/// Soft quads, in one of the library's own shaders.
#[derive(Debug, Clone)]
pub struct SoftDraw {
    pub copies: Copies,
    pub count: usize,
    /// What the shader reads as its world matrix. The canvas fills in the last column.
    pub numbers: Matrix,
    pub render_mask: BitMask,
    pub order: SoftOrder,
    /// Of two at one depth, the higher is drawn later.
    pub rank: u64,
}

/// The renderer keeps one place in its order for each material.
#[derive(Debug, Clone)]
pub enum SoftOrder {
    /// Among the sprites of a 2D scene.
    Layer { place: Vec3, material: MaterialResource },
    /// See `see_through.rs`.
    AroundSeeThrough { before: MaterialResource, after: MaterialResource },
}

/// What one frame shows.
#[derive(Debug, Default, Clone)]
pub struct Frame {
    pub models: Vec<ModelDraw>,
    pub soft: Vec<SoftDraw>,
    /// Nodes of the scene that are drawn again in a tint. That leaves their own materials, and so a save, alone.
    pub tinted: Vec<(NodeHandle, Color)>,
    /// Other graphs, which are shown as parts of this one.
    pub stages: Vec<Arc<Mutex<Graph>>>,
}

#[derive(Debug, Clone, Reflect, ComponentProvider)]
#[reflect(derived_type = "Node")]
pub struct Canvas {
    base: Base,
    #[reflect(hidden)]
    pub frame: Frame,
    #[reflect(hidden)]
    materials: RefCell<TintedMaterials>,
}

impl Canvas {
    /// Has the canvas `node` show a frame. If it is gone, a new one is put under `parent`.
    pub fn show(graph: &mut Graph, node: &mut NodeHandle, parent: NodeHandle, frame: Frame) {
        if let Ok(canvas) = graph.try_get_mut_of_type::<Self>(*node) {
            canvas.frame = frame;
            return;
        }
        let base = BaseBuilder::new().with_name(CANVAS_NAME).build_base();
        *node = graph.add_node(Node::new(Self { base, frame, materials: RefCell::default() }));
        graph.link_nodes(*node, parent);
        graph.update_hierarchical_data_for_descendants(*node);
    }

    fn instance(
        &self,
        world_transform: Matrix,
        element_range: ElementRange,
    ) -> SurfaceInstanceData {
        let node_handle = self.handle();
        SurfaceInstanceData { world_transform, element_range, node_handle, ..Default::default() }
    }

    fn draw_model(&self, draw: &ModelDraw, context: &mut RenderContext) {
        let is_at_level = |(range, places): &(LodRange, Arc<[Vec3]>)| {
            places.is_empty() || range.is_shown(places.iter().copied(), context.observer_position)
        };
        if !draw.lod.as_ref().is_none_or(is_at_level) {
            return;
        }
        let sort_index = context.calculate_sorting_index(draw.place);
        for (call, element_range) in (1u16..).zip(draw.copies.calls(draw.count)) {
            // This matrix moves nothing, and tells `instanced.glsl` which call it is in.
            let world_transform = Matrix::identity() * f32::from(call);
            context.storage.push(
                &draw.copies.surface,
                &draw.material,
                draw.render_path,
                sort_index,
                self.instance(world_transform, element_range),
            );
        }
    }

    /// `part` is -1 for what is behind a see-through thing, 1 for the rest, and 0 for all.
    fn draw_soft(
        &self,
        draw: &SoftDraw,
        material: &MaterialResource,
        sort_index: u64,
        part: f32,
        context: &mut RenderContext,
    ) {
        for (call, element_range) in draw.copies.calls(draw.count).enumerate() {
            let mut world_transform = draw.numbers;
            world_transform.m14 = (call * draw.copies.per_call) as f32;
            world_transform.m24 = part;
            context.storage.push(
                &draw.copies.surface,
                material,
                RenderPath::Forward,
                sort_index,
                self.instance(world_transform, element_range),
            );
        }
    }

    fn draw_all_soft(&self, context: &mut RenderContext) {
        let mut boxes = None;
        let render_mask = context.render_mask;
        for draw in self.frame.soft.iter().filter(|draw| is_seen(draw.render_mask, render_mask)) {
            match &draw.order {
                SoftOrder::Layer { place, material } => {
                    let sort_index =
                        context.calculate_sorting_index(*place).saturating_add(2 + draw.rank);
                    self.draw_soft(draw, material, sort_index, 0.0, context);
                }
                SoftOrder::AroundSeeThrough { before, after } => {
                    let last = u64::MAX - u64::from(u8::MAX) + draw.rank;
                    let boxes = match draw.count {
                        0 => &[][..],
                        _ => boxes.get_or_insert_with(|| see_through_boxes(context)),
                    };
                    if boxes.is_empty() {
                        self.draw_soft(draw, after, last, 0.0, context);
                        continue;
                    }
                    // The renderer draws for one camera before it collects for the next.
                    for material in [before, after] {
                        let mut material = material.data_ref();
                        material
                            .set_property("boxes", MaterialProperty::Matrix4Array(boxes.to_vec()));
                        material.set_property("boxCount", boxes.len() as i32);
                    }
                    self.draw_soft(draw, before, draw.rank, -1.0, context);
                    self.draw_soft(draw, after, last, 1.0, context);
                }
            }
        }
    }

    fn draw_tinted(&self, context: &mut RenderContext) {
        let graph = context.graph;
        let mut materials = self.materials.borrow_mut();
        for &(node, tint) in
            self.frame.tinted.iter().filter(|(node, _)| graph.is_valid_handle(*node))
        {
            if is_at_level(graph, node, context) {
                redraw(context, graph, node, node, Some(&mut |own| materials.get(own, tint)));
            }
        }
    }
}

fn is_seen(render_mask: BitMask, camera_mask: BitMask) -> bool {
    render_mask & camera_mask != BitMask::none()
}

fn is_at_level(graph: &Graph, node: NodeHandle, context: &RenderContext) -> bool {
    let place = std::iter::once(graph[node].global_position());
    LodRange::of(graph, node).is_none_or(|range| range.is_shown(place, context.observer_position))
}

impl NodeTrait for Canvas {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::from_radius(EVERYWHERE)
    }

    /// A save holds a plain pivot in its place, which any program can load.
    fn id(&self) -> Uuid {
        Pivot::type_uuid()
    }

    fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
        if !self.global_visibility() {
            return RdcControlFlow::Continue;
        }
        let is_for_shadows = is_shadow_pass(context.render_pass_name);
        for draw in &self.frame.models {
            if is_seen(draw.render_mask, context.render_mask)
                && (draw.casts_shadows || !is_for_shadows)
            {
                self.draw_model(draw, context);
            }
        }
        for stage in &self.frame.stages {
            let stage = stage.lock();
            for (node, _) in stage.pair_iter() {
                if is_at_level(&stage, node, context) {
                    redraw(context, &stage, node, self.handle(), None);
                }
            }
        }
        if !is_for_shadows {
            self.draw_tinted(context);
            self.draw_all_soft(context);
        }
        RdcControlFlow::Continue
    }
}

impl Visit for Canvas {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.base.visit(name, visitor)
    }
}

impl Deref for Canvas {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Canvas {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
