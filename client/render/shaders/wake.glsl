// A ribbon of churned water between two spreading waves. Its foam stays where it was made, and dissolves.

VARYING vec2 at;
// From -1 to 1 across the ribbon, the strength, the ribbon's width in tracks, and the strength of the waves.
VARYING vec4 wake;

#ifdef VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 values;

void main() {
  at = position;
  wake = values;
  gl_Position = to_clip * vec4(position.x, 0, position.y, 1);
}
#else

const vec3 churn_colour = vec3(0.36, 0.82, 0.9);

void main() {
  float lace = texture(waves, at * (1.0 / 150.0)).a;
  float across = abs(wake.x);
  float track = ramp(1.0, 0.3, across * wake.z) * wake.y;
  float arms = ramp(1.0, 0.88, across) * ramp(0.62, 0.9, across) * wake.y * wake.w;
  float stir = max(track, arms * 0.88);
  float foam = ramp(0.75, 1.25, stir * 0.85 + lace) * saturate(stir * 3.0) * 0.9;
  pixel = mix(vec4(churn_colour, 1) * (0.5 * track + 0.3 * arms), vec4(foam_colour, 1), foam);
}
#endif
