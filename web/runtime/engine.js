// The interpreter's WebAssembly, compiled once. Every worker shares the machine code, so the second
// one, and the one that follows a Stop, start sooner.

import { downloadDamaged, unsupported } from "./errors.js";
import { manifest } from "./manifest.js";
import { contentOf, discardUnpacked } from "./store.js";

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
  const headers = { "content-type": "application/wasm" };
  try {
    return await WebAssembly.compileStreaming(new Response(content, { headers }));
  } catch (error) {
    await discardUnpacked();
    // The checksum has passed, so code that is refused is code that this browser does not know.
    throw error instanceof WebAssembly.CompileError ? unsupported() : downloadDamaged();
  }
}
