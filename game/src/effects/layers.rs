//! Sorts soft quads into those that can be drawn together, and gives each lot its materials.

use super::{
    canvas::{Frame, SoftDraw, SoftOrder},
    copies::Copies,
    data_texture::{DataTexture, Texel, MAX_TEXELS},
};
use crate::sim::geometry::{Matrix, Space, Vec3};
use fyrox::{
    asset::Resource,
    material::{shader::ShaderResource, Material, MaterialResource},
    scene::collider::BitMask,
};

/// Any more lots than this in a frame share the nearest 2D layer that there is.
const MAX_LOTS: usize = 64;

/// What the quads of a lot have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layer {
    pub render_mask: BitMask,
    /// The Z in 2D, in the thousandths that the renderer sorts by.
    depth: Option<i32>,
}

impl Layer {
    #[inline]
    pub fn new(render_mask: BitMask, space: Space, z: f32) -> Self {
        Self { render_mask, depth: (space == Space::TwoD).then_some((1e3 * z) as i32) }
    }
}

#[derive(Debug)]
struct Lot<S> {
    layer: Layer,
    style: S,
    place: Vec3,
    texels: Vec<Texel>,
}

/// The lots of one frame for one shader. `S` is whatever else a lot has in common.
#[derive(Debug)]
pub struct Lots<S> {
    lots: Vec<Lot<S>>,
    last_used: usize,
    /// Made on the first frame, so that a server with no window never pays for them.
    quads: Option<Copies>,
    numbers: DataTexture,
    /// The two for 3D, and then one for each lot in 2D.
    materials: Vec<MaterialResource>,
}

impl<S> Default for Lots<S> {
    fn default() -> Self {
        Self {
            lots: Vec::new(),
            last_used: 0,
            quads: None,
            numbers: DataTexture::default(),
            materials: Vec::new(),
        }
    }
}

impl<S: PartialEq + Copy> Lots<S> {
    /// The list to add a lot's numbers to. `place` is where one of its quads is.
    #[inline]
    pub fn texels(&mut self, layer: Layer, style: S, place: Vec3) -> &mut Vec<Texel> {
        let is_wanted = |lot: &Lot<S>| lot.layer == layer && lot.style == style;
        if !self.lots.get(self.last_used).is_some_and(is_wanted) {
            self.last_used = self
                .lots
                .iter()
                .position(is_wanted)
                .or_else(|| self.nearest(layer, style))
                .unwrap_or_else(|| {
                    self.lots.push(Lot { layer, style, place, texels: Vec::new() });
                    self.lots.len() - 1
                });
        }
        let lot = &mut self.lots[self.last_used];
        if lot.texels.is_empty() {
            lot.place = place;
        }
        &mut lot.texels
    }

    fn nearest(&self, layer: Layer, style: S) -> Option<usize> {
        let depth = layer.depth.filter(|_| self.lots.len() >= MAX_LOTS)?;
        let alike =
            self.lots.iter().enumerate().filter(|(_, lot)| {
                lot.layer.render_mask == layer.render_mask && lot.style == style
            });
        let gaps = alike.filter_map(|(index, lot)| Some((lot.layer.depth?.abs_diff(depth), index)));
        gaps.min().map(|(_, index)| index)
    }

    /// Adds the lots to a frame, and empties them. `describe` is given a lot's style and its number of texels,
    /// and gives its number of quads and the first two columns of the shader's numbers.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        shader: &ShaderResource,
        rank: u64,
        describe: impl Fn(S, usize) -> (usize, Matrix),
    ) {
        self.lots.retain(|lot| !lot.texels.is_empty());
        let texture = self.numbers.write(self.lots.iter().map(|lot| &lot.texels[..]));
        let copies = self.quads.get_or_insert_with(Copies::of_quads);
        let mut material = |index: usize| {
            while self.materials.len() <= index {
                self.materials.push(Resource::new_embedded(Material::from_shader(shader.clone())));
            }
            self.materials[index].data_ref().bind("numbers", texture.clone());
            self.materials[index].clone()
        };
        let in_3d = SoftOrder::AroundSeeThrough { before: material(0), after: material(1) };
        let nothing = SoftDraw {
            copies: copies.clone(),
            count: 0,
            numbers: Matrix::zeros(),
            render_mask: BitMask::all(),
            order: in_3d,
            rank,
        };

        let mut first = 0;
        for (index, lot) in self.lots.iter_mut().enumerate() {
            let length = lot.texels.len().min(MAX_TEXELS - first);
            let (count, mut numbers) = describe(lot.style, length);
            numbers.m13 = first as f32;
            numbers.m23 = f32::from(u8::from(lot.layer.depth.is_some()));
            let order = match lot.layer.depth {
                Some(_) => SoftOrder::Layer { place: lot.place, material: material(2 + index) },
                None => nothing.order.clone(),
            };
            frame.soft.push(SoftDraw {
                count,
                numbers,
                render_mask: lot.layer.render_mask,
                order,
                ..nothing.clone()
            });
            first += length;
            lot.texels.clear();
        }
        if self.lots.is_empty() {
            frame.soft.push(nothing);
        }
    }
}
