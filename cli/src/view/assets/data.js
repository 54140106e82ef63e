// The description that the command put into the page. Points are relative to `frame`, inside the unit sphere.

/**
 * @typedef {number[]} Vector
 * @typedef {{ count: number, points: string, indices: string, colours: string }} Shapes
 * @typedef {{ origin: Vector, spacing: number, colour: number[], faces: string }} Voxels
 * @typedef {{ centre: Vector, radius: number, half: Vector }} Frame
 * @typedef {{ kind: "line" | "marks" | "limit", name: string, colour: number[], numbers: string }} Series
 * @typedef {{ choice: string, title: string, series: Series[] }} Plot
 * @typedef {{ name: string, colour: number[], times: string, points: string, rotations: string, waits: string }} Track
 * @typedef {{
 *   name: string, colour: number[], opacity: number, hidden: boolean, edges: boolean, choice: string | null,
 *   steps: { start: number, end: number } | null,
 *   triangles: Shapes, boxes: Shapes, wireBoxes: Shapes, outlines: Shapes, segments: Shapes, dots: Shapes,
 *   voxels: Voxels[], tracks: Track[],
 * }} Layer
 * @typedef {{
 *   title: string, figures: string[][], notes: string[], flat: boolean, up: number, frame: Frame,
 *   start: number, steps: string[][], layers: Layer[], plots: Plot[],
 * }} Page
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/**
 * The layers of each name, in the order in which the names first come.
 * @param {Layer[]} layers
 */
export function byName(layers) {
  /** @type {Map<string, Layer[]>} */
  const groups = new Map(layers.map(({ name }) => [name, []]));
  for (const layer of layers) groups.get(layer.name)?.push(layer);
  return [...groups.values()];
}

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/** @param {number[]} colour */
export function css(colour) {
  return `rgb(${colour.join(" ")})`;
}

/** @param {number[]} colour */
export function swatch(colour) {
  const element = make("span", { className: "swatch" });
  element.style.background = css(colour);
  return element;
}

/**
 * The least of 1, 2 or 5 times a power of ten that is not below `length`.
 * @param {number} length
 */
export function roundStep(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([1, 2, 5].find((factor) => factor * power >= length) ?? 10);
}

/**
 * A number with just the digits that tell it from one `step` away.
 * @param {number} value
 * @param {number} step
 */
export function rounded(value, step) {
  const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(step)) + 1;
  return digits >= 1 ? String(Number(value.toPrecision(Math.min(digits, 15)))) : "0";
}

/**
 * Gives a canvas one pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
export function fitPixels(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
