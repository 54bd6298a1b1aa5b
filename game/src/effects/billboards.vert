// `billboards.rs` writes the texture.
out vec2 place;
out vec4 color;
out vec4 look;
out vec4 shape;
out vec3 point;
out vec3 middle;
out vec3 normal;

void main() {
    int first = FIRST_TEXEL + 4 * (FIRST_QUAD + gl_VertexID / 4);
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2) * 2.0 - 1.0;
    vec4 ball = homingFetch(numbers, first);
    vec4 stretch = homingFetch(numbers, first + 1);
    vec4 tint = homingFetch(numbers, first + 2);
    look = homingFetch(numbers, first + 3);
    color = vec4(S_SRGBToLinear(tint).rgb, tint.a);
    middle = ball.xyz;
    normal = stretch.xyz;

    // A mark's quad only has to cover the surface that it is on.
    bool isMark = look.w > 0.0;
    float radius = ball.w * (isMark && !IS_2D ? 1.3 : 1.0);
    vec3 halfAxis = isMark ? vec3(0.0) : stretch.xyz;
    vec3 end = ball.xyz + halfAxis * corner.x;
    vec3 view = viewOf(end);
    vec3 across = cross(view, halfAxis);
    float halfLength = length(across) / max(radius, 1e-9);
    if (halfLength <= 1e-3) {
        across = fyrox_cameraData.upVector - view * dot(view, fyrox_cameraData.upVector);
    }
    across = normalize(across);
    point = end + (cross(across, view) * corner.x + across * corner.y) * radius;
    place = corner * vec2(1.0 + halfLength, 1.0);
    shape = vec4(halfLength, stretch.w, ball.w, 0.0);
    gl_Position = projectedNearer(point, radius);
}
