// Runs Khronos's validator on .glb files. Fails on its errors and its warnings.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @type {{ validateBytes(bytes: Uint8Array, options: object): Promise<{ issues: { messages: Message[] } }> }} */
const validator = createRequire(import.meta.url)("gltf-validator");

/** @typedef {{ severity: number, code: string, message: string, pointer?: string }} Message */

/** Errors have a lower severity than this, and remarks a higher one. */
const WARNING = 1;

const files = process.argv.slice(2);
let faults = 0;
for (const file of files) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  for (const { code, message, pointer } of issues.messages.filter(({ severity }) => severity <= WARNING)) {
    console.log(`${file}: ${code} at ${pointer}: ${message}`);
    faults++;
  }
}
console.log(`${files.length} files, ${faults} errors and warnings`);
if (faults > 0 || files.length === 0) process.exitCode = 1;
