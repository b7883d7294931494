// Where a unit's numbers are in the flat arrays that Python sends.

/** @import { Unit } from "./types.js" */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The unit's place among all the units, inputs first.
 * @param {number[]} sizes
 * @param {Unit} unit
 */
export const unitIndex = (sizes, { column, row }) => sum(sizes.slice(0, column)) + row;

/**
 * The places among all the parameters of the weights into a unit, and last of its bias.
 * @param {{sizes: number[], layerParameters: number[]}} scene
 * @param {Unit} unit Not an input.
 */
export function parameterIndices({ sizes, layerParameters }, { column, row }) {
  const start = sum(layerParameters.slice(0, column - 1)) + row;
  return Array.from({ length: sizes[column - 1] + 1 }, (_, from) => start + from * sizes[column]);
}

/**
 * A flat array as rows of `width` numbers.
 * @param {ArrayLike<number>} flat
 * @param {number} width
 */
export const rowsOf = (flat, width) =>
  Array.from({ length: flat.length / width }, (_, row) =>
    Array.from({ length: width }, (_, column) => flat[row * width + column]),
  );
