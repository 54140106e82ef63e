// Rigid bodies at any time, and the cubes that stand for them.

import { decode } from "./data.js";

/**
 * @import { Track, Vector } from "./data.js"
 * @typedef {{ position: Vector, rotation: number[] }} Pose
 * @typedef {Pose & { name: string, colour: number[] }} Posed
 */

/** In the scene's radii. */
const LARGEST_CUBE = 0.08;
const SMALLEST_CUBE = 0.004;
/** The size of a cube is told from about this many bodies. */
const MEASURED_BODIES = 100;

export class Body {
  /** @param {Track} track */
  constructor(track) {
    this.name = track.name;
    this.colour = track.colour;
    this.times = new Float32Array(decode(track.times));
    this.points = new Float32Array(decode(track.points));
    this.rotations = new Int16Array(decode(track.rotations));
    this.waits = new Uint8Array(decode(track.waits));
  }

  /**
   * @param {number} index
   * @returns {Pose | null}
   */
  sample(index) {
    const parts = Array.from(this.rotations.subarray(4 * index, 4 * index + 4));
    const length = Math.hypot(...parts);
    if (length === 0) return null;
    const position = Array.from(this.points.subarray(3 * index, 3 * index + 3));
    return { position, rotation: parts.map((part) => part / length) };
  }

  /**
   * @param {number} time from the start
   * @returns {Pose | null} null while the body does not exist
   */
  at(time) {
    const { times } = this;
    let [last, next] = [0, times.length];
    while (next - last > 1) {
      const middle = (last + next) >> 1;
      if (times[middle] <= Math.fround(time)) last = middle;
      else next = middle;
    }
    const [from, to] = [this.sample(last), this.waits[last] ? null : this.sample(next)];
    if (!from || !to) return from;
    const share = Math.max((time - times[last]) / (times[next] - times[last]), 0) || 0;
    const position = from.position.map((value, axis) => value + share * (to.position[axis] - value));
    return { position, rotation: slerp(from.rotation, to.rotation, share) };
  }
}

/**
 * Turns evenly, the short way.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
function slerp(from, to, share) {
  const likeness = from.reduce((sum, part, nth) => sum + part * to[nth], 0);
  const angle = Math.max(Math.acos(Math.min(Math.abs(likeness), 1)), 1e-6);
  const [a, b] = [1 - share, likeness < 0 ? -share : share].map((part) => Math.sin(part * angle) / Math.sin(angle));
  return from.map((part, nth) => a * part + b * to[nth]);
}

/**
 * A recording holds no shapes, so a cube is as large as suits the usual distance between neighbours.
 * @param {Pose[]} poses
 */
export function cubeSize(poses) {
  const stride = Math.ceil(poses.length / MEASURED_BODIES);
  const nearest = poses
    .filter((_, index) => index % stride === 0)
    .map(({ position: [x, y, z] }) =>
      poses.reduce((least, { position: [a, b, c] }) => Math.min(least, Math.hypot(x - a, y - b, z - c) || least), 2),
    )
    .sort((a, b) => a - b);
  return Math.max(SMALLEST_CUBE, Math.min(LARGEST_CUBE, 0.7 * (nearest[nearest.length >> 1] ?? 2)));
}
