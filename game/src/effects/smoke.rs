//! A scene's smoke trails, drawn as one mesh. Sprites and particles would leak in the renderer,
//! and would vanish with their rocket.

use super::script_map::ScriptMap;
use crate::sim::{
    geometry::{unit, Vec3},
    node_map::NodeHandle,
};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, color::Color, math::TriangleDefinition},
    graph::SceneGraph,
    material::{shader::Shader, Material},
    scene::{
        base::BaseBuilder,
        camera::{Camera, Projection},
        dim2::rectangle::RectangleVertex,
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData},
            Mesh, MeshBuilder, RenderPath,
        },
    },
};
use std::collections::VecDeque;

pub const SMOKE_NAME: &str = "Homing Smoke";

/// A ribbon's clock starts again after this many seconds, before a 32-bit number gets too coarse for it.
const CLOCK_PERIOD: f32 = 64.0;

#[derive(Debug, Clone, Copy)]
pub struct SmokeStyle {
    pub color: Color,
    pub start_width: f32,
    pub end_width: f32,
    pub duration: f32,
    /// Where on its emitter the smoke is laid.
    pub offset: Vec3,
}

#[derive(Debug)]
struct Ribbon {
    style: SmokeStyle,
    /// Each with the time when it was laid, oldest first.
    points: VecDeque<(Vec3, f32)>,
    /// Seconds on the ribbon's own clock.
    now: f32,
    /// How fast the emitter last moved.
    speed: f32,
}

/// Where an emitter is in one tick.
pub struct SmokePoint {
    pub node: NodeHandle,
    /// The Trail script's slot on that node.
    pub slot: usize,
    pub position: Vec3,
    /// The game seconds since the last tick.
    pub dt: f32,
}

impl Ribbon {
    /// Notes the emitter's move. True if that is a jump: many times what its speed accounts for, and
    /// many times the smoke's width. `known_speed` is asked for only then.
    fn has_jumped(&mut self, to: &SmokePoint, known_speed: impl FnOnce() -> f32) -> bool {
        let distance = self.points.back().map_or(0.0, |(last, _)| (to.position - last).norm());
        let margin = 8.0 * self.style.start_width.max(self.style.end_width);
        let is_beyond = |speed: f32| distance > 4.0 * speed * to.dt + margin;
        let has_jumped = is_beyond(self.speed) && is_beyond(known_speed());
        if to.dt > 0.0 {
            self.speed = distance / to.dt;
        }
        has_jumped
    }

    /// False once all of it has faded.
    fn age(&mut self, dt: f32) -> bool {
        let Self { style, points, now, .. } = self;
        *now += dt;
        if *now > CLOCK_PERIOD {
            for (_, laid_at) in points.iter_mut() {
                *laid_at -= *now;
            }
            *now = 0.0;
        }
        let has_faded = |(_, laid_at): &(Vec3, f32)| *now - laid_at >= style.duration;
        while points.get(1).is_some_and(has_faded) {
            points.pop_front();
        }
        !points.back().is_none_or(has_faded)
    }
}

#[derive(Debug, Default)]
pub struct SmokeTrails {
    /// The mesh that shows the trails, once there have been any.
    node: NodeHandle,
    camera: NodeHandle,
    ribbons: ScriptMap<Ribbon>,
    /// Those whose emitters have jumped away, or have lost their slots to new nodes.
    broken: Vec<Ribbon>,
}

impl SmokeTrails {
    pub fn is_empty(&self) -> bool {
        self.ribbons.is_empty() && self.broken.is_empty()
    }

    /// The points of each ribbon, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3> + '_> {
        self.all().map(|ribbon| ribbon.points.iter().map(|(point, _)| *point))
    }

    fn all(&self) -> impl Iterator<Item = &Ribbon> {
        self.ribbons.values().chain(&self.broken)
    }

    /// Follows a move of the whole world.
    pub fn shift(&mut self, offset: Vec3) {
        for ribbon in self.ribbons.values_mut().chain(&mut self.broken) {
            for (point, _) in &mut ribbon.points {
                *point += offset;
            }
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.lines().flatten()
    }

    /// `known_speed` is that of the rocket that carries the emitter, or 0.
    pub fn lay(&mut self, at: &SmokePoint, style: SmokeStyle, known_speed: impl FnOnce() -> f32) {
        let key = (at.node, at.slot);
        if let Some(ribbon) = self.ribbons.take_predecessor(key) {
            self.broken.push(ribbon);
        }
        let ribbon = self.ribbons.entry(key, || Ribbon {
            style,
            points: VecDeque::new(),
            now: 0.0,
            speed: 0.0,
        });
        ribbon.style = style;
        if ribbon.has_jumped(at, known_speed) {
            self.broken.push(Ribbon { points: std::mem::take(&mut ribbon.points), ..*ribbon });
        }
        let point = at.position;
        let mut latest = ribbon.points.iter().rev();
        if let (Some((last, _)), Some((before, laid_at))) = (latest.next(), latest.next()) {
            let (first, second) = (last - before, point - last);
            let along = first.dot(&second);
            // It bends by less than 0.01 radians.
            let is_straight = along >= 0.0
                && along * along >= 0.9999 * first.norm_squared() * second.norm_squared();
            // A straight stretch needs only enough points to fade evenly.
            if is_straight && ribbon.now - laid_at < 0.1 * style.duration {
                ribbon.points.pop_back();
            }
        }
        ribbon.points.push_back((point, ribbon.now));
    }

    /// What laying a node's smoke will read first, and then next.
    #[inline]
    pub fn ribbons_of(&self, node: NodeHandle) -> impl Iterator<Item = &impl Sized> {
        self.ribbons.rows_of(node)
    }

    #[inline]
    pub fn latest_points_of(&self, node: NodeHandle) -> impl Iterator<Item = &(Vec3, f32)> {
        self.ribbons.rows_of(node).flat_map(|ribbon| ribbon.points.iter().rev().take(2))
    }

    pub fn age(&mut self, dt: f32) {
        self.ribbons.retain(|ribbon| ribbon.age(dt));

        self.broken.retain_mut(|ribbon| ribbon.age(dt));
    }

    /// Rebuilds the mesh under `parent` to face the camera.
    pub fn draw(&mut self, graph: &mut Graph, parent: NodeHandle) {
        if !graph.is_valid_handle(self.node) {
            if self.is_empty() {
                return;
            }
            let base = BaseBuilder::new()
                .with_name(SMOKE_NAME)
                .with_cast_shadows(false)
                .with_frustum_culling(false);
            self.node =
                MeshBuilder::new(base).with_render_path(RenderPath::Forward).build(graph).to_base();
            graph.link_nodes(self.node, parent);
            graph.update_hierarchical_data_for_descendants(self.node);
        }
        let camera_at = |node| {
            graph
                .try_get_of_type::<Camera>(node)
                .ok()
                .filter(|camera| camera.is_enabled() && camera.is_globally_enabled())
        };
        if camera_at(self.camera).is_none() {
            let mut nodes = graph.pair_iter().map(|(node, _)| node);
            self.camera = nodes.find(|node| camera_at(*node).is_some()).unwrap_or_default();
        }
        let Some(camera) = camera_at(self.camera) else {
            return;
        };
        let eye = camera.global_position();
        let look = camera.look_vector();
        let is_flat = matches!(camera.projection(), Projection::Orthographic(_));
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        let mut points: Vec<(Vec3, f32)> = Vec::new();
        for Ribbon { style, points: laid, now, .. } in self.all() {
            points.clear();
            points.extend(laid.iter().map(|(point, laid_at)| (*point, now - laid_at)));
            points.dedup_by(|a, b| (a.0 - b.0).norm() < 1e-4);
            for (index, (point, age)) in points.iter().enumerate() {
                let along =
                    points[(index + 1).min(points.len() - 1)].0 - points[index.max(1) - 1].0;
                let view = if is_flat { look } else { point - eye };
                let faded = (age / style.duration).min(1.0);
                let width =
                    style.start_width + (style.end_width - style.start_width) * faded.sqrt();
                let side = unit(along.cross(&view)).unwrap_or_default() * (0.5 * width);
                let alpha = f32::from(style.color.a) * (1.0 - faded).powf(1.5);
                let first = vertices.len() as u32;
                vertices.extend([-1.0, 1.0].map(|edge| RectangleVertex {
                    position: point + side * edge,
                    tex_coord: Vector2::new(edge, faded),
                    color: style.color.with_new_alpha(alpha as u8),
                }));
                if index > 0 {
                    let quad = [[first - 2, first - 1, first], [first - 1, first + 1, first]];
                    triangles.extend(quad.map(TriangleDefinition));
                }
            }
        }

        // The renderer orders see-through things by their nodes' depth. In 2D the node goes to the
        // smoke's deepest layer, or the clear corners of sprites in front would cut holes in it.
        let depths = vertices.iter().map(|vertex| vertex.position.z);
        let is_layered = is_flat && look.z > 0.999 * look.norm();
        let depth = if is_layered { depths.reduce(f32::max).unwrap_or(0.0) } else { 0.0 };
        let place = Vec3::z() * depth;
        for vertex in vertices.iter_mut() {
            vertex.position -= place;
        }
        if **graph[self.node].local_transform().position() != place {
            graph[self.node].local_transform_mut().set_position(place);
            graph.update_hierarchical_data_for_descendants(self.node);
        }
        if let Ok(mesh) = graph.try_get_mut_of_type::<Mesh>(self.node) {
            fill_mesh(mesh, &vertices, triangles);
        }
    }
}

/// Makes a mesh show these unlit triangles. They fade out as `tex_coord.x` nears 1 or -1.
pub fn fill_mesh(
    mesh: &mut Mesh,
    vertices: &[RectangleVertex],
    triangles: Vec<TriangleDefinition>,
) -> Option<()> {
    if mesh.surfaces().is_empty() {
        let shader = Shader::from_string(include_str!("smoke.shader")).ok()?;
        let material = Material::from_shader(Resource::new_embedded(shader));
        let buffer = VertexBuffer::new::<RectangleVertex>(0, Vec::new()).ok()?;
        let data = Resource::new_embedded(SurfaceData::new(buffer, TriangleBuffer::default()));
        mesh.add_surface(
            SurfaceBuilder::new(data).with_material(Resource::new_embedded(material)).build(),
        );
    }
    let resource = mesh.surfaces().first()?.data();
    let mut data = resource.data_ref();
    data.geometry_buffer.set_triangles(triangles);
    let mut buffer = data.vertex_buffer.modify();
    buffer.clear();
    buffer.push_vertices(vertices).ok()
}
