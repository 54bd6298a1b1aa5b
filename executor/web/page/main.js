// Downloads the game, with a progress bar, and starts it.

const cover = document.getElementById("cover");
const message = document.getElementById("message");
const progress = document.getElementById("progress");
const totalBytes = Number(document.getElementById("main").dataset.bytes);
let loadedBytes = 0;
let hasFailed = false;
let stallTimer;

const STALLED_MS = 6000;
const SLOW_MS = 20000;

// Only the first failure is shown, since the rest follow from it.
function fail(words) {
  if (hasFailed) return;
  hasFailed = true;
  clearTimeout(stallTimer);
  message.textContent = words;
  progress.hidden = true;
  cover.hidden = false;
}

function showProgress(bytes) {
  if (hasFailed) return;
  loadedBytes += bytes;
  const megabytes = (count) => (count / 1e6).toFixed(1);
  const amount = `${megabytes(loadedBytes)} of ${megabytes(totalBytes)} MB`;
  message.textContent = `Loading ${amount}${performance.now() > SLOW_MS ? ". The connection is slow." : ""}`;
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => {
    message.textContent = `The download has stalled at ${amount}. Check the connection, and wait or reload the page.`;
  }, STALLED_MS);
  progress.value = loadedBytes / totalBytes;
  progress.hidden = false;
}

// The files are gzipped beforehand, so that they are small from any server. They are not named
// .gz, which some servers would have the browser unpack first.
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  const count = new TransformStream({
    transform(chunk, output) {
      showProgress(chunk.length);
      output.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

// A browser keeps sound off until the player has touched the page, and the engine neither waits
// for that nor gives out its AudioContext.
function startSoundOnFirstInput() {
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      for (const input of ["pointerdown", "pointerup", "keydown"]) {
        addEventListener(input, () => this.resume(), { capture: true });
      }
    }
  };
}

// The engine cancels every key that reaches its canvas.
function leaveBrowserKeysAlone() {
  const filter = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || /^(F\d+|Tab)$/.test(event.key)) event.stopPropagation();
  };
  addEventListener("keydown", filter, { capture: true });
}

async function play() {
  leaveBrowserKeysAlone();
  showProgress(0);
  // The bindings take hold of AudioContext as they are imported.
  startSoundOnFirstInput();
  const [{ default: init, start, tally }, module, data] = await Promise.all([
    import("./executor_web.js"),
    download("game.bin"),
    download("data.bin"),
  ]);
  clearTimeout(stallTimer);
  message.textContent = "Starting";
  await init({ module_or_path: module });
  start(new Uint8Array(data));

  while (tally().seconds === 0) await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser has reset its graphics. Reload the page to play again."),
  );
  cover.hidden = !hasFailed;
  canvas.focus();
}

if (document.createElement("canvas").getContext("webgl2")) {
  addEventListener("error", (event) => fail(`The game has stopped: ${event.message}. Reload the page to play again.`));
  play().catch((error) => fail(`The game could not be loaded: ${error.message}. Reload the page to try again.`));
} else {
  fail(
    "These games need WebGL 2, and this browser does not offer it. " +
      "Turn on hardware acceleration in its settings, or try another browser.",
  );
}
