// The moments between the stages that Python worked out: the line as a strip of paper turning over.

/**
 * @typedef {object} Moment
 * @property {number[]} values Where each point of the line is now.
 * @property {{at: number, layer: number, lift: number}[][]} strips
 *   Both ends of the paper between each two points: how high in the pile, and how far in the air.
 * @property {number | undefined} crease Where the fold in progress is.
 */

const TURNING = 0.65; // The share of a fold's time spent turning; then the crease slides to 0.

/** @param {number} share */
const eased = (share) => (1 - Math.cos(Math.PI * Math.max(0, Math.min(1, share)))) / 2;

/**
 * @param {number[][]} stages The points before any fold, and after each.
 * @param {number[]} folds
 * @param {number} progress How many folds are done; 1.5 is half-way through the second.
 * @returns {Moment}
 */
export function paperAt(stages, folds, progress) {
  const done = Math.max(0, Math.min(folds.length, Math.ceil(progress)) - 1);
  const share = Math.min(1, progress - done);
  const [before, after, crease] = [stages[done], stages[done + 1], folds[done]];
  const turn = eased(crease ? share / TURNING : share);
  const slide = crease * eased((share - TURNING) / (1 - TURNING));
  const values = before.map((value, i) => value + (after[i] + crease - value) * turn - slide);

  /** @type {(layers: number[], fold: number) => number[]} */
  const turnedOver = (layers, fold) => {
    const top = Math.max(...layers);
    const turns = (/** @type {number} */ i) =>
      stages[fold][i] + stages[fold][i + 1] < 2 * folds[fold];
    return layers.map((layer, i) => (turns(i) ? 2 * top + 1 - layer : layer));
  };
  let layers = before.slice(1).map(() => 0);
  for (let fold = 0; fold < done; fold++) layers = turnedOver(layers, fold);
  const strips = turnedOver(layers, done).map((landing, i) =>
    [i, i + 1].map((end) => ({
      at: values[end],
      layer: layers[i] + (landing - layers[i]) * turn,
      lift: Math.max(0, crease - before[end]) * 2 * Math.sqrt(turn * (1 - turn)),
    })),
  );
  return { values, strips, crease: share > 0 && share < 1 ? crease - slide : undefined };
}
