// An orbiting camera, and the mouse, touch and keys that move it.

/** @import { Page, Vector } from "./data.js" */

/** The tangent of half the vertical field of view. */
const SLOPE = 0.3;
const QUARTER_TURN = Math.PI / 2;

/** Yaw and pitch. */
export const VIEWS = { Reset: [0.65, 0.4], Front: [0, 0], Side: [QUARTER_TURN, 0], Top: [0, QUARTER_TURN] };

export class Camera {
  /**
   * @param {Page} page
   * @param {HTMLCanvasElement} canvas
   * @param {number} overhang how far shapes may reach beyond the page's frame
   */
  constructor(page, canvas, overhang) {
    this.page = page;
    this.canvas = canvas;
    this.half = page.frame.half.map((half) => half + overhang);
    this.target = [0, 0, 0];
    this.yaw = 0;
    this.pitch = 0;
    /** Half the height that is in view at the target. */
    this.reach = 1;
    this.perspective = true;
    /** @type {(() => number) | null} The reach that shows what was asked for, until the user moves the camera. */
    this.fitting = null;
    this.look(VIEWS.Reset);
  }

  /**
   * Looks at the whole scene from a direction. A view along an axis has no perspective, so that faces line up.
   * @param {number[]} view
   */
  look(view) {
    [this.yaw, this.pitch] = this.page.flat ? VIEWS.Top : view;
    this.perspective = !this.page.flat && view === VIEWS.Reset;
    this.target = [0, 0, 0];
    this.fitting = () => this.reachOfScene();
    this.fit();
  }

  /** To be called when the canvas changes its shape, which it may do even after the page has loaded. */
  fit() {
    if (this.fitting) this.reach = this.fitting();
  }

  reachOfScene() {
    let reach = 0;
    const axes = this.axes();
    for (let corner = 0; corner < 8; corner++) {
      const point = this.half.map((half, axis) => ((corner >> axis) & 1 ? half : -half));
      const [x, y, z] = axes.map((axis) => axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2]);
      const needed = Math.max(Math.abs(x) / this.aspect(), Math.abs(y));
      reach = Math.max(reach, this.perspective ? 1.05 * needed + z * SLOPE : 1.1 * needed);
    }
    return reach || 1;
  }

  /**
   * Looks at a box and what is round it, from the same direction as before.
   * @param {Vector[]} corners
   */
  closeIn([low, high]) {
    this.target = low.map((value, axis) => (value + high[axis]) / 2);
    const radius = 0.6 * Math.hypot(...low.map((value, axis) => high[axis] - value)) + 0.06;
    this.fitting = () => radius / Math.min(this.aspect(), 1);
    this.fit();
  }

  aspect() {
    return Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
  }

  /** The directions right, up and towards the viewer. */
  axes() {
    const [sinYaw, cosYaw] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    const withYUp = [
      [cosYaw, 0, -sinYaw],
      [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
      [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
    ];
    return this.page.up === 1 ? withYUp : withYUp.map(([x, y, z]) => [x, -z, y]);
  }

  /** The matrix, by columns, from the camera's axes around the target to clip space. */
  projection() {
    const [x, y] = [1 / (this.reach * this.aspect()), 1 / this.reach];
    const depth = 1.6 + Math.hypot(...this.target);
    if (!this.perspective) return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, -1 / depth, 0, 0, 0, 0, 1];
    const distance = this.reach / SLOPE;
    const [near, far] = [Math.max(distance - depth, distance / 50), distance + depth];
    const [scale, shift] = [(far + near) / (near - far), (2 * far * near) / (near - far)];
    return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, scale / distance, -1 / distance, 0, 0, shift / distance - scale, 1];
  }

  /** The size of a CSS pixel at the target. */
  pixel() {
    return (2 * this.reach) / Math.max(this.canvas.clientHeight, 1);
  }

  /** Gives how many pixels right of and below the middle a point is, and how many a length of 1 has there. */
  onScreen() {
    const [axes, pixel, target] = [this.axes(), this.pixel(), this.target];
    return (/** @type {Vector} */ [a, b, c]) => {
      const [x, y, z] = axes.map(([i, j, k]) => i * (a - target[0]) + j * (b - target[1]) + k * (c - target[2]));
      const zoom = 1 / (pixel * (this.perspective ? 1 - (z * SLOPE) / this.reach : 1));
      return { x: x * zoom, y: -y * zoom, zoom };
    };
  }

  /**
   * The point, level with the target, that is this many pixels right of and below it.
   * @param {number} dx
   * @param {number} dy
   * @returns {Vector}
   */
  pointAt(dx, dy) {
    const [right, up] = this.axes();
    return this.target.map((value, axis) => value + (dx * right[axis] - dy * up[axis]) * this.pixel());
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @param {boolean} pan
   */
  drag(dx, dy, pan) {
    if (dx || dy) this.fitting = null;
    if (pan || this.page.flat) {
      this.target = this.pointAt(-dx, -dy);
      return;
    }
    this.yaw -= dx / 150;
    this.pitch = Math.max(-QUARTER_TURN, Math.min(QUARTER_TURN, this.pitch + dy / 150));
  }

  /**
   * Zooms about the point that is this many pixels from the centre.
   * @param {number} factor
   */
  zoom(factor, dx = 0, dy = 0) {
    if (factor === 1) return;
    this.fitting = null;
    const reach = Math.max(1e-5, Math.min(20, this.reach * factor));
    const share = 1 - reach / this.reach;
    this.target = this.pointAt(dx * share, dy * share);
    this.reach = reach;
  }
}

/**
 * How many pixels right of and below the middle of its element an event is.
 * @param {MouseEvent} event
 * @param {HTMLElement} element
 */
export function fromMiddle(event, element) {
  return [event.offsetX - element.clientWidth / 2, event.offsetY - element.clientHeight / 2];
}

/**
 * @param {Camera} camera
 * @param {() => void} redraw
 */
export function steer(camera, redraw) {
  const { canvas } = camera;
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  };
  canvas.onlostpointercapture = (event) => pressed.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((finger) => finger !== event);
    if (other) {
      const [before, after] = [last, event].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) + 1);
      camera.zoom(before / after);
    }
    const pan = other !== undefined || event.shiftKey || event.buttons > 1;
    camera.drag((event.x - last.x) / pressed.size, (event.y - last.y) / pressed.size, pan);
    redraw();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    const [dx, dy] = fromMiddle(event, canvas);
    camera.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), dx, dy);
    redraw();
  };
  canvas.onkeydown = (event) => {
    const step = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] }[event.key];
    if (step) camera.drag(step[0], step[1], event.shiftKey);
    camera.zoom({ "+": 0.8, "=": 0.8, "-": 1.25 }[event.key] ?? 1);
    redraw();
  };
}
