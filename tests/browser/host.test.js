// A project made by fyrox-template, in its own web executor and page. `.ci/host/run` makes it.

import assert from "node:assert/strict";
import test from "node:test";
import { open, photograph } from "./browser.js";

test("a starter turret kills an enemy in a template's web executor", { timeout: 600_000 }, async (t) => {
  const { page, errors } = await open(t, "host", { viewport: { width: 800, height: 600 } });
  const death = page.waitForEvent("console", (it) => it.text().includes("The host heard"));
  await page.click("#button-start");
  assert.match((await death).text(), /105 damage with payload 42, and then a death/);
  await photograph(page, "host");

  // The engine asks for an optional file beside each asset, and takes the server's 404 page for it.
  // The template's page has no icon.
  const isHarmless = (line) => /404.*(\.options|favicon\.ico)$|Malformed options file/.test(line);
  assert.deepEqual(errors.filter((it) => !isHarmless(it)), []);
});
