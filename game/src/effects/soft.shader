// What the billboards and the trails share. `shaders.rs` fills in the code.
(
    name: "HomingSoft",
    resources: [
        (name: "numbers", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "fyrox_sceneDepth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "boxes", kind: Matrix4Array(value: [], max_len: 16)),
                (name: "boxCount", kind: Int(value: 0)),
            ]),
            binding: 2,
        ),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [(
        name: "Forward",
        draw_parameters: DrawParameters(
            cull_face: None,
            color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
            depth_write: false,
            stencil_test: None,
            depth_test: Some(LessOrEqual),
            blend: Some(BlendParameters(
                func: BlendFunc(
                    sfactor: One,
                    dfactor: OneMinusSrcAlpha,
                    alpha_sfactor: One,
                    alpha_dfactor: OneMinusSrcAlpha,
                ),
                equation: BlendEquation(rgb: Add, alpha: Add),
            )),
            stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
            scissor_box: None,
        ),
        vertex_shader: "",
        fragment_shader: "",
    )],
)
