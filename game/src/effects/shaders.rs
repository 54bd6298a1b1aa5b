//! The shaders that read copies from textures: the library's own, and variants of a game's.

use crate::workarounds::instanced_shader::{instanced, FETCH};
use fyrox::{
    asset::Resource,
    fxhash::FxHashMap,
    material::{
        shader::{Shader, ShaderResource},
        Material,
    },
};
use std::{collections::hash_map::Entry, sync::LazyLock};

pub static BILLBOARDS: LazyLock<ShaderResource> = LazyLock::new(|| {
    soft_shader(
        "HomingBillboards",
        include_str!("billboards.vert"),
        include_str!("billboards.frag"),
    )
});
pub static TRAILS: LazyLock<ShaderResource> = LazyLock::new(|| {
    soft_shader("HomingTrails", include_str!("trails.vert"), include_str!("trails.frag"))
});

fn soft_shader(name: &str, vertex: &str, fragment: &str) -> ShaderResource {
    let mut shader = Shader::from_string(include_str!("soft.shader")).expect("a test reads it");
    shader.definition.name = name.into();
    let pass = &mut shader.definition.passes[0];
    let camera = include_str!("camera.glsl");
    pass.vertex_shader.0 = [FETCH, camera, vertex].concat();
    pass.fragment_shader.0 = [camera, include_str!("soft.glsl"), fragment].concat();
    Resource::new_embedded(shader)
}

/// A shader is slow to compile, so each variant is made once.
#[derive(Debug, Default, Clone)]
pub struct ShaderVariants {
    /// By the original's key. Holding the original keeps its key from being given to another.
    variants: FxHashMap<u64, (ShaderResource, ShaderResource)>,
}

impl ShaderVariants {
    /// A copy of a material whose vertices come from `instanced.glsl`. None until its shader loads.
    pub fn instanced(&mut self, original: &Material) -> Option<Material> {
        let shader = original.shader();
        let key = original.shader().key();
        if let Entry::Vacant(place) = self.variants.entry(key) {
            let definition = instanced(shader.data_ref().as_loaded_ref()?.definition.clone());
            let variant = Resource::new_embedded(Shader { definition, ..Shader::default() });
            place.insert((shader.clone(), variant));
        }

        let mut material = Material::from_shader(self.variants[&key].1.clone());
        for (name, binding) in original.bindings() {
            material.bind(name.clone(), binding.clone());
        }
        Some(material)
    }
}
