// Goes back and forth through a page's steps, if it has any.

import { byId } from "./data.js";

/** @import { Layer } from "./data.js" */

export class Stepper {
  /**
   * @param {string[][]} steps the title and the outcome of each
   * @param {() => void} redraw
   */
  constructor(steps, redraw) {
    this.slider = byId("step", HTMLInputElement);
    if (steps.length === 0) return;
    byId("stepper", HTMLElement).hidden = false;
    this.slider.max = String(steps.length - 1);
    const move = (/** @type {number} */ by) => {
      this.slider.valueAsNumber += by;
      const [title, outcome] = steps[this.slider.valueAsNumber];
      byId("step-number", HTMLElement).textContent = `Step ${this.slider.value} of ${this.slider.max}`;
      byId("step-title", HTMLElement).textContent = title;
      byId("step-outcome", HTMLElement).textContent = outcome;
      redraw();
    };
    byId("back", HTMLElement).onclick = () => move(-1);
    byId("next", HTMLElement).onclick = () => move(1);
    this.slider.oninput = () => move(0);
    move(0);
  }

  /** @param {Layer["steps"]} steps */
  isAt(steps) {
    return steps === null || (steps.start <= this.slider.valueAsNumber && this.slider.valueAsNumber < steps.end);
  }
}
