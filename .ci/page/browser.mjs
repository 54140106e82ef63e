// Starts the machine's own Chromium, headless.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error("Chromium is not on the PATH: install it, or name it in CHROMIUM.");
  return path;
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--enable-unsafe-swiftshader"] });
}
