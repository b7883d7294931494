// The Python worker. It answers each request of session.js with {done}, and meanwhile may send
// {event}, {prompt}, {fetching}, or one of the fatal {missing}, {unreadable} and {crash}.

import { loadPyodide } from "pyodide";
import { confine, limitMemory } from "./confine.js";
import { decompressNow } from "./internals.js";
import { startInterpreter } from "./interpreter.js";
import { Packs } from "./packs.js";

const GIB = 2 ** 30;
const RELEASE_MS = 2000;
const tell = self.postMessage.bind(self);

/** @type {Awaited<ReturnType<typeof startInterpreter>>} */
let interpreter;
/** @type {Packs} */
let packs;
/** @type {(answer?: string) => void} */
let takeAnswer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let releaseTimer;

/**
 * The browser may have cleared the cache behind a blob.
 * @param {unknown} error
 * @returns {never}
 */
function unreadable(error) {
  tell({ unreadable: true });
  throw error;
}

/**
 * @param {{engine: WebAssembly.Module, index: Blob, library: Blob, root: string}} request
 * @param {any} createModule
 */
async function boot({ engine, index, library, root }, createModule) {
  const listing = JSON.parse(await index.text().catch(unreadable));
  packs = new Packs(
    listing.packs,
    root,
    (...xz) => decompressNow(interpreter.pyodide, ...xz),
    tell,
  );
  await packs.add(listing.packs[0].path, library).catch(unreadable);
  useEngine(engine);
  limitMemory(/** @type {any} */ (navigator).deviceMemory <= 2 ? GIB / 2 : GIB);
  interpreter = await startInterpreter({
    loadPyodide,
    createModule,
    options: { indexURL: root },
    info: listing.info,
    files: [...packs.files()],
    read: (_, place) => packs.read(place),
  });
  confine();
}

/**
 * Pyodide fetches its WebAssembly and a zip of the standard library. Here the first is already
 * compiled and the second is made of lazy files, so both answers are empty.
 * @param {WebAssembly.Module} module
 */
function useEngine(module) {
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
}

/** @param {{paths: string[], contents: Blob[], module?: string}} request */
async function load({ paths, contents, module }) {
  await Promise.all(paths.map((path, i) => packs.add(path, contents[i]))).catch(unreadable);
  if (module) interpreter.preload(module);
}

/** @param {string} prompt */
function ask(prompt) {
  tell({ prompt });
  return new Promise((resolve) => {
    takeAnswer = resolve;
  });
}

/** @param {{default: unknown}} emscripten */
export function main(emscripten) {
  /** @param {any} message */
  async function serve(message) {
    if (message.boot) await boot(message.boot, emscripten.default);
    else if (message.load) await load(message.load);
    else
      return interpreter.call(
        message.call,
        (event) => tell({ event }),
        message.canAsk ? ask : undefined,
      );
  }

  /** @param {unknown} error */
  function crash(error) {
    console.warn(error);
    tell({ crash: true });
  }

  self.addEventListener("message", ({ data }) => {
    if ("answer" in data) return takeAnswer(data.answer);
    clearTimeout(releaseTimer);
    serve(data)
      .then((done) => {
        tell({ done });
        // Figures are cycles of large objects, and WebAssembly's memory only ever grows.
        if (data.call) interpreter.collectGarbage();
        releaseTimer = setTimeout(() => packs.release(), RELEASE_MS);
      })
      .catch(crash);
  });
  // When Python dies inside a call that can wait, Pyodide leaves that call unsettled.
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (event.reason?.pyodide_fatal_error) crash(event.reason);
  });
  tell({ alive: true });
}
