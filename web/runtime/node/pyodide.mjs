// What both of the build's scripts are given: Pyodide's folder, and a request on standard input.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";

// These runs are short. By default V8 spends half of one optimising code that then hardly runs.
setFlagsFromString("--wasm-tiering-budget=100000000");

export const folder = process.argv[2];
export const request = JSON.parse(readFileSync(0, "utf8"));

/** @param {string} name */
export const importFromPyodide = (name) => import(pathToFileURL(join(folder, name)).href);

// A fixed seed makes the order of sets, and with it the build's output, the same each time.
export const env = { PYTHONHASHSEED: "0" };
