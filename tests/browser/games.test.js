// Each example game, started from the menu.

import assert from "node:assert/strict";
import test from "node:test";
import { photograph } from "./browser.js";
import { changeScene, clickAt, openMenu, playFor, playUntil, pointAt, tally } from "./player.js";

const isFire = ({ r, g, b }) => r > 235 && g > 110 && g < 225 && b < 110;
const isReticle = ({ y, r, g, b }) => y < 140 && r < 130 && g > 230 && b > 200;
const isBullet = ({ r, g, b }) => r > 245 && g > 60 && g < 110 && b < 100;
const isSwarmRocket = ({ r, g, b }) => g > 200 && b > 190 && r < g - 40;

/** Clicks the menu's button at `place`, from 0, and then plays. Escape must lead back to the menu. */
function game(place, name, play) {
  test(name, { timeout: 900_000 }, async (t) => {
    const { page, errors } = await openMenu(t);
    await changeScene(page, () => clickAt(page, 0.2, 0.22 + 0.097 * place));
    await play(page, () => photograph(page, name));
    await changeScene(page, () => page.keyboard.press("Escape"));
    assert.deepEqual(errors, []);
  });
}

/** Waits for a hit whose fireball is in the picture. Each picture takes some of the game's time. */
async function seeFireball(page, look) {
  let hits = 0;
  for (let tries = 0; tries < 8; tries++) {
    ({ hits } = await playUntil(page, (now) => now.hits > hits));
    if ((await look()).filter(isFire).length > 25) return;
  }
  assert.fail("no fireball was drawn");
}

game(0, "arena", async (page, look) => {
  await playUntil(page, (now) => now.launches > 0 && now.explosions > 0);
  await seeFireball(page, look);
});

game(0, "manned-turret", async (page, look) => {
  await clickAt(page, 0.72, 0.83);
  await playUntil(page, (now) => now.manned === 1, 2);
  await pointAt(page, 0.45, 0.62);
  await playFor(page, 3);
  const isSight = ({ x, y, r, b }) => Math.hypot(x - 0.45 * 640, y - 0.62 * 360) < 25 && r > 170 && b < 100;
  assert.ok((await look()).filter(isSight).length > 5, "the gunsight is not at the pointer");

  assert.equal((await tally(page)).manned_launches, 0);
  await page.mouse.down();
  await playUntil(page, (now) => now.manned_launches > 0, 6);
  await page.mouse.up();
  await page.mouse.click(320, 180, { button: "right" });
  await playUntil(page, (now) => now.manned === 0, 2);
});

game(1, "tower-defence", async (page, look) => {
  const isAtSite = ({ x, y }) => Math.hypot(x - 0.55 * 640, y - 0.45 * 360) < 12;
  const notGrass = async () => (await look()).filter((it) => isAtSite(it) && it.g < it.b + 20).length;
  assert.equal(await notGrass(), 0);
  await page.keyboard.press("4");
  // The bar takes a click that misses its buttons, so the choice still stands.
  await clickAt(page, 0.3, 0.975);
  await clickAt(page, 0.55, 0.46);
  await pointAt(page, 0.9, 0.2);
  assert.ok((await notGrass()) > 50, "no turret was built");

  await playUntil(page, (now) => now.launches > 0);
  await seeFireball(page, look);
});

game(2, "shooter", async (page, look) => {
  await seeFireball(page, look);
  // Starting again leaves time to fly and fire before the boss does.
  await changeScene(page, () => page.keyboard.press("r"));
  const idle = await playFor(page, 0.3);
  await page.keyboard.down("Space");
  await page.keyboard.down("ArrowLeft");
  await playFor(page, 0.5);
  await page.keyboard.up("ArrowLeft");
  await playUntil(page, (now) => now.launches > idle.launches + 4, 3);
  // The ship starts 80 pixels from the edge, and stops at 20.
  const ship = (await look()).filter(({ x, r, g, b }) => x < 40 && r < 60 && g > 170 && b > 170);
  assert.ok(ship.length > 10, "the ship has not flown left");
});

game(2, "bomb", async (page, look) => {
  await playUntil(page, (now) => now.seconds > 10 && now.in_flight > 80, 20);
  const bullets = (await photograph(page, "boss")).filter(isBullet).length;
  assert.ok(bullets > 500, `the boss's bullets cover ${bullets} pixels`);
  await page.keyboard.press("b");
  await playUntil(page, (now) => now.in_flight < 20, 0.5);
  // The blast would fade while it was photographed.
  await page.keyboard.press("p");
  const glare = (await look()).filter(({ x, b }) => x < 200 && b > 50).length;
  await page.keyboard.press("p");
  assert.ok(glare > 10_000, `the blast covers ${glare} pixels`);
});

game(3, "chase", async (page, look) => {
  await page.keyboard.press("4");
  for (const [x, y] of [[0.2, 0.3], [0.8, 0.6]]) {
    await pointAt(page, x, y);
    assert.equal((await playFor(page, 4)).in_flight, 1);
    const isNear = (pixel) => Math.hypot(pixel.x - 640 * x, pixel.y - 360 * y) < 70;
    const hull = (await look()).filter((pixel) => isNear(pixel) && Math.min(pixel.r, pixel.g, pixel.b) > 200);
    assert.ok(hull.length > 25, `the missile is not at the pointer: ${hull.length} pixels`);
  }
});

game(4, "tactics", async (page, look) => {
  await playUntil(page, (now) => now.launches > 0 && now.explosions > 0);
  await seeFireball(page, look);
});

game(5, "swarm", async (page, look) => {
  await playUntil(page, (now) => now.in_flight > 900 && now.hits > 0);
  await page.keyboard.press("2");
  await playUntil(page, (now) => now.in_flight > 9000, 10);
  await seeFireball(page, look);
});

game(6, "lock-on", async (page, look) => {
  await pointAt(page, 0.66, 0.3);
  await page.mouse.down();
  await page.keyboard.down("d");
  await playFor(page, 0.6);
  await page.keyboard.up("d");
  await playFor(page, 0.8);
  assert.ok((await look()).filter(isReticle).length > 200, "nothing is locked");
  // A button acts only if the press began on it, so letting go over Restart fires.
  const { scenes } = await tally(page);
  await pointAt(page, 0.855, 0.05);
  await page.mouse.up();
  assert.equal((await playFor(page, 0.2)).scenes, scenes);
  // The bunkers are at the top of the picture, and a fireball lower down would be on the ship.
  await seeFireball(page, async () => (await look()).filter(({ y }) => y < 140));
});

game(7, "swarm-2d", async (page, look) => {
  await playUntil(page, (now) => now.in_flight > 900 && now.hits > 0);
  await seeFireball(page, look);
  const rockets = (await look()).filter(isSwarmRocket).length;
  assert.ok(rockets > 1000, `the batched rockets cover ${rockets} pixels`);
});

test("the tower defence is played by touch on a phone", { timeout: 900_000 }, async (t) => {
  const { page, errors } = await openMenu(t, { viewport: { width: 390, height: 844 }, hasTouch: true });
  await photograph(page, "phone-menu");
  await changeScene(page, () => page.touchscreen.tap(200, 290));
  const isAtSite = ({ x, y }) => Math.hypot(x - 214, y - 408) < 8;
  const notGrass = async () => (await photograph(page, "phone")).filter((it) => isAtSite(it) && it.g < it.b + 20).length;
  assert.equal(await notGrass(), 0);
  for (const [x, y] of [[70, 637], [214, 413]]) {
    await page.touchscreen.tap(x, y);
    await playFor(page, 0.2);
  }
  assert.ok((await notGrass()) > 10, "no turret was built");
  assert.deepEqual(errors, []);
});
