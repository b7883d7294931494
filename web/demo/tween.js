export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let printing = false;
for (const type of ["beforeprint", "afterprint"]) {
  addEventListener(type, () => {
    printing = type === "beforeprint";
  });
}

/**
 * Numbers move; anything that has no counterpart in `from` is there at once.
 * @param {any} from
 * @param {any} to
 * @param {number} share
 * @returns {any}
 */
function between(from, to, share) {
  if (typeof from !== typeof to || from === null || to === null) return to;
  if (typeof to === "number") return from + (to - from) * share;
  if (Array.isArray(to)) return to.map((item, index) => between(from[index], item, share));
  if (typeof to !== "object") return to;
  return Object.fromEntries(
    Object.keys(to).map((key) => [key, between(from[key], to[key], share)]),
  );
}

/**
 * Eases the numbers in some plain data towards a target, redrawing `host` on the way.
 * @template T
 */
export class Tween {
  #goal = "";
  #start = 0;
  #duration = 0;
  #frame = 0;
  /** @type {T | undefined} */
  #from;
  /** @type {T | undefined} */
  #now;

  /** @param {import("lit").LitElement} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * What to draw at this moment. Call it on every render.
   * @param {T} target
   * @returns {T}
   */
  toward(target, duration = 500) {
    const goal = JSON.stringify(target);
    if (goal !== this.#goal) {
      this.#goal = goal;
      this.#from = this.#now;
      this.#start = performance.now();
      this.#duration = this.#now === undefined || reducedMotion.matches || printing ? 0 : duration;
    }
    const elapsed = performance.now() - this.#start;
    cancelAnimationFrame(this.#frame);
    if (elapsed >= this.#duration) {
      this.#now = target;
    } else {
      const share = (1 - Math.cos((Math.PI * elapsed) / this.#duration)) / 2;
      this.#now = between(this.#from, target, share);
      this.#frame = requestAnimationFrame(() => this.host.requestUpdate());
    }
    return /** @type {T} */ (this.#now);
  }
}
