// The galaxy behind the stars. TUNNEL adds the clouds of warp, and SEA draws the sea's picture instead.

VARYING vec4 place;       // In the picture that is read, then from the middle of the screen.
flat VARYING vec2 steady;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

// For the sea: its scale and opacity. Otherwise: the aspect, the phase of drift, the stretch and the travel.
uniform vec4 settings;

void main() {
#ifdef SEA
  place = vec4(corner * 0.5 + 0.5, corner);
  steady = vec2(settings.y, sqrt(ramp(1.0, 0.75, settings.x)));
  gl_Position = vec4(corner * settings.x, 0, 1);
#else
  vec2 at = corner * vec2(settings.x, 1);
  vec2 wander = 0.05 * vec2(sin(6.2832 * settings.y), cos(6.2832 * settings.y));
  place = vec4(0.5 + wander + at * (0.44 - 0.12 * settings.z) / max(settings.x, 1.0), at);
  steady = settings.zw;
  gl_Position = vec4(corner, 0, 1);
#endif
}
#else
uniform sampler2D picture;

#ifdef SEA
// A small picture is an oval with a soft rim, which opens out to the corners as it fills the screen.
void main() {
  float out_share = mix(max(abs(place.z), abs(place.w)), length(place.zw), steady.y);
  float inside = smoothstep(0.0, 0.35 * steady.y + 1e-5, 1.0 - out_share);
  pixel = vec4(texture(picture, place.xy).rgb, 1) * (steady.x * inside);
}
#else
void main() {
  vec3 colour = texture(picture, place.xy).rgb;
#ifdef TUNNEL
  float near = inversesqrt(dot(place.zw, place.zw) + 0.002);
  vec2 wall = place.zw * near * 0.17 + 0.022 * near + steady.y + vec2(0, 0.3);
  float cloud = texture(picture, abs(2.0 * fract(wall) - 1.0)).a;
  vec3 gas = mix(vec3(0.3, 0.1, 0.62), vec3(0.08, 0.5, 0.95), saturate(0.42 * near + 0.5 * cloud - 0.45));
  float core = near * 0.075;
  vec3 tunnel = 0.3 * colour + gas * (cloud * cloud * saturate(0.2 + 0.36 * near) * ramp(14.0, 3.0, near));
  colour = mix(colour, tunnel + core * mix(vec3(0.2, 0.4, 0.9), vec3(0.8, 0.9, 1), saturate(core)), steady.x * steady.x);
#endif
  pixel = vec4(colour, 1);
}
#endif
#endif
