vec4 homingFetch(sampler2D numbers, int index) {
    return texelFetch(numbers, ivec2(index % 2048, index / 2048), 0);
}

// A position that is never drawn.
const vec4 HOMING_NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
