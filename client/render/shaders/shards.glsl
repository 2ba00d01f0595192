// The square pixels of a ship that has burst.

flat VARYING vec4 colour;

#ifdef VERTEX
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 paint;

void main() {
  colour = paint;
  gl_Position = to_clip * vec4(place.xyz, 1);
  gl_PointSize = place.w * focal_px / gl_Position.w;
}
#else
void main() { pixel = colour; }
#endif
