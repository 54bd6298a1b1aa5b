//! The engine draws each copy of a mesh with a call of its own, and a material cannot be given other
//! vertex attributes. So to draw thousands of copies at once with the game's own material, the source of its
//! vertex shaders is rewritten to read the attributes from textures. That relies on how the engine's shaders
//! declare them.

use fyrox::{
    graphics::gpu_program::{
        SamplerFallback, SamplerKind, ShaderResourceDefinition, ShaderResourceKind,
    },
    material::shader::{ShaderDefinition, ShaderResource, ShaderResourceExtension},
};
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// Reads a texture as an array. The library's own shaders start with it too.
pub const FETCH: &str = include_str!("../effects/fetch.glsl");

const INSTANCE_DATA: &str = "fyrox_instanceData";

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
    if !definition.resources.iter().any(|resource| resource.name.as_str() == INSTANCE_DATA) {
        let groups = definition.resources.iter().filter(|resource| !is_texture(resource));
        let binding = groups.map(|resource| resource.binding + 1).max().unwrap_or(0);
        let standard = ShaderResource::standard();
        let standard = standard.data_ref();
        let own = standard.definition.resources.iter().find(|it| it.name.as_str() == INSTANCE_DATA);
        definition
            .resources
            .extend(own.map(|own| ShaderResourceDefinition { binding, ..own.clone() }));
    }
    for pass in &mut definition.passes {
        pass.vertex_shader.0 = with_fetched_attributes(&pass.vertex_shader.0);
    }
    definition
}

/// Turns each attribute of a vertex shader, and each of its node's two matrices, into a plain variable, which a new `main` fills in.
fn with_fetched_attributes(source: &str) -> String {
    fn regex(pattern: &str) -> Regex {
        Regex::new(pattern).expect("the pattern is valid")
    }
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| regex(r"//[^\n]*|(?s:/\*.*?\*/)"));
    static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"layout\s*\(\s*location\s*=\s*(\d+)\s*\)\s*in\s+(?:\w+p\s+)?(\w+)\s+(\w+)\s*;")
    });
    static MAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"void\s+main\s*\("));

    let source = COMMENT
        .replace_all(source, " ")
        .replace("fyrox_instanceData.worldMatrix", "homingWorld")
        .replace("fyrox_instanceData.worldViewProjection", "homingWorldViewProjection");
    let mut assignments = String::new();
    let source = ATTRIBUTE.replace_all(&source, |found: &Captures| {
        let (_, [location, kind, name]) = found.extract();
        let is_fetched = location.parse().is_ok_and(|location: u32| location < 4);
        let value = if is_fetched { &format!("homing{location}") } else { "0" };
        assignments += &format!("{name} = {kind}({value});\n");
        format!("{kind} {name};")
    });
    let own = MAIN.replace(&source, "void homingOwnMain(");
    let main = include_str!("../effects/instanced.glsl").replace("ASSIGN_ATTRIBUTES", &assignments);
    format!("mat4 homingWorld;\nmat4 homingWorldViewProjection;\n{own}\n{FETCH}\n{main}")
}
