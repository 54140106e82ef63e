// Reads the page's data, and ties the panel, the player, the camera, the renderer and the plots together.

import { Camera, fromMiddle, steer, VIEWS } from "./camera.js";
import { byId, make, rounded, roundStep } from "./data.js";
import { Labels } from "./labels.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { Chart } from "./plots.js";
import { Renderer } from "./renderer.js";

/** @import { Page } from "./data.js" */

/**
 * @param {Page} page
 * @param {HTMLSelectElement} chooser
 * @param {Player} player
 */
function showPlots(page, chooser, player) {
  const chosen = page.plots.filter(({ choice }) => choice === chooser.value);
  const charts = chosen.map((plot) => new Chart(plot, (time) => player.seek(time - player.start)));
  byId("plots", HTMLElement).replaceChildren(...charts.map(({ element }) => element));
  return charts;
}

/**
 * A recording does not say which way is up, so its page lets the user say.
 * @param {Camera} camera
 * @param {Panel} panel
 */
function offerUpAxis(camera, panel) {
  const up = byId("up", HTMLSelectElement);
  up.value = String(camera.page.up);
  up.oninput = () => {
    camera.page.up = Number(up.value);
    camera.look(VIEWS.Reset);
    panel.cutAbove(Infinity);
  };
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
    frameRequest = requestAnimationFrame(draw);
  };
  const draw = () => {
    const [layers, cut] = [panel.visibleLayers(), panel.cut()];
    if (player.bodies.length > 0) {
      if (player.advance()) redraw();
      const bodies = layers.some(({ tracks }) => tracks.length > 0) ? player.posed() : [];
      renderer?.pose(bodies, player.edge());
      const uncut = bodies.filter(({ position: [x, y, z] }) => x * cut[0] + y * cut[1] + z * cut[2] <= cut[3]);
      labels.show(uncut, player.edge(), panel.choice.value);
      for (const chart of charts) chart.showTime(player.start + player.time);
    }
    renderer?.draw(camera, layers, cut);
  };
  const panel = new Panel(page, redraw);
  const player = new Player(page, redraw);
  let charts = showPlots(page, panel.choice, player);
  panel.choice.onchange = () => {
    charts = showPlots(page, panel.choice, player);
  };

  const canvas = byId("scene", HTMLCanvasElement);
  // The frame holds only the centres of bodies.
  const camera = new Camera(page, canvas, player.bodies.length > 0 ? (Math.sqrt(3) / 2) * player.edge() : 0);
  const groundStep = roundStep(page.frame.radius / 8);
  steer(camera, redraw);
  showViewButtons(camera, redraw);
  showStatus(camera, groundStep);
  offerUpAxis(camera, panel);
  const labels = new Labels(camera, redraw);
  panel.stepper.show = (box) => {
    if (box) camera.closeIn(box);
    else camera.look(VIEWS.Reset);
    panel.cutAbove(box ? box[1][page.up] : Infinity);
  };

  // Keeping the drawing lets the browser's "Save image" work.
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  const renderer = gl && new Renderer(gl, page, groundStep);
  if (!gl) byId("status", HTMLElement).textContent = "This browser has no WebGL 2, so it cannot draw the scene.";
  new ResizeObserver(() => {
    camera.fit();
    redraw();
  }).observe(canvas);
}

start(JSON.parse(byId("data", HTMLScriptElement).text));
