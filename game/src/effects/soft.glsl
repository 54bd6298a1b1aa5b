float scatter(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.1371, 0.2693));
    mixed += dot(mixed, mixed.yx + 27.31);
    return fract(mixed.x * mixed.y * 1.7);
}

float cloudAt(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - cell);
    vec2 left = vec2(scatter(cell), scatter(cell + vec2(0.0, 1.0)));
    vec2 right = vec2(scatter(cell + vec2(1.0, 0.0)), scatter(cell + 1.0));
    vec2 column = mix(left, right, blend.x);
    return mix(column.x, column.y, blend.y);
}

// From a value of the depth buffer to a distance along the camera's axis.
float depthOf(float stored) {
    float near = fyrox_cameraData.zNear;
    float far = fyrox_cameraData.zFar;
    return isOrthographic() ? mix(near, far, stored) : near * far / (far - stored * (far - near));
}

// Of the solid things at this pixel.
float sceneDepth() {
    return depthOf(texelFetch(fyrox_sceneDepth, ivec2(gl_FragCoord.xy), 0).r);
}

// See `see_through.rs`. From inside a box, only what is beyond its far side is behind it.
bool isBehindSeeThrough(vec3 point) {
    vec3 eye = point - sightOf(point);
    for (int index = 0; index < properties.boxCount; index++) {
        vec3 from = (properties.boxes[index] * vec4(eye, 1.0)).xyz;
        vec3 way = (properties.boxes[index] * vec4(point - eye, 0.0)).xyz + 1e-12;
        vec3 low = (-1.0 - from) / way;
        vec3 high = (1.0 - from) / way;
        vec3 entries = min(low, high);
        vec3 exits = max(low, high);
        float entry = max(entries.x, max(entries.y, entries.z));
        float leaving = min(exits.x, min(exits.y, exits.z));
        if (entry <= leaving && leaving > 0.0 && (entry > 0.0 ? entry : leaving) < 1.0) {
            return true;
        }
    }
    return false;
}

// 0 if the other of the two passes draws a point.
float shareOfPass(vec3 point) {
    return PART == 0.0 || isBehindSeeThrough(point) == (PART < 0.0) ? 1.0 : 0.0;
}

// How much is seen of a point of something round. It fades out before it meets the ground, and from `reach`
// radii away as it nears the camera.
float shareSeen(vec3 point, float radius, float reach) {
    if (IS_2D) {
        return 1.0;
    }
    float depth = depthOf(gl_FragCoord.z);
    float clearOfGround = smoothstep(0.0, radius, sceneDepth() - depth);
    float away = length(sightOf(point)) - fyrox_cameraData.zNear;
    float clearOfCamera = isOrthographic() ? 1.0 : smoothstep(0.3 * reach * radius, reach * radius, away);
    vec3 drawnAt = point - viewOf(point) * min(radius, 0.5 * length(sightOf(point)));
    return clearOfGround * clearOfCamera * shareOfPass(drawnAt);
}
