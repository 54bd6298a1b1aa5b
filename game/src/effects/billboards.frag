in vec2 place;
in vec4 color;
in vec4 look;
in vec4 shape;
in vec3 point;
in vec3 middle;
in vec3 normal;
out vec4 FragColor;

float cloudOf(vec2 at) {
    return 0.65 * cloudAt(1.7 * at + look.z) + 0.35 * cloudAt(4.1 * at - look.z);
}

// In 3D a mark is painted on whatever solid thing is near its plane, so it follows bumps and stops at a ledge.
void paintMark() {
    vec2 at = place;
    float share = 1.0;
    if (!IS_2D) {
        vec3 view = viewOf(point);
        vec3 seen = point - sightOf(point) + view * sceneDepth() / dot(view, cameraAxis());
        vec3 offset = (seen - middle) / shape.z;
        vec3 along = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
        at = vec2(dot(offset, along), dot(offset, cross(normal, along)));
        share = (1.0 - smoothstep(0.1, 0.25, abs(dot(offset, normal)))) * shareOfPass(seen);
    }
    float cloud = cloudOf(1.5 * at);
    float alpha = color.a * share * (1.0 - smoothstep(0.25, 1.0, length(at) * (1.0 + 0.9 * cloud)));
    FragColor = vec4(color.rgb, 1.0) * alpha;
}

void main() {
    if (look.w > 0.5) {
        paintMark();
        return;
    }
    float glow = look.x;
    float roughness = look.y;
    float onAxis = clamp(place.x, -shape.x, shape.x);
    float narrowing = shape.y * (0.5 + 0.5 * onAxis / max(shape.x, 1e-3));
    float fromAxis = length(place - vec2(onAxis, 0.0)) / (1.0 - 0.85 * narrowing);

    float cloud = roughness > 0.0 ? cloudOf(place) : 0.0;
    float edge = fromAxis * (1.0 + 0.7 * roughness * cloud);
    float body = 1.0 - smoothstep(0.3 * roughness, 1.0, edge);
    float alpha = color.a * body * mix(body, 1.0, 0.3 + 0.7 * roughness) * (1.0 - narrowing * narrowing);
    // A player's own muzzle flash is near the camera, and is meant to be seen.
    alpha *= shareSeen(point, shape.z, mix(5.0, 2.0, glow));

    // Smoke is lit from above, and fire is white-hot in the middle.
    float shade = 1.0 + roughness * (0.4 * (1.0 - glow) * place.y - 0.9 * (cloud - 0.5));
    float core = glow * glow * color.a * (1.0 - smoothstep(0.0, 0.55, edge)) * (1.0 - narrowing);
    FragColor = vec4((color.rgb * shade + 0.6 * core) * alpha, alpha * (1.0 - 0.45 * glow));
}
