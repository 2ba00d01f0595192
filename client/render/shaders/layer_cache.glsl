// Lays a picture over one of the same size, from behind everything in it.

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() { gl_Position = vec4(corner, 0.99999, 1); }
#else
uniform sampler2D picture;

void main() { pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); }
#endif
