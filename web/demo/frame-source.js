import { demos } from "../runtime/python.js";

/** @typedef {Record<string, any>} Inputs */

/** Finds the frame for some inputs: among those built into the page, or else from Python. */
export class FrameSource {
  #requests = 0;
  #answered = 0;
  /** @type {(() => Promise<void>) | undefined} */
  #next;
  #running = false;
  #callStarted = 0;

  /** @param {{target: string, defaults: Inputs, frames: [Inputs, any][]}} data */
  constructor({ target, defaults, frames }) {
    this.target = target;
    this.defaults = defaults;
    this.prebuilt = new Map(frames.map(([changes, frame]) => [this.#key(changes), frame]));
  }

  /** @param {Inputs} changes */
  #key(changes) {
    return JSON.stringify({ ...this.defaults, ...changes });
  }

  /** Whether the latest request still awaits its answer. */
  get waiting() {
    return this.#answered < this.#requests;
  }

  /** How long the present call has taken. */
  get waitedMs() {
    return performance.now() - this.#callStarted;
  }

  /**
   * A request that a newer one overtakes is never answered. So a drag builds no backlog: at most
   * one call runs and one waits.
   * @param {Inputs} inputs
   * @param {(frame: any) => void} onFrame
   * @param {(error: any) => void} onError
   */
  request(inputs, onFrame, onError) {
    const number = ++this.#requests;
    /** @param {(result: any) => void} listener */
    const answer = (listener) => (/** @type {any} */ result) => {
      if (number < this.#answered) return;
      this.#answered = number;
      listener(result);
    };
    const frame = this.prebuilt.get(this.#key(inputs));
    if (frame) {
      this.#next = undefined;
      answer(onFrame)(frame);
      return;
    }
    this.#next = () =>
      demos.call(this.target, inputs).then(answer(onFrame), (error) => {
        // If Python never arrived, the request that waits would only fail in the same way.
        if (error.kind === "download" && this.#next) {
          this.#next = undefined;
          this.#answered = this.#requests;
          onError(error);
        } else if (number === this.#requests) answer(onError)(error);
      });
    this.#drain();
  }

  async #drain() {
    if (this.#running) return;
    this.#running = true;
    while (this.#next) {
      const call = this.#next;
      this.#next = undefined;
      this.#callStarted = performance.now();
      await call();
    }
    this.#running = false;
  }
}
