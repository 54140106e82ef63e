// Opens pages that `--view` wrote in headless Chromium, and saves a screenshot beside each, as PAGE.png.
// Fails on a console error, a request for anything outside the file, a blank scene or plot, or a dead control.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    toggle: { type: "string", multiple: true, default: [] },
    view: { type: "string" },
    step: { type: "string" },
    cut: { type: "string" },
    zoom: { type: "string" },
    quick: { type: "boolean", default: false },
  },
});

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error("Chromium is not on the PATH: install it, or name it in CHROMIUM.");
  return path;
}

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

/** @param {Page} page */
async function pose(page) {
  for (const name of options.toggle) await page.getByRole("checkbox", { name, exact: true }).click();
  if (options.view) await page.getByRole("button", { name: options.view }).click();
  if (options.step) await page.locator("#step").fill(options.step);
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
async function tryControls(page, faults) {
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
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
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
    "usage: check [--quick] [--toggle LAYER]... [--view Front|Side|Top] [--step N] [--cut 0..1] [--zoom N] PAGE.html...",
  );
  process.exit(2);
}
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
try {
  for (const file of files) {
    const faults = await check(browser, file);
    console.log(`${file}: ${faults.length ? faults.join("\n  ") : "draws"}`);
    if (faults.length) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
