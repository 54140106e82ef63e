// The bodies' names, over the scene.

import { fromMiddle } from "./camera.js";
import { byId, make } from "./data.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Posed } from "./tracks.js"
 */

/** More would hide the bodies. */
const MAX_LABELS = 16;
/** In pixels. The width is a guess, so that no text has to be measured; the style sheet cuts off what is wider. */
const LABEL = { height: 18, letter: 7.5, widest: 220 };
const POINTER_REACH = 24;

export class Labels {
  /**
   * @param {Camera} camera
   * @param {() => void} redraw
   */
  constructor(camera, redraw) {
    this.camera = camera;
    this.element = byId("labels", HTMLElement);
    this.toggle = byId("names", HTMLInputElement);
    /** @type {number[] | null} */
    this.pointer = null;
    if (byId("player", HTMLElement).hidden) return;
    for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
      camera.canvas.addEventListener(type, (event) => {
        this.pointer = type === "pointermove" ? fromMiddle(event, camera.canvas) : null;
        redraw();
      });
    }
  }

  /**
   * Names the body under the pointer, the chosen one, and then as many others as have room.
   * @param {Posed[]} bodies
   * @param {number} edge of their cubes
   * @param {string} chosen
   */
  show(bodies, edge, chosen) {
    const { clientWidth, clientHeight } = this.camera.canvas;
    const onScreen = this.camera.onScreen();
    const spots = bodies
      .map(({ name, position }) => ({ name, ...onScreen(position) }))
      .filter(({ x, y, zoom }) => zoom > 0 && 2 * Math.abs(x) < clientWidth && 2 * Math.abs(y) < clientHeight);
    const [pointerX, pointerY] = this.pointer ?? [Infinity, Infinity];
    const away = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - pointerX, y - pointerY);
    const pointed = spots.filter((spot) => away(spot) < Math.max(POINTER_REACH, edge * spot.zoom));
    const wanted = pointed.sort((a, b) => away(a) - away(b)).slice(0, 1);
    if (this.toggle.checked) wanted.push(...spots.filter(({ name }) => name === chosen), ...spots);

    /** @type {{ name: string, x: number, y: number, width: number }[]} */
    const placed = [];
    for (const { name, x, y: middle, zoom } of wanted) {
      if (placed.length === MAX_LABELS) break;
      const [y, width] = [middle - 0.9 * edge * zoom, Math.min(LABEL.letter * (name.length + 1), LABEL.widest)];
      const isFree = placed.every(
        (other) => Math.abs(other.y - y) >= LABEL.height || 2 * Math.abs(other.x - x) >= other.width + width,
      );
      if (isFree) placed.push({ name, x, y, width });
    }
    this.element.replaceChildren(
      ...placed.map(({ name, x, y }) => {
        const label = make("span", { className: name === chosen ? "chosen" : "" }, name);
        Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
        return label;
      }),
    );
  }
}
