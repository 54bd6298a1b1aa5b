// Stands in for a material's own `main`. It gives that the attributes of one vertex of one copy,
// already in the world. `instanced.rs` writes the two textures.

vec3 homingRotate(vec4 turn, vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

void main() {
    vec4 shape = homingFetch(homingVertices, 0);
    vec4 swarm = homingFetch(homingPoses, 0);
    int copy = gl_VertexID / int(shape.x);
    if (copy >= int(swarm.x)) {
        gl_Position = HOMING_NOWHERE;
        return;
    }
    vec4 place = homingFetch(homingPoses, 1 + 2 * copy);
    vec4 turn = homingFetch(homingPoses, 2 + 2 * copy);
    int first = 1 + 4 * (gl_VertexID % int(shape.x));

    vec4 homing0 = homingFetch(homingVertices, first);
    vec4 homing1 = homingFetch(homingVertices, first + 1);
    vec4 homing2 = homingFetch(homingVertices, first + 2);
    vec4 homing3 = homingFetch(homingVertices, first + 3);
    homing0.xyz = place.xyz - vec3(0.0, 0.0, swarm.y) + homingRotate(turn, homing0.xyz * place.w);
    // A rectangle has a colour where a mesh has a normal.
    if (shape.y > 0.0) {
        homing2.xyz = homingRotate(turn, homing2.xyz);
        homing3.xyz = homingRotate(turn, homing3.xyz);
    }
    ASSIGN_ATTRIBUTES
    homingOwnMain();
}
