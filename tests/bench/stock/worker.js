import { loadPyodide } from "./pyodide.mjs";

const runner = fetch("runner.py").then((response) => response.text());
let started;

self.onmessage = async ({ data: { source, packages } }) => {
  started ??= loadPyodide({ packages, env: { MPLBACKEND: "agg" } });
  const run = (await started).runPython(`${await runner}\nrun`);
  postMessage(JSON.parse(run(source)));
};
