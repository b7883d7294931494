// Runs the build's calls in the interpreter that the page uses, and prints one line for each:
// its reply, and the files opened so far.

import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { featuresOf } from "../features.js";
import { startInterpreter } from "../worker/interpreter.js";
import { env, folder, importFromPyodide, request } from "./pyodide.mjs";

/** @type {Set<string>} */
const opened = new Set();

const interpreter = await startInterpreter({
  loadPyodide: (await importFromPyodide("pyodide.mjs")).loadPyodide,
  createModule: (await importFromPyodide("pyodide.asm.mjs")).default,
  options: { indexURL: folder, stdLibURL: devNull, env, stdout: console.error },
  info: request.info,
  files: request.files,
  read(path, stored) {
    opened.add(path);
    return readFileSync(stored);
  },
}).catch(crash);
const boot = [...opened];
opened.clear();

/** @param {Error} error */
function crash(error) {
  console.error(error.message);
  return process.exit(1);
}

/** @type {(key: string, value: unknown) => unknown} */
const flatten = (_, value) =>
  ArrayBuffer.isView(value)
    ? Array.from(/** @type {Float64Array} */ (value), (x) =>
        Number.isFinite(x) ? x : x > 0 ? "inf" : x < 0 ? "-inf" : "nan",
      )
    : value;

for (const call of request.calls) {
  /** @type {unknown[]} */
  const events = [];
  const { value = null, error } = await interpreter
    .call(call, (event) => events.push(JSON.parse(event)))
    .catch(crash);
  const features = featuresOf(call.target, call.source);
  const result = {
    reply: { value, events, error: error?.message ?? null },
    trace: { boot, files: [...opened].sort(), features },
  };
  // The next call may never yield, so this line must be out first.
  await new Promise((done) => process.stdout.write(`${JSON.stringify(result, flatten)}\n`, done));
}
process.exit(0);
