// The side panel: title, figures, the stepper, the chooser, layer toggles and the cut.

import { byId, byName, make, swatch } from "./data.js";
import { Stepper } from "./stepper.js";

/** @import { Layer, Page } from "./data.js" */

export class Panel {
  /**
   * @param {Page} page
   * @param {() => void} redraw
   */
  constructor(page, redraw) {
    this.page = page;
    this.choice = byId("choice", HTMLSelectElement);
    this.cutAxis = byId("cut-axis", HTMLSelectElement);
    this.cutPlace = byId("cut", HTMLInputElement);
    this.stepper = new Stepper(page, redraw);
    showText(page);

    const choices = new Set([...page.plots, ...page.layers].map(({ choice }) => choice));
    for (const choice of choices) if (choice !== null) this.choice.append(make("option", { value: choice }, choice));
    byId("chooser", HTMLElement).hidden = this.choice.length < 2;

    for (const layers of byName(page.layers)) byId("layers", HTMLElement).append(toggle(layers));

    byId("cutaway", HTMLElement).hidden = page.flat;
    this.cutAxis.selectedIndex = page.up;
    document.addEventListener("input", redraw);
  }

  visibleLayers() {
    return this.page.layers.filter(
      ({ hidden, choice, steps }) =>
        !hidden && (choice === null || choice === this.choice.value) && this.stepper.isAt(steps),
    );
  }

  /** @param {number} height in the frame, above which nothing is to show */
  cutAbove(height) {
    this.cutAxis.selectedIndex = this.page.up;
    this.cutPlace.valueAsNumber = Math.min(0.505 + height / (2 * this.page.frame.half[this.page.up] || 1), 1);
  }

  /** The plane beyond which nothing shows, as its normal and its distance. */
  cut() {
    const [axis, share] = [this.cutAxis.selectedIndex, this.cutPlace.valueAsNumber];
    const plane = [0, 0, 0, share < 1 ? (2 * share - 1) * this.page.frame.half[axis] : 2];
    plane[axis] = 1;
    return plane;
  }
}

/** @param {Page} page */
function showText({ title, figures, notes, flat }) {
  document.title = `${title} · Gabion`;
  byId("title", HTMLElement).append(title);
  for (const [name, value] of figures) {
    byId("figures", HTMLElement).append(make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, value)));
  }
  for (const note of notes) byId("notes", HTMLElement).append(make("li", {}, note));
  byId("help", HTMLElement).append(
    flat ? "Drag to pan, scroll to zoom." : "Drag to orbit, right-drag or Shift-drag to pan, scroll to zoom.",
  );
}

/** @param {Layer[]} layers that share a name */
function toggle(layers) {
  const { name, colour, hidden, opacity } = layers[0];
  const shown = make("input", { type: "checkbox", checked: !hidden });
  const slider = make("input", { type: "range", min: "0", max: "1", step: "0.05", title: `Opacity of ${name}` });
  slider.valueAsNumber = opacity;
  shown.oninput = () => {
    for (const layer of layers) layer.hidden = !shown.checked;
  };
  slider.oninput = () => {
    for (const layer of layers) layer.opacity = slider.valueAsNumber;
  };
  return make("div", { className: "row" }, make("label", {}, shown, swatch(colour), name), slider);
}
