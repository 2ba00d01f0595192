// Stretches the picture over the target, upside down.

VARYING vec2 uv;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
  uv = vec2(corner.x, 1.0 - corner.y);
  gl_Position = vec4(corner * 2.0 - 1.0, 0, 1);
}
#else
uniform sampler2D picture;

void main() { pixel = texture(picture, uv); }
#endif
