// Plays a page's bodies, if it has any: the button, the time slider and the speed.

import { byId } from "./data.js";
import { Body, cubeSize } from "./tracks.js";

/**
 * @import { Page } from "./data.js"
 * @import { Posed } from "./tracks.js"
 */

export class Player {
  /**
   * @param {Page} page
   * @param {() => void} redraw
   */
  constructor(page, redraw) {
    this.redraw = redraw;
    this.bodies = page.layers.flatMap(({ tracks }) => tracks).map((track) => new Body(track));
    this.start = page.start;
    this.span = this.bodies.reduce((span, { times }) => Math.max(span, times.at(-1) ?? 0), 0);
    /** Seconds from the start. */
    this.time = 0;
    /** @type {number | null} When the time was last advanced, in the browser's milliseconds; null in a pause. */
    this.advanced = null;
    this.button = byId("play", HTMLButtonElement);
    this.slider = byId("time", HTMLInputElement);
    this.speed = byId("speed", HTMLSelectElement);
    this.size = byId("size", HTMLInputElement);
    this.usualSize = Math.min(...[0, this.span].map((time) => cubeSize(this.posed(time))));
    if (this.bodies.length === 0) return;

    for (const id of ["player", "looks"]) byId(id, HTMLElement).hidden = false;
    this.slider.max = String(this.span);
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.button.onclick = () => this.setPlaying(this.advanced === null);
    document.addEventListener("keydown", (event) => {
      const hasOwnSpace = event.target instanceof Element && event.target.matches("button, select, [type=checkbox]");
      if (event.key !== " " || hasOwnSpace) return;
      event.preventDefault();
      this.button.click();
    });
  }

  /** @param {boolean} plays */
  setPlaying(plays) {
    this.advanced = plays && this.span > 0 ? performance.now() : null;
    this.button.textContent = this.advanced === null ? "Play" : "Pause";
    this.redraw();
  }

  /** @param {number} time from the start */
  seek(time) {
    this.time = Math.max(0, Math.min(this.span, time));
    this.setPlaying(false);
  }

  /** Moves on by the time that has passed, round and round. Gives whether it plays. */
  advance() {
    if (this.advanced !== null) {
      const now = performance.now();
      this.time = (this.time + ((now - this.advanced) / 1000) * Number(this.speed.value)) % this.span;
      this.advanced = now;
    }
    this.slider.valueAsNumber = this.time;
    const digits = Math.max(2, Math.min(9, 3 - Math.floor(Math.log10(this.span || 1))));
    byId("clock", HTMLElement).textContent = `${(this.start + this.time).toFixed(digits)} s`;
    return this.advanced !== null;
  }

  /**
   * The bodies that exist at a time.
   * @returns {Posed[]}
   */
  posed(time = this.time) {
    return this.bodies.flatMap((body) => {
      const pose = body.at(time);
      return pose ? { name: body.name, colour: body.colour, position: pose.position, rotation: pose.rotation } : [];
    });
  }

  /** The edge of a body's cube, in the scene's radii. */
  edge() {
    return this.usualSize * 2 ** this.size.valueAsNumber;
  }
}
