// Plays the example game in headless Chromium by keyboard and mouse, and saves screenshots in the page's folder.
// Then it prints the hash of the recorded minute. It fails on any error or warning in the console.
//
// usage: node game.mjs game.html

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.mjs";

const file = process.argv[2];
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1040, height: 720 } });
/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(String(error)));
page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(`it asks for ${request.url()}`));

const status = page.locator("output");
const mouse = { x: 520, y: 330 };

/** @param {string} what */
async function count(what) {
  return Number((await status.innerText()).match(new RegExp(`${what} (\\d+)`))?.[1]);
}

/**
 * The page's clock moves only here, so a slow machine plays the same game.
 * @param {number} seconds
 */
async function wait(seconds) {
  for (let tenth = 0; tenth < Math.round(seconds * 10); tenth++) await page.clock.fastForward(100);
}

/**
 * @param {string} key
 * @param {number} seconds
 */
async function hold(key, seconds) {
  await page.keyboard.down(key);
  await wait(seconds);
  await page.keyboard.up(key);
}

/**
 * In degrees.
 * @param {number} right
 * @param {number} down
 */
async function look(right, down) {
  mouse.x += 8 * right;
  mouse.y += 8 * down;
  await page.mouse.move(mouse.x, mouse.y);
  await wait(0.1);
}

/** @param {"left" | "right"} button */
async function click(button) {
  await page.mouse.down({ button });
  await page.mouse.up({ button });
  await wait(0.3);
}

/** @param {string} name */
async function screenshot(name) {
  await page.screenshot({ path: join(dirname(file), `${name}.png`) });
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
}

async function begin() {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.goto(pathToFileURL(file).href);
  for (let tries = 0; tries < 600 && (await status.innerText()) === "Loading"; tries++) await wait(0.1);
  assert.match(await status.innerText(), /^Click to play/);
  await page.mouse.move(mouse.x, mouse.y);
  await click("left");
  await page.waitForFunction(() => document.pointerLockElement);
  assert.equal(await count("blocks shot"), 0, "the click that starts the game is no shot");
}

async function walkToTheWall() {
  const before = await screenshot("1-start");
  await hold("w", 1.6);
  await wait(0.2);
  assert.ok((await count("metres walked")) >= 8, "W walks");
  await look(12, 0);
  assert.notEqual(await screenshot("2-walked"), before, "the picture follows the player");
}

async function shootThroughIt() {
  for (const [right, down] of [
    [0, -2],
    [-14, 0],
    [0, 6],
    [14, 0],
  ]) {
    await look(right, down);
    await click("left");
  }
  await screenshot("3-shot");
  assert.ok((await count("blocks shot")) >= 3, "a click shoots a block");
}

async function replay() {
  await page.keyboard.press("r");
  await wait(0.3);
  assert.match(await status.innerText(), /^Replay/);
  const early = await screenshot("4-replay-begins");
  await wait(2.8);
  assert.notEqual(await screenshot("5-replay"), early, "the replay moves");
  await wait(2);
  assert.match(await status.innerText(), /^Playing/, "the replay ends by itself");
}

async function cutTheFence() {
  const walked = await count("metres walked");
  await hold("w", 2);
  assert.ok((await count("metres walked")) >= walked + 9, "the hole lets the player through");
  await look(0, 8);
  await page.keyboard.press("e");
  await wait(0.3);
  assert.equal(await count("cables cut"), 1, "E cuts");
  await look(0, 10);
  await click("right");
  assert.equal(await count("cables cut"), 2, "the right button cuts");
  await screenshot("6-cut");
}

try {
  for (const part of [begin, walkToTheWall, shootThroughIt, replay, cutTheFence]) await part();
  await page.goto(`${pathToFileURL(file).href}?minute`);
  console.log(await status.filter({ hasText: "hash" }).innerText({ timeout: 120_000 }));
  assert.deepEqual(faults, []);
} catch (error) {
  console.error(await status.innerText(), faults);
  await screenshot("failed");
  throw error;
} finally {
  await browser.close();
}
