(
    name: "HomingBillboards",
    resources: [
        (name: "billboards", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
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
        vertex_shader: r#"
            out vec2 place;
            flat out vec4 color;
            flat out vec3 look;
            flat out vec2 lengthAndTaper;

            // `billboards.rs` writes the texture.
            void main() {
                int index = gl_VertexID / 4;
                vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2) * 2.0 - 1.0;
                place = corner;
                color = vec4(0.0);
                look = vec3(0.0);
                lengthAndTaper = vec2(0.0);
                gl_Position = HOMING_NOWHERE;
                if (index >= int(homingFetch(billboards, 0).x)) {
                    return;
                }

                vec4 ball = homingFetch(billboards, 1 + 4 * index);
                vec4 stretch = homingFetch(billboards, 2 + 4 * index);
                vec4 tint = homingFetch(billboards, 3 + 4 * index);
                look = homingFetch(billboards, 4 + 4 * index).xyz;
                color = vec4(S_SRGBToLinear(tint).rgb, tint.a);

                mat4 projection = fyrox_cameraData.viewProjectionMatrix;
                bool isFlat = vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
                vec3 end = ball.xyz + stretch.xyz * corner.x;
                vec3 fromEye = end - fyrox_cameraData.position;
                vec3 view = normalize(isFlat ? cross(fyrox_cameraData.sideVector, fyrox_cameraData.upVector) : fromEye);
                vec3 across = cross(view, stretch.xyz);
                float halfLength = length(across) / max(ball.w, 1e-6);
                across = normalize(halfLength > 1e-3 ? across : fyrox_cameraData.upVector);
                vec3 point = end + (cross(across, view) * corner.x + across * corner.y) * ball.w;

                // The ground would cut it with a hard edge. So it is drawn at the depth of its near
                // side, and its lower corners are brought nearer still, up to the height of its middle.
                if (!isFlat) {
                    float lift = (end.y - point.y) / max(-view.y, 1e-3);
                    float nearer = clamp(lift, ball.w, 2.5 * ball.w);
                    point -= (point - fyrox_cameraData.position) * min(nearer / length(fromEye), 0.5);
                }
                place.x *= 1.0 + halfLength;
                lengthAndTaper = vec2(halfLength, stretch.w);
                gl_Position = projection * vec4(point, 1.0);
            }
        "#,
        fragment_shader: r#"
            in vec2 place;
            flat in vec4 color;
            flat in vec3 look;
            flat in vec2 lengthAndTaper;
            out vec4 FragColor;

            float scatter(vec2 cell) {
                return fract(sin(dot(cell, vec2(41.3, 17.9))) * 9371.7);
            }

            float cloudAt(vec2 point) {
                vec2 cell = floor(point);
                vec2 blend = smoothstep(0.0, 1.0, point - cell);
                vec2 left = vec2(scatter(cell), scatter(cell + vec2(0.0, 1.0)));
                vec2 right = vec2(scatter(cell + vec2(1.0, 0.0)), scatter(cell + 1.0));
                vec2 column = mix(left, right, blend.x);
                return mix(column.x, column.y, blend.y);
            }

            void main() {
                float glow = look.x;
                float roughness = look.y;
                float onAxis = clamp(place.x, -lengthAndTaper.x, lengthAndTaper.x);
                float narrowing = lengthAndTaper.y * (0.5 + 0.5 * onAxis / max(lengthAndTaper.x, 1e-3));
                float fromAxis = length(place - vec2(onAxis, 0.0)) / (1.0 - 0.85 * narrowing);

                float cloud = 0.0;
                if (roughness > 0.0) {
                    cloud = 0.65 * cloudAt(1.7 * place + look.z) + 0.35 * cloudAt(4.1 * place - look.z);
                }
                float edge = fromAxis * (1.0 + 0.7 * roughness * cloud);
                float body = 1.0 - smoothstep(0.3 * roughness, 1.0, edge);
                float alpha = color.a * body * mix(body, 1.0, 0.3 + 0.7 * roughness) * (1.0 - narrowing * narrowing);

                // Smoke is lit from above, and fire is white-hot in the middle.
                float shade = 1.0 + roughness * (0.4 * (1.0 - glow) * place.y - 0.9 * (cloud - 0.5));
                float core = glow * glow * color.a * (1.0 - smoothstep(0.0, 0.55, edge)) * (1.0 - narrowing);
                FragColor = vec4((color.rgb * shade + 0.6 * core) * alpha, alpha * (1.0 - 0.45 * glow));
            }
        "#,
    )],
)
