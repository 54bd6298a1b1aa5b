(
    name: "HomingCells",
    resources: [(name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0)],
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
                    sfactor: SrcAlpha,
                    dfactor: OneMinusSrcAlpha,
                    alpha_sfactor: One,
                    alpha_dfactor: OneMinusSrcAlpha,
                ),
                equation: BlendEquation(rgb: Add, alpha: Add),
            )),
            stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
            scissor_box: None,
        ),
        vertex_shader: r#"
            layout(location = 0) in vec3 point;
            layout(location = 2) in vec4 tint;
            out vec4 color;
            void main() {
                color = vec4(S_SRGBToLinear(tint).rgb, tint.a);
                gl_Position = fyrox_instanceData.worldViewProjection * vec4(point, 1.0);
            }
        "#,
        fragment_shader: r#"
            in vec4 color;
            out vec4 FragColor;
            void main() {
                FragColor = color;
            }
        "#,
    )],
)
