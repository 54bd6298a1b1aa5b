// Serves the packaged sites from sub-folders, and opens them in Chromium.

import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import serve from "serve-handler";
import which from "which";

const sites = process.env.SITES;
// Drawing in software is slow, and slower still on a busy machine.
const PATIENCE_MS = 120_000;

/** Opens a site in a new browser, which closes when `test` ends. */
export async function open(test, site, { flags = [], prepare = async () => {}, ...options } = {}) {
  const server = createServer((request, response) => serve(request, response, { public: sites }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath: await which(process.env.CHROMIUM ?? "chromium"),
    args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", ...flags],
  });
  test.after(async () => {
    await browser.close();
    server.close();
  });

  const page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    // The engine logs at one level, with a prefix. A browser reports a failed draw call as a warning.
    if (message.type() === "error" || /^\[(ERROR|WARNING)\]|GL_INVALID|WebGL: INVALID/.test(message.text())) {
      errors.push(`${message.text()} ${message.location().url}`);
    }
  });
  await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/${site}/`);
  return { page, errors };
}

/** Saves a screenshot, and returns its pixels, each as `{ x, y, r, g, b }`. */
export async function photograph(page, name) {
  mkdirSync(join(sites, "screenshots"), { recursive: true });
  const { width, data } = PNG.sync.read(await page.screenshot({ path: join(sites, "screenshots", `${name}.png`) }));
  return Array.from({ length: data.length / 4 }, (_, index) => {
    const [r, g, b] = data.subarray(4 * index);
    return { x: index % width, y: Math.floor(index / width), r, g, b };
  });
}
