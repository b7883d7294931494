// A queue of calls, and the worker that serves them: started late, and replaced when it ends.

import { page } from "../lib/page.js";
import { bootPacks, stepsFor } from "./manifest.js";
import { Session } from "./session.js";
import { downloads, isHere, progressOf } from "./store.js";

/**
 * @typedef {import("./manifest.js").Pack} Pack
 * @typedef {import("./manifest.js").Step} Step
 *
 * @typedef {object} CallOptions
 * @property {(event: any) => void} [onEvent] Gets what Python passes to bridge.emit.
 * @property {(prompt: string) => Promise<string>} [onInput] Answers bridge.ask.
 * @property {() => void} [onStart] Loading is over, and Python begins the call.
 * @property {AbortSignal} [signal]
 * @property {string} [source] The reader's code that the call will run.
 */

/** @param {Step[]} steps */
const packsOf = (steps) => [...new Set([...bootPacks(), ...steps.flatMap((step) => step.packs)])];

const savesData = () => Boolean(/** @type {any} */ (navigator).connection?.saveData);

/** Fires "change" when `ready` or `progress` may have changed. */
export class PythonWorker extends EventTarget {
  /** @type {Session | undefined} */
  #session;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #queued = 0;
  /** @type {Set<Pack>} What the queued work needs and did not have. */
  #awaited = new Set();
  /** @type {Pack[]} Packs that Python failed to fetch by itself. The next call brings them. */
  #missed = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;
  #settings;

  /**
   * @param {object} settings
   * @param {string} settings.usualTarget What `warm` prepares for.
   * @param {boolean} settings.interruptible Whether aborting a running call ends the worker.
   * @param {number} settings.idleMs How long an unused worker keeps its memory.
   */
  constructor(settings) {
    super();
    this.#settings = settings;
    downloads.addEventListener("progress", () => this.#changed());
  }

  /** Whether Python is up. */
  get ready() {
    return Boolean(this.#session?.booted && !this.#session.ended);
  }

  /** In bytes. `loaded` is undefined while Python fetches a pack itself, which shows no progress. */
  get progress() {
    const fetching = this.#session?.fetching;
    return fetching ? { loaded: undefined, total: fetching.size } : progressOf([...this.#awaited]);
  }

  /**
   * @param {string} target "module:function"
   * @param {object} [keywords]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(target, keywords = {}, { onStart, signal, source = "", ...listeners } = {}) {
    const steps = [...stepsFor(target, source), { packs: this.#missed.splice(0) }];
    const request = { target, arguments: keywords, language: page.language };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      /** @type {Session | undefined} */
      let runningIn;
      const abort = () => {
        if (runningIn && !this.#settings.interruptible) return;
        reject(signal?.reason);
        if (runningIn) this.restart(source);
        // Stop during loading: the reader may want to save the data.
        else if (this.#settings.interruptible && this.#stillDownloading()) this.#session?.end();
      };
      signal?.addEventListener("abort", abort);
      this.#enqueue(steps, signal, (session) => {
        runningIn = session;
        onStart?.();
        return session.call(request, listeners);
      })
        .finally(() => signal?.removeEventListener("abort", abort))
        .then(resolve, reject);
    });
  }

  /**
   * Starts Python and imports what `source` will need, unless the reader asks to save data.
   * @param {string} [source]
   * @param {string} [target]
   */
  async warm(source = "", target = this.#settings.usualTarget) {
    if (savesData()) return;
    // A failure is reported when a call meets it again.
    await this.#enqueue(stepsFor(target, source), undefined, async () => {}).catch(() => {});
  }

  /**
   * Ends the worker, which gives back its memory, and starts another.
   * @param {string} [source]
   */
  restart(source) {
    this.#session?.end();
    this.warm(source);
  }

  /**
   * How much running `source` would still have to download.
   * @param {string} [source]
   * @param {string} [target]
   */
  async missingBytes(source = "", target = this.#settings.usualTarget) {
    const packs = packsOf(stepsFor(target, source));
    const sizes = await Promise.all(packs.map(async (p) => ((await isHere(p)) ? 0 : p.size)));
    return sizes.reduce((sum, size) => sum + size, 0);
  }

  /**
   * @template T
   * @param {Step[]} steps
   * @param {AbortSignal | undefined} signal
   * @param {(session: Session) => Promise<T>} work
   */
  #enqueue(steps, signal, work) {
    clearTimeout(this.#idleTimer);
    this.#queued++;
    const result = this.#queue.then(async () => {
      signal?.throwIfAborted();
      for (const pack of packsOf(steps)) {
        const { loaded, total } = progressOf([pack]);
        if (total === 0 || loaded < total) this.#awaited.add(pack);
      }
      const session = this.#liveSession();
      await session.prepare(steps);
      signal?.throwIfAborted();
      return work(session);
    });
    this.#queue = result.catch(() => {}).then(() => this.#finished());
    return result;
  }

  #liveSession() {
    if (!this.#session || this.#session.ended) {
      this.#session = new Session(
        () => this.#changed(),
        (pack) => this.#missed.push(pack),
      );
    }
    return this.#session;
  }

  #stillDownloading() {
    const { loaded = 0, total } = this.progress;
    return loaded < total;
  }

  #finished() {
    if (--this.#queued === 0) {
      this.#awaited.clear();
      this.#idleTimer = setTimeout(() => this.#session?.end(), this.#settings.idleMs);
    }
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
