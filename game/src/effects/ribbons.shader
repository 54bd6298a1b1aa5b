(
    name: "HomingRibbons",
    resources: [
        (name: "points", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 0),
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
            out float edge;
            out vec4 color;

            // Widens and fades as `smoke.rs` does. `ribbons.rs` writes the texture.
            void main() {
                vec4 all = homingFetch(points, 0);
                int stride = int(all.y);
                int ribbon = gl_VertexID / (2 * stride);
                int index = gl_VertexID / 2 % stride;
                int first = 3 + ribbon * stride;
                edge = float(gl_VertexID % 2) * 2.0 - 1.0;
                color = vec4(0.0);
                gl_Position = HOMING_NOWHERE;
                if (ribbon >= int(all.x) || all.z - homingFetch(points, first).w >= all.w) {
                    return;
                }

                vec4 point = homingFetch(points, first + index);
                vec3 newer = homingFetch(points, first + max(index - 1, 0)).xyz;
                vec3 older = homingFetch(points, first + min(max(index + 1, 2), stride - 1)).xyz;
                mat4 projection = fyrox_cameraData.viewProjectionMatrix;
                bool isFlat = vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
                vec3 view = isFlat
                    ? cross(fyrox_cameraData.sideVector, fyrox_cameraData.upVector)
                    : point.xyz - fyrox_cameraData.position;
                vec3 side = cross(newer - older, view);

                float faded = clamp((all.z - point.w) / all.w, 0.0, 1.0);
                vec4 widths = homingFetch(points, 1);
                side *= 0.5 * mix(widths.x, widths.y, sqrt(faded)) / max(length(side), 1e-6);
                vec4 tint = homingFetch(points, 2);
                color = vec4(S_SRGBToLinear(tint).rgb, tint.a * pow(1.0 - faded, 1.5));
                gl_Position = projection * vec4(point.xyz + side * edge, 1.0);
            }
        "#,
        fragment_shader: r#"
            in float edge;
            in vec4 color;
            out vec4 FragColor;
            void main() {
                FragColor = vec4(color.rgb, color.a * (1.0 - smoothstep(0.3, 1.0, abs(edge))));
            }
        "#,
    )],
)
