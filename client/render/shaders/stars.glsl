// A star: a soft point of light, with a tail that fades.

VARYING vec2 at;  // In radii, ahead of the star and beside it.
flat VARYING vec4 star;  // Its colour, and the length of its tail.

#ifdef VERTEX
layout(location = 0) in vec2 clip;
layout(location = 1) in vec3 shape;
layout(location = 2) in vec4 paint;

void main() {
  at = shape.xy;
  star = vec4(paint.rgb, shape.z);
  gl_Position = vec4(clip, 0, 1);
}
#else
void main() {
  float along = clamp(at.x, -star.w, 0.0);
  vec2 off = at - vec2(along, 0);
  float glow = saturate(1.0 - dot(off, off));
  pixel = vec4(star.rgb * (glow * glow * (1.0 + along / (star.w + 1.0))), 0);
}
#endif
