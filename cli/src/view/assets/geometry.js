// Turns shapes into vertices. A vertex is four words: x, y, z and a colour. A ribbon's has four more.

import { decode } from "./data.js";

/**
 * @import { Frame, Shapes, Vector, Voxels } from "./data.js"
 * @import { Posed } from "./tracks.js"
 */

/** Corner i of a box is high on an axis if that axis's bit of i is set. Faces are -X, +X, -Y, +Y, -Z, +Z. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
].map(([a, b, c, d]) => [a, b, c, a, c, d]);
export const BOX_TRIANGLES = BOX_FACES.flat();
export const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

class Vertices {
  /** @param {number} count */
  constructor(count) {
    this.floats = new Float32Array(4 * count);
    this.words = new Uint32Array(this.floats.buffer);
    this.at = 0;
  }

  /**
   * @param {ArrayLike<number>} points
   * @param {number} index
   * @param {number} word
   */
  point(points, index, word) {
    for (let axis = 0; axis < 3; axis++) this.floats[this.at++] = points[3 * index + axis];
    this.words[this.at++] = word;
  }

  /**
   * @param {ArrayLike<number>} boxes six numbers each
   * @param {number} index
   * @param {number[]} corners
   * @param {number} colour
   */
  box(boxes, index, corners, colour) {
    for (const corner of corners) {
      for (let axis = 0; axis < 3; axis++)
        this.floats[this.at++] = boxes[6 * index + axis + 3 * ((corner >> axis) & 1)];
      this.words[this.at++] = colour;
    }
  }
}

/**
 * @param {Shapes} shapes
 * @param {number} verticesEach
 * @param {(out: Vertices, points: Float32Array, shape: number, colour: number) => void} add
 */
function expand(shapes, verticesEach, add) {
  const out = new Vertices(shapes.count * verticesEach);
  const points = new Float32Array(decode(shapes.points));
  const runs = new Uint32Array(decode(shapes.colours));
  for (let run = 0; run < runs.length; run += 2) {
    const end = runs[run + 3] ?? shapes.count;
    for (let shape = runs[run + 1]; shape < end; shape++) add(out, points, shape, runs[run]);
  }
  return out.floats;
}

/**
 * @param {Shapes} shapes
 * @param {number[]} corners of each triangle, for its face or its edges
 */
export function triangleVertices(shapes, corners) {
  const indices = new Uint32Array(decode(shapes.indices));
  return expand(shapes, corners.length, (out, points, shape, colour) => {
    for (const corner of corners) out.point(points, indices[3 * shape + corner], colour);
  });
}

/**
 * @param {Shapes} shapes
 * @param {number[]} corners of each box, for its faces or its edges
 */
export function boxVertices(shapes, corners) {
  return expand(shapes, corners.length, (out, points, shape, colour) => out.box(points, shape, corners, colour));
}

/** @param {Shapes} shapes */
export function lineVertices(shapes) {
  return expand(shapes, 2, (out, points, shape, colour) => {
    for (const end of [0, 1]) out.point(points, 2 * shape + end, colour);
  });
}

/** @param {Shapes} shapes */
export function dotVertices(shapes) {
  return expand(shapes, 1, (out, points, shape, colour) => out.point(points, shape, colour));
}

/**
 * Two triangles a segment. Each vertex carries the other end, and the side to which the shader pushes it.
 * @param {Shapes} shapes
 */
export function ribbonVertices(shapes) {
  const ends = [0, 0, 1, 0, 1, 1];
  const sides = [0, 255, 0, 0, 0, 255];
  return expand(shapes, 12, (out, points, shape, colour) => {
    ends.forEach((end, i) => {
      out.point(points, 2 * shape + end, colour);
      out.point(points, 2 * shape + 1 - end, sides[i]);
    });
  });
}

/**
 * Vertices in units of voxels. Each face is stored as the box of voxels that it bounds, and the number of that side.
 * @param {Voxels} voxels
 */
export function voxelVertices(voxels) {
  const faces = new Uint16Array(decode(voxels.faces));
  const colour = packed(voxels.colour);
  const out = new Vertices((faces.length / 7) * 6);
  for (let at = 0; at < faces.length; at += 7) out.box(faces.subarray(at, at + 6), 0, BOX_FACES[faces[at + 6]], colour);
  return out.floats;
}

/**
 * A cube for each body. The face towards its +X is paler, so that a quarter turn shows.
 * @param {Posed[]} bodies
 * @param {number} edge
 */
export function cubeVertices(bodies, edge) {
  const [faces, edges] = [BOX_TRIANGLES, BOX_EDGES].map(({ length }) => new Vertices(bodies.length * length));
  const corners = new Float32Array(24);
  for (const { position, rotation, colour } of bodies) {
    const [x, y, z, w] = rotation;
    const rows = [
      [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
      [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
      [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
    ];
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 0; axis < 3; axis++) {
        const [a, b, c] = rows[axis];
        const offset = (corner & 1 ? a : -a) + (corner & 2 ? b : -b) + (corner & 4 ? c : -c);
        corners[3 * corner + axis] = position[axis] + edge * offset;
      }
    }
    const [plain, pale] = [colour, colour.map((level) => (level + 255) >> 1)].map(packed);
    for (let side = 0; side < 6; side++) {
      for (const corner of BOX_FACES[side]) faces.point(corners, corner, side === 1 ? pale : plain);
    }
    for (const corner of BOX_EDGES) edges.point(corners, corner, plain);
  }
  return [faces.floats, edges.floats];
}

/** @param {number[]} colour */
function packed([red, green, blue]) {
  return red | (green << 8) | (blue << 16);
}

/**
 * Lines under the scene, at whole multiples of `step` in the input's coordinates.
 * @param {Frame} frame
 * @param {number} up
 * @param {number} step
 */
export function groundVertices({ centre, radius, half }, up, step) {
  const axes = [(up + 1) % 3, (up + 2) % 3];
  const ticks = axes.map((axis) => {
    const reach = Math.ceil((half[axis] * radius) / step) + 1;
    const shift = centre[axis] - Math.round(centre[axis] / step) * step;
    return Array.from({ length: 2 * reach + 1 }, (_, i) => ((i - reach) * step - shift) / radius);
  });
  const out = new Vertices(2 * ticks.flat().length);
  for (const along of [0, 1]) {
    const across = ticks[1 - along];
    for (const tick of ticks[along]) {
      for (const end of [across[0], across[across.length - 1]]) {
        /** @type {Vector} */
        const point = [];
        [point[up], point[axes[along]], point[axes[1 - along]]] = [-half[up] - 0.002, tick, end];
        out.point(point, 0, 0xb2a198);
      }
    }
  }
  return out.floats;
}
