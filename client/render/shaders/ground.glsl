// Hills and cliffs. They fade out over the beach, which is part of the sea's picture.

VARYING vec3 world;
VARYING vec4 ground;  // The slope east and south, how much the coast is cliff, and how well it is seen.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 values;

void main() {
  world = position;
  ground = vec4(values.xy * 4.0 - 2.0, values.z, textureLod(sight, chart_uv(position.xz), 0.0).r);
  gl_Position = to_clip * vec4(position, 1);
}
#else

const vec3 meadow_colour = vec3(0.60, 0.77, 0.29);
const vec3 grass_colour = vec3(0.36, 0.66, 0.25);
const vec3 wood_colour = vec3(0.17, 0.47, 0.23);
const vec3 rock_colour = vec3(0.74, 0.68, 0.60);
const vec3 dark_rock_colour = vec3(0.55, 0.51, 0.50);

void main() {
  vec4 charted = texture(chart, chart_uv(world.xz));
  float depth_m = 1.0 / gl_FragCoord.w;
  vec3 facet = normalize(cross(dFdx(world), dFdy(world)));
  vec3 normal = normalize(facet + 0.6 * vec3(-ground.x, 1, -ground.y));

  vec3 colour = mix(meadow_colour, grass_colour, ramp(0.05, 0.5, charted.b));
  colour = mix(colour, wood_colour, ramp(0.55, 0.8, charted.b));
  float bare = ramp(0.775, 0.75, normal.y - 0.2 * ramp(55.0, 100.0, world.y));
  vec3 rock = mix(dark_rock_colour, rock_colour, saturate(0.3 + world.y * 0.03 + abs(fract(world.y * 0.11) - 0.5)));
  float inland_m = -shore_m(charted);
  float cliff = ramp(0.3, 0.5, ground.z);
  colour = mix(colour, rock, max(bare, cliff * ramp(8.0, 6.5, world.y)* ramp(14.0, 11.0, inland_m)));
  colour *= daylight(normal, charted.a);

  float beach_m = mix(16.0 - 7.0 * charted.b, 1.0, cliff);
  float cover = saturate((inland_m - beach_m) / (0.5 + depth_m / focal_px));
  pixel = vec4(through_air(through_fog(colour, ground.w), depth_m), 1) * cover;
}
#endif
