// Reads the flat arrays of a frame from bhaj.demos.regions. Lengths are in the frame's own units.

/**
 * The final regions that make up region `index` of a stage, as [first, stop].
 * @param {any} frame
 * @param {any} stage
 * @param {number} index
 */
export function members(frame, stage, index) {
  return [stage.firsts[index], stage.firsts[index + 1] ?? frame.stages.at(-1).count];
}

/**
 * The region of a stage that final region `region` was cut from.
 * @param {any} stage
 * @param {number} region
 * @returns {number}
 */
export function ancestor(stage, region) {
  return stage.firsts.findLastIndex((/** @type {number} */ first) => first <= region);
}

/**
 * The final region that holds a point. If rounding left the point in a crack, the nearest.
 * @param {any} frame
 * @param {number[]} point
 */
export function regionAt({ points, corners, spans }, [x, y]) {
  if (points) {
    const next = points.findIndex((/** @type {number} */ end) => end > x);
    return next < 0 ? points.length - 2 : Math.max(next - 1, 0);
  }
  let [best, deepest] = [0, -Infinity];
  for (let region = 0; region < spans.length / 2; region++) {
    const [start, stop] = [2 * spans[2 * region], 2 * spans[2 * region + 1]];
    let depth = Infinity;
    for (
      let head = start, tail = stop - 2;
      head < stop && depth > deepest;
      tail = head, head += 2
    ) {
      const [dx, dy] = [corners[head] - corners[tail], corners[head + 1] - corners[tail + 1]];
      const inward = (dx * (y - corners[tail + 1]) - dy * (x - corners[tail])) / Math.hypot(dx, dy);
      if (inward < depth) depth = inward;
    }
    // A region smaller than the rounding has no edges left, and so no inside.
    if (depth > deepest && depth < Infinity) [best, deepest] = [region, depth];
  }
  return best;
}

/**
 * The `d` of a path round final regions `first` to `stop`. An interval is a band `reach` high.
 * @param {any} frame
 * @param {number[]} regions
 * @param {number} reach
 */
export function outline({ points, corners, spans }, [first, stop], reach) {
  if (points) return `M${points[first]} ${-reach}H${points[stop]}V${reach}H${points[first]}Z`;
  let path = "";
  for (let region = first; region < stop; region++) {
    path += `M${corners.slice(2 * spans[2 * region], 2 * spans[2 * region + 1]).join(" ")}Z`;
  }
  return path;
}

/**
 * One `d` for the cuts of each layer.
 * @param {any} frame
 * @param {number} reach
 */
export function cuts({ points, edges, edge_layers, stages }, reach) {
  /** @type {string[]} */
  const paths = Array(stages.length - 1).fill("");
  for (let edge = 0, at = 0; edge < edge_layers.length; edge++, at += 4) {
    paths[edge_layers[edge] - 1] += points
      ? `M${edges[edge]} ${-reach}V${reach}`
      : `M${edges[at]} ${edges[at + 1]} ${edges[at + 2]} ${edges[at + 3]}`;
  }
  return paths;
}

/**
 * One `d` for each number of units that are on, fewest first. Neighbours differ by one unit, so
 * they never share a path.
 * @param {any} frame
 * @param {any} stage
 * @param {number} reach
 */
export function shades(frame, stage, reach) {
  /** @type {string[]} */
  const paths = [];
  for (let index = 0; index < stage.count; index++) {
    const on = stage.units_on[index];
    paths[on] = (paths[on] ?? "") + outline(frame, members(frame, stage, index), reach);
  }
  return paths.filter(Boolean);
}
