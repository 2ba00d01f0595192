// A model, lit at its vertices, and fading into the water below the waterline.

VARYING vec4 lit;  // The colour, and the height above the water.
flat VARYING float veil;  // How much the surface hides what is just under it.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;   // Alpha is the share of the team's colour.
layout(location = 3) in vec4 traits;  // Glow, and whether it recoils.

uniform mat4 camera;
uniform mat4 to_world;
uniform vec4 team_colour;
uniform vec4 view;   // How well the model is seen, and how distant it is.
uniform vec4 state;  // Scorch, flash, recoil in metres, and how far it has dived.

const vec3 char_colour = vec3(0.17, 0.15, 0.15);

void main() {
  vec4 world = to_world * vec4(position - vec3(state.z * traits.y, 0, 0), 1);
  gl_Position = camera * world;
  // Full sun would bleach the team's colour, so the paint is a deeper shade of it.
  vec3 colour = mix(paint.rgb, paint.rgb * pow(team_colour.rgb, vec3(1.25)), paint.a);
  colour = mix(colour, team_colour.rgb * 1.1, 0.55 * view.y);
  colour = mix(colour, char_colour, state.x);
  vec3 facing = normalize(mat3(to_world) * normal);
  vec3 daylight = sky_colour * (0.92 + 0.22 * facing.y) + sun_colour * max(dot(facing, to_sun), 0.0);
  colour *= mix(daylight, vec3(1.1), max(traits.x, 0.8 * view.y));
  veil = mix(0.6, 0.0, state.w);
  lit = vec4(mix(through_fog(colour, view.x), vec3(0.96, 0.98, 1), state.y), world.y);
}
#else

const vec3 murk_colour = vec3(0.02, 0.3, 0.5);

void main() {
  float under = step(lit.a, 0.0);
  float murk = under * (0.36 + 0.45 * veil - 0.012 * lit.a);
  float cover = 1.0 - under * saturate(0.26 + 0.85 * veil - 0.024 * lit.a);
  pixel = vec4(mix(lit.rgb, murk_colour, murk), 1) * cover;
}
#endif
