// The interpreter's WebAssembly, compiled once. Every worker shares the machine code, so the second
// one, and the one that follows a Stop, start sooner.

import { siteUrl } from "../lib/page.js";
import { downloadDamaged, unsupported } from "./errors.js";
import { manifest } from "./manifest.js";
import { contentOf, discardUnpacked, unpackedPath, WASM } from "./store.js";

/** @type {WeakMap<Blob, Promise<WebAssembly.Module>>} */
const compiled = new WeakMap();

/** @param {AbortSignal} signal */
export async function compiledEngine(signal) {
  const content = await contentOf(manifest.engine, signal);
  const engine = compiled.get(content) ?? compile(content);
  compiled.set(content, engine);
  return engine;
}

/** @param {Blob} content */
async function compile(content) {
  if (!globalThis.WebAssembly) throw unsupported();
  try {
    return await WebAssembly.compileStreaming(responseFor(content));
  } catch (error) {
    await discardUnpacked();
    // The checksum has passed, so code that is refused is code that this browser does not know.
    throw error instanceof WebAssembly.CompileError ? unsupported() : downloadDamaged();
  }
}

/**
 * Chromium keeps the machine code that it has optimised, but only for a file that came by fetch().
 * So the cached copy goes through the service worker where there is one.
 * @param {Blob} content
 */
function responseFor(content) {
  return navigator.serviceWorker?.controller && content.type === WASM
    ? fetch(siteUrl(unpackedPath(manifest.engine)))
    : new Response(content, { headers: { "content-type": WASM } });
}
