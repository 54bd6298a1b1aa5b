//! The shaders that read copies from textures: the library's own, and variants of a game's.

use fyrox::{
    asset::Resource,
    fxhash::FxHashMap,
    graphics::gpu_program::{
        SamplerFallback, SamplerKind, ShaderResourceDefinition, ShaderResourceKind,
    },
    material::{
        shader::{Shader, ShaderDefinition, ShaderResource},
        Material,
    },
};
use regex::{Captures, Regex};
use std::{collections::hash_map::Entry, sync::LazyLock};

const FETCH: &str = include_str!("fetch.glsl");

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

fn instanced(mut definition: ShaderDefinition) -> ShaderDefinition {
    let is_texture = |resource: &&ShaderResourceDefinition| {
        matches!(resource.kind, ShaderResourceKind::Texture { .. })
    };
    let free =
        definition.resources.iter().filter(is_texture).map(|resource| resource.binding + 1).max();
    for (binding, name) in (free.unwrap_or(0)..).zip(["homingVertices", "homingPoses"]) {
        let kind = ShaderResourceKind::Texture {
            kind: SamplerKind::Sampler2D,
            fallback: SamplerFallback::Black,
        };
        definition.resources.push(ShaderResourceDefinition { name: name.into(), kind, binding });
    }
    for pass in &mut definition.passes {
        pass.vertex_shader.0 = with_fetched_attributes(&pass.vertex_shader.0);
    }
    definition
}

/// Turns each attribute of a vertex shader into a plain variable, which a new `main` fills in.
fn with_fetched_attributes(source: &str) -> String {
    static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"layout\s*\(\s*location\s*=\s*(\d+)\s*\)\s*in\s+(?:\w+p\s+)?(\w+)\s+(\w+)\s*;";
        Regex::new(pattern).expect("the pattern is valid")
    });
    static MAIN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"void\s+main\s*\(").expect("the pattern is valid"));

    let mut assignments = String::new();
    let source = ATTRIBUTE.replace_all(source, |found: &Captures| {
        let (_, [location, kind, name]) = found.extract();
        let is_fetched = location.parse().is_ok_and(|location: u32| location < 4);
        let value = if is_fetched { &format!("homing{location}") } else { "0" };
        assignments += &format!("{name} = {kind}({value});\n");
        format!("{kind} {name};")
    });
    let own = MAIN.replace(&source, "void homingOwnMain(");
    let main = include_str!("instanced.glsl").replace("ASSIGN_ATTRIBUTES", &assignments);
    format!("{own}\n{FETCH}\n{main}")
}
