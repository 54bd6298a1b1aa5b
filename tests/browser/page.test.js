// The page around the games.

import assert from "node:assert/strict";
import test from "node:test";
import { open, photograph } from "./browser.js";
import { changeScene, clickAt, openMenu, playFor, playUntil, tally } from "./player.js";

const options = { timeout: 600_000 };
const message = async (page, words) => page.locator("#message", { hasText: words }).waitFor();

test("it shows progress while it loads", options, async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route("**/game.bin", (route) => held.then(() => route.continue()));
  const { page, errors } = await open(t, "games", { prepare });

  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  assert.ok((await page.$eval("progress", (bar) => bar.value)) < 0.5);
  assert.match(await page.textContent("#message"), /^Loading \d\.\d of \d\.\d MB$/);
  await photograph(page, "loading");
  await message(page, "has stalled");

  release();
  await page.waitForSelector("#cover", { state: "hidden" });
  assert.equal(await page.$eval("progress", (bar) => bar.value), 1);
  assert.deepEqual(errors, []);
});

test("it says that WebGL 2 is missing", options, async (t) => {
  const { page, errors } = await open(t, "games", { flags: ["--disable-webgl2"] });
  await message(page, "need WebGL 2");
  await photograph(page, "no-webgl");
  assert.deepEqual(errors, []);
});

test("it names a file that the server lacks", options, async (t) => {
  const prepare = (page) => page.route("**/data.bin", (route) => route.fulfill({ status: 404 }));
  const { page } = await open(t, "games", { prepare });
  await message(page, "404 for data.bin");
});

test("it fills the window at any size, on a dense screen too", options, async (t) => {
  const dense = { flags: ["--force-device-scale-factor=2"], deviceScaleFactor: 2 };
  const { page, errors } = await openMenu(t, { ...dense, viewport: { width: 320, height: 180 } });
  await changeScene(page, () => clickAt(page, 0.2, 0.51));
  for (const [width, height] of [[360, 640], [900, 500]]) {
    await page.setViewportSize({ width, height });
    await playFor(page, 0.5);
    assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width, height });
    assert.deepEqual(await page.$eval("canvas", (it) => [it.width, it.height]), [2 * width, 2 * height]);
    await photograph(page, `window-${width}x${height}`);
  }
  assert.deepEqual(errors, []);
});

test("it leaves the browser's own keys alone", options, async (t) => {
  const { page } = await openMenu(t);
  const isCancelled = (key) =>
    page.$eval("canvas", (canvas, key) => !canvas.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })), key);
  for (const key of ["F5", "F11", "F12", "Tab"]) assert.equal(await isCancelled({ key, code: key }), false, key);
  assert.equal(await isCancelled({ key: "r", code: "KeyR", ctrlKey: true }), false);
  assert.equal(await isCancelled({ key: " ", code: "Space" }), true);
});

test("sound starts on the first click", options, async (t) => {
  // Asking the page anything counts as a click, so it reports by itself.
  const listen = () => {
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (samples, channel) {
      if (samples.some((it) => Math.abs(it) > 0.01)) console.log("sound");
      copy.call(this, samples, channel);
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      start.call(this, when);
      setTimeout(() => console.log(`audio is ${this.context.state}`), 2000);
    };
  };
  const { page, errors } = await open(t, "games", { prepare: (page) => page.addInitScript(listen) });
  const says = (words) => page.waitForEvent("console", (it) => words.test(it.text()));

  assert.equal((await says(/^audio is/)).text(), "audio is suspended");
  await page.mouse.click(600, 300);
  await says(/^sound$/);
  assert.deepEqual(errors, []);
});

test("a tab that gets no frames goes on from where it was", options, async (t) => {
  const { page } = await openMenu(t);
  await changeScene(page, () => page.keyboard.press("3"));
  const before = await playUntil(page, (now) => now.seconds > 1);
  await page.evaluate(() => {
    for (const end = performance.now() + 10_000; performance.now() < end; );
  });
  await playFor(page, 0.1);
  assert.ok((await tally(page)).seconds < before.seconds + 5);
});
