in vec3 point;
in vec4 placeAndLength;
in vec4 widthsAndFades;
out vec4 FragColor;

void main() {
    vec2 place = placeAndLength.xy;
    float seenLength = placeAndLength.z;
    float share = clamp(0.5 + place.x / max(seenLength, 1e-9), 0.0, 1.0);
    float radius = max(mix(widthsAndFades.x, widthsAndFades.y, share), 1e-9);
    float faded = mix(widthsAndFades.z, widthsAndFades.w, share);

    // A piece fades in just as the one before it fades out, so joints do not show. Seen end on, it is a round puff.
    float halfLength = 0.5 * max(seenLength, 0.01 * radius);
    float along = smoothstep(-radius, radius, place.x + halfLength) - smoothstep(-radius, radius, place.x - halfLength);
    along *= min(0.5 * placeAndLength.w / halfLength, max(1.0, 0.5 * radius / halfLength));

    vec3 spot = point * 2.4 / max(STYLE_B.x, STYLE_B.y);
    vec2 flattened = spot.xy + spot.z * vec2(0.61, -0.47);
    float cloud = 0.6 * cloudAt(flattened) + 0.4 * cloudAt(2.3 * flattened + 7.0);
    float ragged = 0.35 + 0.65 * sqrt(faded);
    float body = 1.0 - smoothstep(0.1, 1.0, abs(place.y) / radius * (1.0 + 0.6 * ragged * cloud));
    float opacity = STYLE_A.a * pow(1.0 - faded, 1.5) * body * (1.0 + ragged * (0.3 - 0.9 * cloud));

    float alpha = 1.0 - pow(1.0 - clamp(opacity, 0.0, 0.99), along * shareSeen(point, radius, 6.0));
    FragColor = vec4(S_SRGBToLinear(STYLE_A).rgb * (1.1 - 0.35 * cloud) * alpha, alpha);
}
