// Positions arrive relative to the point that the camera looks at, and sizes are in CSS pixels.

/** Each instance draws one row of the crowd's texture, because GPUs, above all software ones, are slow at tiny instances. */
export const ACTORS_PER_INSTANCE = 256;

const COMMON = `#version 300 es
precision highp float;
uniform vec2 halfScreen;
uniform vec4 lens; // distance, focal length, sine and cosine of the tilt
uniform vec3 colours[3];
`;

export const GROUND_VERTEX = `${COMMON}
out vec2 screen;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  screen = corner * halfScreen / lens.y;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

export const GROUND_FRAGMENT = `${COMMON}
uniform vec3 grid;  // the camera's place in a cell, and a cell's width
uniform vec4 rings; // the viewpoint, and the reach of the foreground and the midground
in vec2 screen;
out vec4 colour;

// A line at the reach, and a wash that fades inward from it.
float ring(float metres, float reach, float pixel) {
  if (reach <= 0.0) return 0.0;
  float line = max(0.0, 1.0 - abs(metres - reach) / (1.2 * pixel));
  float share = metres / reach;
  share *= share;
  return 0.42 * line + step(metres, reach) * (0.03 + 0.06 * share * share * share);
}

void main() {
  float north = screen.y * lens.x / (lens.w - screen.y * lens.z);
  float depth = lens.x + north * lens.z;
  vec2 ground = vec2(screen.x * depth, north);
  float near = min(1.0, lens.x / depth);

  vec2 cell = (ground + grid.xy) / grid.z;
  vec2 gaps = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
  float line = max(0.0, 1.0 - min(gaps.x, gaps.y));
  vec3 shade = mix(vec3(0.06, 0.06, 0.17), vec3(0.022, 0.033, 0.072), near);
  shade += vec3(0.05, 0.062, 0.11) * line * near * near;

  float metres = distance(ground, rings.xy);
  float pixel = length(vec2(dFdx(metres), dFdy(metres))) + 1e-6;
  shade += colours[2] * ring(metres, rings.z, pixel) + colours[1] * 0.7 * ring(metres, rings.w, pixel);
  colour = vec4(shade, 1.0);
}`;

export const CROWD_VERTEX = `${COMMON}
uniform highp sampler2D crowd; // two texels each: x, y, z, yaw; and level, speed, what is left of a flash, its colour
uniform int count;
out vec2 local; // in half-lengths of the dart, x forward
flat out vec4 tint;
flat out vec3 shape; // radius in pixels, length of the trail, strength of the glow

const vec2 CORNERS[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));
const vec3 RADIUS_METRES = vec3(0.66, 0.68, 0.8);
const vec3 MIN_PIXELS = vec3(1.9, 2.4, 3.0);
const vec3 GLOW = vec3(0.14, 0.2, 0.3);
const float HOP_METRES = 1.2;

void main() {
  int column = gl_VertexID / 6;
  vec4 pose = texelFetch(crowd, ivec2(column * 2, gl_InstanceID), 0);
  vec4 extra = texelFetch(crowd, ivec2(column * 2 + 1, gl_InstanceID), 0);
  int level = int(extra.x);
  float flash = 4.0 * extra.z * (1.0 - extra.z);
  vec3 flashColour = vec3((ivec3(extra.w) >> ivec3(16, 8, 0)) & 255) / 255.0;
  pose.z += HOP_METRES * flash;
  float depth = lens.x + pose.y * lens.z - pose.z * lens.w;
  if (gl_InstanceID * ${ACTORS_PER_INSTANCE} + column >= count || depth < lens.x * 0.05) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  vec2 centre = vec2(pose.x, pose.y * lens.w + pose.z * lens.z) / depth;

  // The dart faces the camera, and points the way that its heading runs on the screen.
  vec2 heading = vec2(cos(radians(pose.w)), sin(radians(pose.w)));
  vec2 along = vec2(heading.x, heading.y * lens.w) - centre * heading.y * lens.z;
  vec2 forward = normalize(along);
  float radius = max(RADIUS_METRES[level] * lens.y / depth, MIN_PIXELS[level]);
  float trail = clamp(extra.y * 0.8, 0.0, 4.5) * min(1.0, length(along)) * smoothstep(1.0, 5.0, radius);

  vec2 corner = CORNERS[gl_VertexID % 6];
  local = vec2(mix(-max(1.7, trail + 0.4), 1.7, corner.x), corner.y * 1.7);
  vec2 offset = (forward * local.x + vec2(-forward.y, forward.x) * local.y) * radius;
  gl_Position = vec4((centre * lens.y + offset) / halfScreen, 0.0, 1.0);
  tint = vec4(mix(colours[level], flashColour, flash), mix(0.5, 1.0, min(1.0, 1.2 * lens.x / depth)));
  shape = vec3(radius, trail, GLOW[level] + 0.2 * flash);
}`;

export const CROWD_FRAGMENT = `${COMMON}
in vec2 local;
flat in vec4 tint;
flat in vec3 shape;
out vec4 colour;

void main() {
  vec2 folded = vec2(local.x, abs(local.y));
  float flank = dot(folded - vec2(1.0, 0.0), vec2(0.37, 0.929));
  float notch = dot(folded - vec2(-0.36, 0.0), vec2(-0.87, -0.493));
  float body = clamp(0.5 - max(flank, notch) * shape.x, 0.0, 1.0);
  float lit = clamp(0.5 + local.y * shape.x, 0.0, 1.0);
  vec3 paint = mix(tint.rgb * 0.74, mix(tint.rgb, vec3(1.0), 0.16), lit);

  float glow = max(0.0, 1.0 - length(local) / 1.7);
  float fade = clamp(1.0 + (local.x + 0.3) / max(shape.y, 0.01), 0.0, 1.0) * step(local.x, -0.2);
  float trail = clamp(0.5 + (0.17 * fade - folded.y) * shape.x, 0.0, 1.0) * fade * 0.45;

  // Premultiplied: the body covers what is behind it, and the light around it adds.
  colour = vec4(mix(tint.rgb * (glow * glow * shape.z * 1.6 + trail), paint, body), body) * tint.a;
}`;
