//! Numbers for a shader, in a texture of floats.

use fyrox::{
    asset::Resource,
    core::array_as_u8_slice,
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind, TextureResource,
    },
};

/// Four numbers, which a shader reads with `homingFetch`.
pub type Texel = [f32; 4];

/// The most that every WebGL 2 allows. `fetch.glsl` has this number too.
const SIDE: usize = 2048;
pub const MAX_TEXELS: usize = SIDE * SIDE;

/// A texture is uploaded whole, and stays on the graphics card for a minute after its last use. So there is
/// one for each power of two rows, which is used again whenever it fits.
#[derive(Debug, Default, Clone)]
pub struct DataTexture {
    by_size: [Option<TextureResource>; SIDE.ilog2() as usize + 1],
}

fn blank_texture(rows: usize) -> TextureResource {
    let kind = TextureKind::Rectangle { width: SIDE as u32, height: rows as u32 };
    let bytes = vec![0; rows * SIDE * size_of::<Texel>()];
    let mut texture =
        Texture::from_bytes(kind, TexturePixelKind::RGBA32F, bytes).expect("the size fits");
    // WebGL 2 cannot filter floats.
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    texture.set_anisotropy_level(1.0);
    Resource::new_embedded(texture)
}

impl DataTexture {
    /// A texture that holds some lists of numbers, end to end. Those past [`MAX_TEXELS`] are left out.
    pub fn write<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Texel]> + Clone,
    ) -> TextureResource {
        let count = lists.clone().map(<[_]>::len).sum::<usize>().min(MAX_TEXELS);
        let rows = count.div_ceil(SIDE).next_power_of_two();
        let resource =
            self.by_size[rows.ilog2() as usize].get_or_insert_with(|| blank_texture(rows));
        if count > 0 {
            let mut texture = resource.data_ref();
            let mut data = texture.modify();
            let mut room = data.data_mut();
            for bytes in lists.map(|list| array_as_u8_slice(list.as_flattened())) {
                let (part, rest) = room.split_at_mut(bytes.len().min(room.len()));
                part.copy_from_slice(&bytes[..part.len()]);
                room = rest;
            }
        }
        resource.clone()
    }
}
