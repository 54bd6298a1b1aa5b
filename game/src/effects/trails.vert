// `trails.rs` writes the texture. Each piece of a trail is a quad of its own, so none can fold over.
out vec3 point;
out vec4 placeAndLength;
out vec4 widthsAndFades;

const float GAP = 1e29;

// A neighbour, or at the end of a trail the point itself.
vec4 beside(vec4 own, int index) {
    vec4 other = index < FIRST_TEXEL ? own : homingFetch(numbers, index);
    return other.w > GAP ? own : other;
}

// The way of the curve at a point, for a piece that lasts `seconds`.
vec3 tangent(vec4 newer, vec4 older, float seconds) {
    return (older.xyz - newer.xyz) * seconds / max(newer.w - older.w, 1e-6);
}

vec4 onCurve(vec4 from, vec3 leaving, vec3 arriving, vec4 to, float share) {
    vec3 way = to.xyz - from.xyz;
    vec3 bulge = share * (1.0 - share) * mix(leaving - way, way - arriving, share);
    return mix(from, to, share) + vec4(bulge, 0.0);
}

void main() {
    int cuts = int(fyrox_instanceData.worldMatrix[2].z);
    int quad = FIRST_QUAD + gl_VertexID / 4;
    int index = FIRST_TEXEL + quad / cuts;
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2) * 2.0 - 1.0;
    float now = STYLE_B.w;
    float duration = STYLE_B.z;
    vec4 from = homingFetch(numbers, index);
    vec4 to = homingFetch(numbers, index + 1);
    point = vec3(0.0);
    placeAndLength = vec4(0.0);
    widthsAndFades = vec4(0.0);
    gl_Position = HOMING_NOWHERE;
    if (max(from.w, to.w) > GAP || now - from.w >= duration || from.xyz == to.xyz) {
        return;
    }
    if (cuts > 1) {
        vec3 leaving = tangent(beside(from, index - 1), to, from.w - to.w);
        vec3 arriving = tangent(from, beside(to, index + 2), from.w - to.w);
        vec2 shares = (float(quad % cuts) + vec2(0.0, 1.0)) / float(cuts);
        vec4 start = onCurve(from, leaving, arriving, to, shares.x);
        to = onCurve(from, leaving, arriving, to, shares.y);
        from = start;
    }

    vec2 fades = clamp((now - vec2(from.w, to.w)) / duration, 0.0, 1.0);
    vec2 radii = 0.6 * mix(vec2(STYLE_B.x), vec2(STYLE_B.y), sqrt(fades));
    float radius = max(radii.x, radii.y);
    vec3 middle = 0.5 * (from.xyz + to.xyz);
    vec3 way = to.xyz - from.xyz;
    vec3 across = cross(viewOf(middle), way);
    float seenLength = length(across);
    across = seenLength > 1e-3 * radius ? across / seenLength : fyrox_cameraData.upVector;

    vec3 end = corner.x < 0.0 ? from.xyz : to.xyz;
    point = end + (normalize(cross(across, viewOf(end))) * corner.x + across * corner.y) * radius;
    placeAndLength = vec4(corner * vec2(0.5 * seenLength + radius, radius), seenLength, length(way));
    widthsAndFades = vec4(radii, fades);
    gl_Position = projectedNearer(point, radius);
}
