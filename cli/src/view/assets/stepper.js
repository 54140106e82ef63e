// Goes back and forth through a page's steps, if it has any.

import { byId, decode } from "./data.js";

/** @import { Layer, Page, Vector } from "./data.js" */

export class Stepper {
  /**
   * @param {Page} page
   * @param {() => void} redraw
   */
  constructor(page, redraw) {
    this.page = page;
    this.slider = byId("step", HTMLInputElement);
    /** @type {(box: Vector[] | null) => void} Brings a box into view, or else the whole scene. */
    this.show = () => {};
    if (page.steps.length === 0) return;
    byId("stepper", HTMLElement).hidden = false;
    this.slider.max = String(page.steps.length - 1);
    const closeUp = byId("close-up", HTMLInputElement);
    const move = (/** @type {number} */ by) => {
      this.slider.valueAsNumber += by;
      const [title, outcome] = page.steps[this.slider.valueAsNumber];
      byId("step-number", HTMLElement).textContent = `Step ${this.slider.value} of ${this.slider.max}`;
      byId("step-title", HTMLElement).textContent = title;
      byId("step-outcome", HTMLElement).textContent = outcome;
      if (closeUp.checked) this.show(this.box());
      redraw();
    };
    byId("back", HTMLElement).onclick = () => move(-1);
    byId("next", HTMLElement).onclick = () => move(1);
    this.slider.oninput = () => move(0);
    closeUp.oninput = () => this.show(closeUp.checked ? this.box() : null);
    move(0);
  }

  /** @param {Layer["steps"]} steps */
  isAt(steps) {
    return steps === null || (steps.start <= this.slider.valueAsNumber && this.slider.valueAsNumber < steps.end);
  }

  /** The low and the high corner round the lines and dots that this step brings, if any. */
  box() {
    const layers = this.page.layers.filter(({ steps }) => steps?.start === this.slider.valueAsNumber);
    const marks = layers.flatMap(({ segments, dots }) => [segments, dots]);
    const numbers = marks.flatMap(({ points }) => [...new Float32Array(decode(points))]);
    const axes = [0, 1, 2].map((axis) => numbers.filter((_, index) => index % 3 === axis));
    return numbers.length === 0 ? null : [Math.min, Math.max].map((pick) => axes.map((values) => pick(...values)));
  }
}
