// Line plots over time, with a read-out under the pointer.

import { css, decode, fitPixels, make, rounded, roundStep, swatch } from "./data.js";

/** @import { Plot } from "./data.js" */

const MARGIN = { left: 58, right: 14, top: 18, bottom: 30 };
const INK = { rule: "#2b303b", faint: "#98a1b2", text: "#e4e7ed", time: "#e4e7ed80" };

/** Maps the range of some numbers to pixels. */
class Scale {
  /** @param {number[]} numbers */
  constructor(numbers) {
    const finite = numbers.filter(Number.isFinite);
    this.low = finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 0);
    this.span = finite.reduce((a, b) => Math.max(a, b), this.low) - this.low || 1;
    this.pixels = [0, 1];
  }

  /** @param {number} value */
  at(value) {
    return this.pixels[0] + ((value - this.low) / this.span) * (this.pixels[1] - this.pixels[0]);
  }

  /** @param {number} pixel */
  valueAt(pixel) {
    return this.low + ((pixel - this.pixels[0]) / (this.pixels[1] - this.pixels[0])) * this.span;
  }

  /** @param {number} most */
  ticks(most) {
    const step = roundStep(this.span / most);
    const values = Array.from({ length: most + 1 }, (_, i) => (Math.ceil(this.low / step) + i) * step);
    const inRange = values.filter((value) => value - this.low <= 1.001 * this.span);
    return inRange.map((value) => ({ pixel: this.at(value), label: rounded(value, step) }));
  }
}

export class Chart {
  /**
   * @param {Plot} plot
   * @param {(time: number) => void} seek goes to the time that was clicked
   */
  constructor(plot, seek) {
    /** @type {number | undefined} */
    this.pointer = undefined;
    /** The time that is being played, if any. */
    this.time = Number.NaN;
    this.series = plot.series.map((series) => {
      const numbers = Array.from(new Float64Array(decode(series.numbers)));
      const column = (/** @type {number} */ parity) => numbers.filter((_, i) => i % 2 === parity);
      const [times, values] = { line: [column(0), column(1)], marks: [numbers, []], limit: [[], numbers] }[series.kind];
      return { ...series, times, values };
    });
    this.x = new Scale(this.series.flatMap(({ times }) => times));
    this.y = new Scale([0, ...this.series.flatMap(({ values }) => values)]);
    this.canvas = make("canvas", { ariaLabel: plot.title });
    const legend = plot.series.flatMap(({ name, colour }) => [swatch(colour), name]);
    this.element = make("figure", {}, make("figcaption", {}, make("b", {}, plot.title), ...legend), this.canvas);
    this.canvas.onpointermove = this.canvas.onpointerleave = (event) => {
      this.pointer = event.type === "pointermove" ? event.offsetX : undefined;
      this.draw();
    };
    this.canvas.onclick = (event) => seek(this.x.valueAt(event.offsetX));
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  /** @param {number} time */
  showTime(time) {
    if (time === this.time) return;
    this.time = time;
    this.draw();
  }

  draw() {
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    fitPixels(this.canvas);
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.lineJoin = "round";
    this.x.pixels = [MARGIN.left, this.canvas.clientWidth - MARGIN.right];
    this.y.pixels = [this.canvas.clientHeight - MARGIN.bottom, MARGIN.top];
    this.drawAxes(pen);
    this.drawSeries(pen);
    pen.fillStyle = INK.time;
    pen.fillRect(this.x.at(this.time) - 0.5, MARGIN.top, 1, this.y.pixels[0] - MARGIN.top);
    if (this.pointer !== undefined) this.drawReadOut(pen, this.pointer);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawAxes(pen) {
    const [left, right] = this.x.pixels;
    pen.textAlign = "right";
    for (const { pixel, label } of this.y.ticks(5)) {
      pen.fillStyle = INK.rule;
      pen.fillRect(left, Math.round(pixel), right - left, 1);
      pen.fillStyle = INK.faint;
      pen.fillText(label, left - 8, pixel + 4);
    }
    pen.textAlign = "center";
    for (const { pixel, label } of this.x.ticks(7)) pen.fillText(`${label} s`, pixel, this.y.pixels[0] + 24);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawSeries(pen) {
    const { x, y } = this;
    for (const { kind, colour, times, values } of this.series) {
      pen.strokeStyle = pen.fillStyle = css(colour);
      pen.setLineDash(kind === "limit" ? [5, 4] : []);
      pen.beginPath();
      if (kind === "limit") for (const end of x.pixels) pen.lineTo(end, y.at(values[0]));
      if (kind === "line") {
        for (const [i, time] of times.entries()) {
          pen[Number.isNaN(values[i - 1]) ? "moveTo" : "lineTo"](x.at(time), y.at(values[i]));
        }
      }
      if (kind === "marks") for (const time of times) pen.fillRect(x.at(time) - 0.75, y.pixels[0] + 3, 1.5, 8);
      pen.stroke();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} pointer
   */
  drawReadOut(pen, pointer) {
    const { x, y } = this;
    const readings = [];
    pen.fillStyle = INK.text;
    for (const { name, times, values } of this.series.filter(({ kind, times }) => kind === "line" && times.length)) {
      const after = times.findIndex((time) => x.at(time) >= pointer);
      const [time, value] = [times.at(after) ?? 0, values.at(after) ?? 0];
      if (Number.isNaN(value)) continue;
      pen.fillRect(x.at(time) - 2.5, y.at(value) - 2.5, 5, 5);
      readings.push(`${name} ${rounded(value, y.span / 1000)} at ${rounded(time, x.span / 5000)} s`);
    }
    pen.textAlign = "left";
    pen.fillText(readings.join("   "), MARGIN.left, 11);
  }
}
