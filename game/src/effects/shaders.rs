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
use std::collections::hash_map::Entry;

/// A shader is slow to compile, so each is made once.
#[derive(Debug, Default, Clone)]
pub struct Shaders {
    own: FxHashMap<&'static str, ShaderResource>,
    /// By the original's key. Holding the original keeps its key from being given to another.
    variants: FxHashMap<u64, (ShaderResource, ShaderResource)>,
}

impl Shaders {
    /// A material for one of the library's own shader files.
    pub fn own(&mut self, source: &'static str) -> Material {
        let shader = self.own.entry(source).or_insert_with(|| {
            let mut shader = Shader::from_string(source).expect("a test reads each of our shaders");
            for pass in &mut shader.definition.passes {
                pass.vertex_shader.0.insert_str(0, FETCH);
            }
            Resource::new_embedded(shader)
        });
        Material::from_shader(shader.clone())
    }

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
