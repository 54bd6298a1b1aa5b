// Stands in for a material's own `main`. It gives that the attributes of one vertex, and the matrices of one
// copy. `instanced.rs` writes the two textures.

vec3 homingRotate(vec4 turn, vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

vec4 homingColumn(int column, vec4 place, vec4 turn) {
    vec4 own = homingFetch(homingVertices, 1 + column);
    return vec4(homingRotate(turn, own.xyz * place.w) + place.xyz * own.w, own.w);
}

void main() {
    vec4 shape = homingFetch(homingVertices, 0);
    float call = fyrox_instanceData.worldMatrix[3].w;
    int copy = (int(call) - 1) * int(shape.y) + gl_VertexID / int(shape.x);
    vec4 place = homingFetch(homingPoses, 2 * copy);
    vec4 turn = homingFetch(homingPoses, 2 * copy + 1);
    homingWorld = mat4(
        homingColumn(0, place, turn),
        homingColumn(1, place, turn),
        homingColumn(2, place, turn),
        homingColumn(3, place, turn)
    );

    int first = 5 + 4 * (gl_VertexID % int(shape.x));
    vec4 homing0 = homingFetch(homingVertices, first);
    vec4 homing1 = homingFetch(homingVertices, first + 1);
    vec4 homing2 = homingFetch(homingVertices, first + 2);
    vec4 homing3 = homingFetch(homingVertices, first + 3);
    if (shape.z > 0.0) {
        homing0 = homingWorld * homing0;
        homingWorld = mat4(1.0);
    }
    homingWorldViewProjection = fyrox_instanceData.worldViewProjection / call * homingWorld;
    ASSIGN_ATTRIBUTES
    homingOwnMain();
}
