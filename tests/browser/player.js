// Plays the example games as a person would, with keys and the pointer.

import { open } from "./browser.js";

/** What has happened in the scene on show. `executor/web/src/tally.rs` has the fields. */
export const tally = (page) => page.evaluate(async () => (await import("./executor_web.js")).tally().toJSON());

/** Plays until the tally passes `isDone`, and fails if that takes over `seconds` of the game's time. */
export async function playUntil(page, isDone, seconds = 60) {
  const start = await tally(page);
  for (let now = start; ; now = await tally(page)) {
    if (isDone(now)) return now;
    if (now.seconds > start.seconds + seconds) throw new Error(`${isDone} never held: ${JSON.stringify(now)}`);
    if (await page.isVisible("#cover")) throw new Error(await page.textContent("#message"));
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function playFor(page, seconds) {
  const start = await tally(page);
  return playUntil(page, (now) => now.seconds >= start.seconds + seconds);
}

/** Moves the pointer to a place that is given as shares of the window's width and height. */
export async function pointAt(page, x, y) {
  const { width, height } = page.viewportSize();
  await page.mouse.move(x * width, y * height);
  await playFor(page, 0.05);
}

export async function clickAt(page, x, y) {
  await pointAt(page, x, y);
  await page.mouse.down();
  await page.mouse.up();
}

/** Does `choose`, and waits for the scene that it opens. */
export async function changeScene(page, choose) {
  const { scenes } = await tally(page);
  await choose();
  await playUntil(page, (now) => now.scenes === scenes + 1 && now.seconds > 0, 5);
}

export async function openMenu(test, options) {
  const site = await open(test, "games", options);
  await site.page.waitForSelector("#cover", { state: "hidden" });
  return site;
}
