// A tinted picture from the atlas.

VARYING vec2 uv;
flat VARYING vec4 colour;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 source;
layout(location = 2) in vec4 paint;

void main() {
  uv = source;
  colour = paint;
  gl_Position = to_clip * vec4(position, 1);
}
#else
uniform sampler2D atlas;

void main() { pixel = texture(atlas, uv) * colour; }
#endif
