// Trees and boulders, whose light is painted on.

VARYING vec3 colour;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;

void main() {
  gl_Position = to_clip * vec4(position, 1);
  float seen = textureLod(sight, chart_uv(position.xz), 0.0).r;
  colour = through_air(through_fog(paint.rgb, seen), haze_at(gl_Position.w));
}
#else
void main() { pixel = vec4(colour, 1); }
#endif
