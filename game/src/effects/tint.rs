//! Recolours colours and materials.

use fyrox::{
    asset::Resource,
    core::color::Color,
    fxhash::FxHashMap,
    material::{MaterialResource, MaterialResourceBinding},
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind, TextureResource,
    },
};

/// A larger texture is left as it is, since recolouring it would stall a frame.
const MAX_PIXELS: u32 = 512 * 512;
/// A colour that is being dragged in the editor must not fill memory.
const MAX_MATERIALS: usize = 256;
const RECOLOURED_TEXTURES: [&str; 2] = ["diffuseTexture", "emissionTexture"];

/// Puts the tint in place of a colour's hue. Its grey part stays, so smoke stays grey and a flash white-hot.
#[inline]
pub fn recoloured(own: Color, tint: Color) -> Color {
    let grey = own.r.min(own.g).min(own.b);
    let hue = u16::from(own.r.max(own.g).max(own.b) - grey);
    let [r, g, b] = [tint.r, tint.g, tint.b].map(|part| grey + (hue * u16::from(part) / 255) as u8);
    Color::from_rgba(r, g, b, own.a)
}

#[derive(Debug, Default, Clone)]
pub struct TintedMaterials {
    /// By the original's key. Holding the original keeps its key from being given to another.
    known: FxHashMap<(u64, [u8; 3]), [MaterialResource; 2]>,
}

impl TintedMaterials {
    /// None while the material or its textures are loading.
    pub fn get(&mut self, original: &MaterialResource, tint: Color) -> Option<MaterialResource> {
        let key = (original.key(), [tint.r, tint.g, tint.b]);
        if let Some([_, tinted]) = self.known.get(&key) {
            return Some(tinted.clone());
        }
        let mut material = original.data_ref().as_loaded_ref()?.clone();
        for name in RECOLOURED_TEXTURES {
            let Some(MaterialResourceBinding::Texture(binding)) = material.binding_ref(name) else {
                continue;
            };
            if binding.value.as_ref().is_some_and(TextureResource::is_loading) {
                return None;
            }
            if let Some(texture) =
                binding.value.as_ref().and_then(|it| recoloured_texture(it, tint))
            {
                material.bind(name, texture);
            }
        }
        if self.known.len() >= MAX_MATERIALS {
            self.known.clear();
        }
        let tinted = Resource::new_embedded(material);
        self.known.insert(key, [original.clone(), tinted.clone()]);
        Some(tinted)
    }
}

fn recoloured_texture(original: &TextureResource, tint: Color) -> Option<TextureResource> {
    let data = original.data_ref();
    let original = data.as_loaded_ref()?;
    let pixel_bytes = match original.pixel_kind() {
        TexturePixelKind::RGBA8 => 4,
        TexturePixelKind::RGB8 => 3,
        _ => return None,
    };
    let kind = original.kind();
    if !matches!(kind, TextureKind::Rectangle { width, height } if width * height <= MAX_PIXELS) {
        return None;
    }
    let mut bytes = original.mip_level_data(0).to_vec();
    for pixel in bytes.chunks_exact_mut(pixel_bytes) {
        let Color { r, g, b, .. } = recoloured(Color::opaque(pixel[0], pixel[1], pixel[2]), tint);
        pixel[..3].copy_from_slice(&[r, g, b]);
    }
    let mut texture = Texture::from_bytes(kind, original.pixel_kind(), bytes)?;
    texture.set_magnification_filter(original.magnification_filter());
    texture.set_minification_filter(match original.magnification_filter() {
        TextureMagnificationFilter::Nearest => TextureMinificationFilter::Nearest,
        TextureMagnificationFilter::Linear => TextureMinificationFilter::Linear,
    });
    Some(Resource::new_embedded(texture))
}
