//! The engine draws each copy of a mesh with a call of its own, and a material cannot be given other
//! vertex attributes. So to draw thousands of copies at once with the game's own material, the source of its
//! vertex shaders is rewritten to read the attributes from textures. That relies on how the engine's shaders
//! declare them.

use fyrox::{
    graphics::gpu_program::{
        SamplerFallback, SamplerKind, ShaderResourceDefinition, ShaderResourceKind,
    },
    material::shader::ShaderDefinition,
};
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// Reads a texture as an array. The library's own shaders start with it too.
pub const FETCH: &str = include_str!("../effects/fetch.glsl");

pub fn instanced(mut definition: ShaderDefinition) -> ShaderDefinition {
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
    let main = include_str!("../effects/instanced.glsl").replace("ASSIGN_ATTRIBUTES", &assignments);
    format!("{own}\n{FETCH}\n{main}")
}
