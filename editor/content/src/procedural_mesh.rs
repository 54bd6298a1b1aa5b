//! Builds flat-shaded meshes from a few solids.

use crate::palette::Paint;
use fyrox::{
    core::{algebra::Matrix4, math::TriangleDefinition},
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::SurfaceData,
        vertex::StaticVertex,
    },
};
use fyrox_homing_tools::Vec3;
use std::f32::consts::{FRAC_PI_2, SQRT_2, TAU};

/// A radius, a distance along the axis, and the paint of the band that ends there.
pub type Ring = (f32, f32, Paint);

#[derive(Default)]
pub struct ProceduralMesh {
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

/// Places a lathe with its axis along +Z.
pub fn along_z(at: [f32; 3]) -> Matrix4<f32> {
    Matrix4::new_translation(&at.into())
}

/// Places a lathe with its axis along +Y.
pub fn along_y(at: [f32; 3]) -> Matrix4<f32> {
    along_z(at) * Matrix4::new_rotation(Vec3::x() * -FRAC_PI_2)
}

impl ProceduralMesh {
    /// A convex face, anticlockwise from outside.
    pub fn face(mut self, corners: &[Vec3], paint: Paint) -> Self {
        let mut corners = corners.to_vec();
        corners.dedup_by(|a, b| (*a - *b).norm() < 1e-5);
        let [a, b, c, ..] = corners[..] else {
            return self;
        };
        let Some(normal) = (b - a).cross(&(c - a)).try_normalize(1e-9) else {
            return self;
        };
        let (first, tangent) = (self.vertices.len() as u32, (b - a).normalize().push(1.0));
        let vertex = |&position| StaticVertex { position, tex_coord: paint.uv(), normal, tangent };
        self.vertices.extend(corners.iter().map(vertex));
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.triangles.extend(fan.map(TriangleDefinition));
        self
    }

    /// A face that shows from both sides.
    pub fn sheet(self, corners: &[[f32; 3]], paint: Paint) -> Self {
        let front: Vec<_> = corners.iter().map(|it| Vec3::from(*it)).collect();
        let back: Vec<_> = front.iter().rev().copied().collect();
        self.face(&front, paint).face(&back, paint)
    }

    /// An outline spun about an axis, with open ends.
    pub fn band(mut self, place: Matrix4<f32>, sides: u32, outline: &[Ring]) -> Self {
        for (pair, side) in outline.windows(2).flat_map(|it| (0..sides).map(move |n| (it, n))) {
            let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            let corners = corners.map(|(end, side)| corner(&place, sides, pair[end], side));
            self = self.face(&corners, pair[1].2);
        }
        self
    }

    /// An outline spun about an axis, with closed ends.
    pub fn lathe(self, place: Matrix4<f32>, sides: u32, outline: &[Ring]) -> Self {
        let (first, last) = (outline[0], outline[outline.len() - 1]);
        let back: Vec<_> = (0..sides).rev().map(|it| corner(&place, sides, first, it)).collect();
        let front: Vec<_> = (0..sides).map(|it| corner(&place, sides, last, it)).collect();
        self.band(place, sides, outline).face(&back, first.2).face(&front, last.2)
    }

    /// A box whose top is `taper` times as wide as its bottom.
    pub fn wedge(self, middle: [f32; 3], [x, y, z]: [f32; 3], taper: f32, paint: Paint) -> Self {
        let place = along_y(middle).prepend_nonuniform_scaling(&Vec3::new(x, z, y));
        self.lathe(place, 4, &[(0.5 * SQRT_2, -0.5, paint), (0.5 * SQRT_2 * taper, 0.5, paint)])
    }

    pub fn block(self, middle: [f32; 3], size: [f32; 3], paint: Paint) -> Self {
        self.wedge(middle, size, 1.0, paint)
    }

    pub fn ball(self, middle: [f32; 3], radius: f32, paint: Paint) -> Self {
        let outline = [(0.0, -1.0), (0.7, -0.7), (1.0, 0.0), (0.7, 0.7), (0.0, 1.0)];
        self.lathe(along_y(middle), 7, &outline.map(|(r, h)| (r * radius, h * radius, paint)))
    }

    pub fn finish(self) -> SurfaceData {
        let vertices = VertexBuffer::new(self.vertices.len(), self.vertices);
        SurfaceData::new(vertices.expect("the count fits"), TriangleBuffer::new(self.triangles))
    }
}

fn corner(place: &Matrix4<f32>, sides: u32, (radius, along, _): Ring, side: u32) -> Vec3 {
    let (sin, cos) = (TAU * (side as f32 + 0.5) / sides as f32).sin_cos();
    place.transform_point(&[radius * cos, radius * sin, along].into()).coords
}
