// Within a box round a ship, scales the picture of it down by two. WIPE empties that box beforehand.

noperspective VARYING vec2 uv;

#ifdef VERTEX
layout(location = 0) in vec3 position;

void main() {
  gl_Position = to_clip * vec4(position, 1);
  uv = gl_Position.xy / gl_Position.w * 0.5 + 0.5;
#ifdef WIPE
  gl_Position.z = 0.99999 * gl_Position.w;
#endif
}
#elif defined(WIPE)
void main() { pixel = vec4(0); }
#else
uniform sampler2D picture;
uniform sampler2D depths;

void main() {
  pixel = texture(picture, uv);
  if (pixel.a < 0.01) discard;
  // Edges cover more than they colour, which draws a thin dark line round a ship.
  pixel.a *= 2.0 - pixel.a;
  // At an edge the one depth that is read may have missed the ship, and the back of its box stands in.
  gl_FragDepth = min(texture(depths, uv).r, gl_FragCoord.z);
}
#endif
