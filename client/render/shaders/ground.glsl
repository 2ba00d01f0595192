// Hills and cliffs. They fade out over the beach, which is part of the sea's picture.

VARYING vec3 world;
VARYING vec4 place;   // On the chart, then the haze and the width of a pixel.
VARYING vec3 ground;  // How much the coast is cliff, how well it is seen, and how flat it is.
flat VARYING vec4 facet;  // The way to the sun, and the facet's own tone.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 values;

void main() {
  gl_Position = to_clip * vec4(position, 1);
  world = position - vec3(eye.x, 0, eye.z);
  place = vec4(chart_uv(position.xz), haze_at(gl_Position.w), gl_Position.w / focal_px);
  ground = vec3(values.x, textureLod(sight, place.xy, 0.0).r, values.z);
  facet = vec4(to_sun, values.y - 0.5);
}
#else

const vec3 meadow_colour = vec3(0.55, 0.71, 0.31);
const vec3 grass_colour = vec3(0.37, 0.63, 0.28);
const vec3 wood_colour = vec3(0.26, 0.55, 0.27);
const vec3 rock_colour = vec3(0.74, 0.69, 0.59);
const vec3 wet_rock_colour = vec3(0.5, 0.48, 0.46);

void main() {
  vec4 charted = texture(chart, place.xy);
  vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
  float inland_m = -shore_m(charted);
  float cliff = ramp(0.3, 0.45, ground.x);

  float growth = charted.b + 0.16 * facet.w;
  vec3 colour = mix(meadow_colour, grass_colour, ramp(0.0, 0.45, growth));
  colour = mix(colour, wood_colour, ramp(0.55, 0.85, growth));
  float steepness = 1.0 - mix(ground.z, normal.y, 0.25) + 0.1 * cliff * ramp(26.0, 12.0, inland_m);
  float bare = ramp(0.31, 0.31 + 0.012 * place.w, steepness + 0.24 * ramp(50.0, 95.0, world.y));
  vec3 rock = mix(wet_rock_colour, rock_colour, saturate(world.y * 0.09)) * (1.0 + 0.14 * facet.w);
  colour = mix(colour, rock, max(bare, cliff * ramp(6.0, 5.0, inland_m)));

  // The chart's sun holds the shadows, and the facet's own gives it an edge.
  float sun = max(dot(normal, facet.xyz), 0.0);
  sun = mix(0.3 * charted.a + 0.7 * sun * saturate(0.15 + charted.a * 2.0), sun, bare * 0.7) + 0.05 * facet.w;
  colour *= sky_colour * (0.9 + 0.1 * normal.y) + sun_colour * sun;

  float beach_m = mix(15.0 - 6.0 * charted.b, -1.5, cliff);
  float raised = ramp(2.5, 3.5, world.y) * ramp(-3.0, 0.0, inland_m);
  float cover = max(saturate((inland_m - beach_m) / (0.3 + place.w)), raised);
  pixel = vec4(through_air(through_fog(colour, ground.y), place.z), 1) * cover;
}
#endif
