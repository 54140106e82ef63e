// Reads the page's data, and ties the panel, the camera, the renderer and the plots together.

import { Camera, fromMiddle, steer, VIEWS } from "./camera.js";
import { byId, make, rounded, roundStep } from "./data.js";
import { Panel } from "./panel.js";
import { Chart } from "./plots.js";
import { Renderer } from "./renderer.js";

/** @import { Page } from "./data.js" */

/**
 * @param {Page} page
 * @param {HTMLSelectElement} chooser
 */
function showPlots(page, chooser) {
  const chosen = page.plots.filter(({ choice }) => choice === chooser.value);
  byId("plots", HTMLElement).replaceChildren(...chosen.map((plot) => new Chart(plot).element));
}

/**
 * @param {Camera} camera
 * @param {() => void} redraw
 */
function showViewButtons(camera, redraw) {
  for (const [name, view] of Object.entries(VIEWS).slice(0, camera.page.flat ? 1 : undefined)) {
    const onclick = () => {
      camera.look(view);
      redraw();
    };
    byId("views", HTMLElement).append(make("button", { onclick }, name));
  }
}

/**
 * Says how large the scene is and, in 2D, where the pointer is.
 * @param {Camera} camera
 * @param {number} groundStep
 */
function showStatus(camera, groundStep) {
  const { flat, frame } = camera.page;
  const status = byId("status", HTMLElement);
  const sizes = frame.half.slice(0, flat ? 2 : 3).map((half) => rounded(2 * half * frame.radius, frame.radius / 100));
  const size = `Size ${sizes.join(" × ")}`;
  status.textContent = flat ? size : `${size} · Ground squares of ${rounded(groundStep, groundStep)}`;
  if (!flat) return;
  camera.canvas.addEventListener("pointermove", (event) => {
    const [dx, dy] = fromMiddle(event, camera.canvas);
    const point = camera.pointAt(dx, dy).map((value, axis) => frame.centre[axis] + value * frame.radius);
    const [x, y] = point.map((value) => rounded(value, camera.pixel() * frame.radius));
    status.textContent = `${size} · Pointer at ${x}, ${y}`;
  });
}

/** @param {Page} page */
function start(page) {
  let frameRequest = 0;
  const redraw = () => {
    cancelAnimationFrame(frameRequest);
    frameRequest = requestAnimationFrame(() => renderer?.draw(camera, panel.visibleLayers(), panel.cut()));
  };
  const panel = new Panel(page, redraw);
  panel.choice.onchange = () => showPlots(page, panel.choice);
  showPlots(page, panel.choice);

  const canvas = byId("scene", HTMLCanvasElement);
  const camera = new Camera(page, canvas);
  const groundStep = roundStep(page.frame.radius / 8);
  steer(camera, redraw);
  showViewButtons(camera, redraw);
  showStatus(camera, groundStep);
  panel.stepper.show = (box) => {
    if (box) camera.closeIn(box);
    else camera.look(VIEWS.Reset);
    panel.cutAbove(box ? box[1][page.up] : Infinity);
  };

  // Keeping the drawing lets the browser's "Save image" work.
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  const renderer = gl && new Renderer(gl, page, groundStep);
  if (!gl) byId("status", HTMLElement).textContent = "This browser has no WebGL 2, so it cannot draw the scene.";
  new ResizeObserver(redraw).observe(canvas);
}

start(JSON.parse(byId("data", HTMLScriptElement).text));
