// The numbers of one draw call, which `layers.rs` and `canvas.rs` put in place of a world matrix.
#define STYLE_A fyrox_instanceData.worldMatrix[0]
#define STYLE_B fyrox_instanceData.worldMatrix[1]
#define FIRST_TEXEL int(fyrox_instanceData.worldMatrix[2].x)
#define IS_2D (fyrox_instanceData.worldMatrix[2].y > 0.0)
#define FIRST_QUAD int(fyrox_instanceData.worldMatrix[3].x)
#define PART fyrox_instanceData.worldMatrix[3].y

bool isOrthographic() {
    mat4 projection = fyrox_cameraData.viewProjectionMatrix;
    return vec3(projection[0].w, projection[1].w, projection[2].w) == vec3(0.0);
}

// The way that the camera looks, which is the way in which depth grows.
vec3 cameraAxis() {
    mat4 projection = fyrox_cameraData.viewProjectionMatrix;
    return normalize(vec3(projection[0].z, projection[1].z, projection[2].z));
}

// From the camera to a point. An orthographic camera is a plane.
vec3 sightOf(vec3 point) {
    vec3 offset = point - fyrox_cameraData.position;
    return isOrthographic() ? cameraAxis() * dot(offset, cameraAxis()) : offset;
}

vec3 viewOf(vec3 point) {
    return isOrthographic() ? cameraAxis() : normalize(point - fyrox_cameraData.position);
}

// Where to draw a point of something round. In 3D that has the depth of its near side, or the ground that
// its middle lies on would hide half of it.
vec4 projectedNearer(vec3 point, float radius) {
    vec3 sight = sightOf(point);
    float share = IS_2D ? 0.0 : min(radius / max(length(sight), 1e-9), 0.5);
    return fyrox_cameraData.viewProjectionMatrix * vec4(point - sight * share, 1.0);
}
