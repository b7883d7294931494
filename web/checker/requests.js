// The two runs of a check: Python first reads the pasted code, and then runs what one function needs.
import * as v from "valibot";
import { andThen } from "./then.js";

const name = v.pipe(v.string(), v.maxLength(1_000));
const Proposal = v.object({
  name,
  parameters: v.array(name),
  task: v.nullable(name),
  activation: v.nullable(name),
});
export const Functions = v.pipe(v.array(Proposal), v.maxLength(500));
export const Survey = v.object({
  functions: Functions,
  chosen: name,
  program: v.string(),
  problem: v.string(),
});

/** @typedef {v.InferOutput<typeof Proposal>} Proposal */
/** @typedef {v.InferOutput<typeof Survey>} Survey */

/**
 * The code is only an argument here, and is not run.
 * @param {string} code
 * @param {string} functionName
 */
export const surveyRequest = (code, functionName) => ({
  source: "import bhaj.checks.page",
  ...andThen("survey", { code, function: functionName }),
});

/**
 * @param {string} program
 * @param {import("./choices.js").Choices} choices
 */
export const checkRequest = (program, { functionName, task, options }) => ({
  source: program,
  ...andThen("check_pasted", { function: functionName, task, options }),
});
