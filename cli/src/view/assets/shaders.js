// One program draws everything; `style` says what.

export const STYLE = { lit: 0, voxels: 1, plain: 2, ribbon: 3, dot: 4 };

const SHADER_HEAD = `#version 300 es
precision highp float;
precision highp int;
${Object.entries(STYLE)
  .map(([name, value]) => `const int ${name.toUpperCase()} = ${value};`)
  .join("\n")}
uniform int style;
`;

export const VERTEX_SHADER = `${SHADER_HEAD}
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec3 otherEnd;
layout(location = 3) in vec4 side;
uniform vec4 placement;
uniform vec3 target;
uniform mat3 axes;
uniform mat4 projection;
uniform vec2 viewport;
uniform float pixelRatio;
uniform float lift;
out vec3 local, world, seen, paint;

void main() {
  local = position;
  world = placement.xyz + placement.w * position;
  seen = (world - target) * axes;
  paint = colour.rgb;
  // Lifting along the line of sight settles which of two layers in one plane shows, and moves nothing on screen.
  gl_Position = projection * vec4(seen, 1.0);
  vec4 lifted = projection * vec4(seen.xy, seen.z + lift, 1.0);
  if (lifted.w * gl_Position.w > 0.0) gl_Position.z = lifted.z * gl_Position.w / lifted.w;
  gl_PointSize = 9.0 * pixelRatio;
  if (style == RIBBON) {
    vec4 other = projection * vec4((otherEnd - target) * axes, 1.0);
    vec2 along = (other.xy * gl_Position.w - gl_Position.xy * other.w) * viewport;
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-20);
    gl_Position.xy += across * (2.0 * side.x - 1.0) * 2.5 * pixelRatio / viewport * gl_Position.w;
  }
}`;

export const FRAGMENT_SHADER = `${SHADER_HEAD}
in vec3 local, world, seen, paint;
uniform vec4 cut;
uniform float opacity;
uniform float brightness;
out vec4 pixel;

float light() {
  vec3 normal = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
  float key = max(dot(normal, normalize(vec3(-0.45, 0.7, 0.55))), 0.0);
  float fill = max(dot(normal, normalize(vec3(0.8, -0.1, 0.6))), 0.0);
  return (0.4 + 0.5 * key + 0.1 * fill + 0.14 * normal.z) * (gl_FrontFacing ? 1.0 : 0.8);
}

// Lines between voxels, which fade as the voxels shrink towards a pixel.
float seams() {
  vec3 width = fwidth(local);
  float widest = max(width.x, max(width.y, width.z));
  vec3 pixelsAway = abs(local - round(local)) / max(width, 1e-9) + 9.0 * step(width, vec3(0.01 * widest));
  float line = 1.0 - min(min(pixelsAway.x, pixelsAway.y), min(pixelsAway.z, 1.0));
  return 1.0 - 0.35 * line * (1.0 - smoothstep(0.15, 0.5, widest));
}

void main() {
  float shade = brightness;
  if (style <= VOXELS) shade *= light();
  if (style == VOXELS) shade *= seams();
  if (style == DOT) {
    float radius = 2.0 * length(gl_PointCoord - 0.5);
    if (radius > 1.0) discard;
    shade *= 1.0 - 0.7 * smoothstep(0.65, 0.85, radius);
  }
  if (dot(world, cut.xyz) > cut.w) discard;
  pixel = vec4(min(paint * shade, 1.0), 1.0) * opacity;
}`;
