// Opens pages that `--view` wrote in headless Chromium, and saves a screenshot beside each, as PAGE.png.
// Fails on a console error, a request for anything outside the file, a blank scene or plot, a scene that a wide or a
// tall window crops, or a dead control.
// With --story, the page must be that of story.csv, and play it as it is told there.

import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { launchBrowser } from "./browser.mjs";

/** @import { Browser, Page } from "playwright-core" */

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    toggle: { type: "string", multiple: true, default: [] },
    view: { type: "string" },
    step: { type: "string" },
    cut: { type: "string" },
    zoom: { type: "string" },
    time: { type: "string" },
    story: { type: "boolean", default: false },
    quick: { type: "boolean", default: false },
  },
});

const WINDOW = { width: 1280, height: 800 };

/**
 * A checksum of each canvas once it is drawn, the scene's first. A blank one gives 0.
 * @param {Page} page
 */
function checksums(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return Array.from(document.querySelectorAll("canvas"), (canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? []);
      return pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel + (sum >>> 15)) | 0, 0);
    });
  });
}

/**
 * Whether something solid is drawn on the scene's outermost pixels. The faint squares of the ground may be.
 * @param {Page} page
 */
async function isCropped(page) {
  await checksums(page);
  return page.locator("#scene").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const rows = [0, height - 1].map((y) => copy?.getImageData(0, y, width, 1));
    const columns = [0, width - 1].map((x) => copy?.getImageData(x, 0, 1, height));
    return [...rows, ...columns].some((edge) => edge?.data.some((level, index) => index % 4 === 3 && level === 255));
  });
}

/**
 * A window may get its size after the page has loaded.
 * @param {Page} page
 * @param {string[]} faults
 */
async function tryWindows(page, faults) {
  for (const size of [
    { width: 720, height: 1100 },
    { width: 1600, height: 600 },
    { width: 400, height: 800 },
    WINDOW,
  ]) {
    await page.setViewportSize(size);
    if (await isCropped(page)) faults.push(`a window of ${size.width} × ${size.height} crops the scene`);
  }
}

/**
 * Moves the time slider, and gives the scene's checksum.
 * @param {Page} page
 * @param {number} seconds from the start
 */
async function sceneAt(page, seconds) {
  await page.getByRole("slider", { name: "Time" }).evaluate((slider, valueAsNumber) => {
    Object.assign(slider, { valueAsNumber }).dispatchEvent(new Event("input", { bubbles: true }));
  }, seconds);
  return (await checksums(page))[0];
}

/** @param {Page} page */
async function pose(page) {
  for (const name of options.toggle) await page.getByRole("checkbox", { name, exact: true }).click();
  if (options.view) await page.getByRole("button", { name: options.view }).click();
  if (options.step) await page.locator("#step").fill(options.step);
  if (options.time) await sceneAt(page, Number(options.time));
  if (options.cut) await page.locator("#cut").fill(options.cut);
  if (options.zoom) {
    await page.locator("#scene").hover();
    await page.mouse.wheel(0, -Math.log(Number(options.zoom)) / 0.0015);
  }
}

/**
 * @param {Page} page
 * @param {string[]} faults
 */
async function trySteps(page, faults) {
  const [start] = await checksums(page);
  await page.getByRole("button", { name: "Next" }).click();
  if ((await checksums(page))[0] === start) faults.push("the next step changes nothing");
  await page.getByRole("button", { name: "Back" }).click();
  if ((await checksums(page))[0] !== start) faults.push("going back a step gives another scene");
  await page.getByRole("checkbox", { name: "Close-up" }).click();
  await page.getByRole("button", { name: "Next" }).click();
  const [near] = await checksums(page);
  await page.getByRole("checkbox", { name: "Close-up" }).click();
  if ((await checksums(page))[0] === near) faults.push("a close-up changes nothing");
  await page.getByRole("button", { name: "Back" }).click();
}

/**
 * @param {Page} page
 * @param {string[]} faults
 */
async function tryPlaying(page, faults) {
  const [start, plot] = await checksums(page);
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForTimeout(300);
  await page.getByRole("button", { name: "Pause" }).click();
  const [paused, pausedPlot] = await checksums(page);
  if (paused === start) faults.push("playing changes nothing");
  if (pausedPlot === plot) faults.push("the plots do not show the time");
  await page.waitForTimeout(100);
  if ((await checksums(page))[0] !== paused) faults.push("a pause does not stop the bodies");
  if ((await sceneAt(page, 0)) !== start) faults.push("going back to the start gives another scene");
  const up = page.getByRole("combobox", { name: "Axis that is up" });
  await up.selectOption((await up.inputValue()) === "1" ? "2" : "1");
  if ((await checksums(page))[0] === start) faults.push("another axis up changes nothing");
}

/**
 * @param {Page} page
 * @param {string[]} faults
 */
async function tryStory(page, faults) {
  const changes = async (/** @type {number} */ from, /** @type {number} */ to) =>
    (await sceneAt(page, from)) !== (await sceneAt(page, to));
  const names = async () => (await page.locator("#labels > *").allTextContents()).sort().join();
  if (!(await changes(0.25, 0.75))) faults.push("a body does not move between frames");
  if (await changes(1.1, 1.99)) faults.push("a body glides over a teleport");
  if (!(await changes(1.99, 2))) faults.push("a teleport is late");
  if (await changes(2, 2.99)) faults.push("a body fades before its end");
  if ((await names()) !== "<img src=x>,glider") faults.push(`the names are ${await names()}`);
  if (!(await changes(2.99, 3)) || (await names()) !== "glider") faults.push("a body outlasts its end");
  if (!(await changes(3.25, 3.75))) faults.push("a body does not turn between frames");
  await sceneAt(page, 0);
}

/**
 * @param {Page} page
 * @param {string[]} faults
 */
async function tryControls(page, faults) {
  await tryWindows(page, faults);
  if (options.story) await tryStory(page, faults);
  if (await page.locator("#player").isVisible()) await tryPlaying(page, faults);
  if (await page.locator("#stepper").isVisible()) await trySteps(page, faults);
  const [start] = await checksums(page);
  await page.locator("#scene").hover();
  await page.mouse.down();
  await page.mouse.move(600, 200);
  await page.mouse.up();
  if ((await checksums(page))[0] === start) faults.push("dragging changes nothing");
  // Layers that start hidden must draw without an error too.
  await showLayers(page, true);
}

/**
 * @param {Page} page
 * @param {boolean} shown
 */
async function showLayers(page, shown) {
  await page
    .locator("#layers")
    .getByRole("checkbox")
    .evaluateAll((boxes, shown) => {
      for (const box of boxes) if (box instanceof HTMLInputElement && box.checked !== shown) box.click();
    }, shown);
  return checksums(page);
}

/**
 * @param {Browser} browser
 * @param {string} file
 */
async function check(browser, file) {
  const page = await browser.newPage({ viewport: WINDOW, offline: true });
  page.setDefaultTimeout(180_000);
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(`it asks for ${request.url()}`));
  page.on("console", (message) => {
    // WebGL reports a bad call as a warning.
    if (message.type() === "error" || message.text().includes("INVALID_")) faults.push(message.text());
  });
  await page.goto(url);
  await pose(page);
  const [scene, ...plots] = await checksums(page);
  await page.screenshot({ path: `${file.replace(/\.html$/i, "")}.png` });
  if (plots.includes(0)) faults.push("a plot is blank");
  const [bare] = await showLayers(page, false);
  if (scene === bare) faults.push("the scene is blank: it looks the same with every layer off");
  if (!options.quick && faults.length === 0) {
    await page.reload();
    await tryControls(page, faults);
  }
  await page.close();
  return faults;
}

if (files.length === 0) {
  console.error(
    "usage: check [--quick] [--story] [--toggle LAYER]... [--view Front|Side|Top] [--step N] " +
      "[--time SECONDS] [--cut 0..1] [--zoom N] PAGE.html...",
  );
  process.exit(2);
}
const browser = await launchBrowser();
try {
  for (const file of files) {
    const faults = await check(browser, file);
    console.log(`${file}: ${faults.length ? faults.join("\n  ") : "draws"}`);
    if (faults.length) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
