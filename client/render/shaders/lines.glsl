// A line on the water, with soft edges and soft ends to its dashes.

noperspective VARYING vec2 across_px;  // From the middle of the line, and its half width.
VARYING vec2 dashes;                   // How many have passed, and whether there are any.
flat VARYING vec4 colour;

#ifdef VERTEX
layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 place;
layout(location = 2) in vec4 paint;

void main() {
  across_px = place.xy;
  dashes = place.zw;
  colour = paint;
  gl_Position = clip;
}
#else
void main() {
  float gap = ramp(0.26, 0.34, abs(fract(dashes.x) - 0.5)) * dashes.y;
  pixel = colour * (saturate(across_px.y + 0.5 - abs(across_px.x)) * (1.0 - gap));
}
#endif
