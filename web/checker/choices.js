// Which function is checked, and as what: the proposals, unless the reader has chosen otherwise.
import * as v from "valibot";
import { load, save, watch } from "../lib/work.js";
import { Functions } from "./requests.js";

const ByFunction = v.array(v.tuple([v.string(), v.string()]));
const Saved = v.object({
  functions: Functions,
  functionName: v.string(),
  tasks: ByFunction,
  activations: ByFunction,
  convention: v.string(),
});

/** @typedef {{tasks: string[], activations: string[], conventions: string[]}} Known */

export class Choices {
  /** @type {import("./requests.js").Proposal[]} */
  functions = [];
  functionName = "";
  #tasks = new Map();
  #activations = new Map();
  #convention = "";

  /**
   * @param {string} id
   * @param {Known} known
   * @param {() => void} onChange
   */
  constructor(id, known, onChange) {
    this.id = id;
    this.known = known;
    this.onChange = onChange;
    this.#read(load("answer", id));
    watch("answer", id, (saved) => {
      this.#read(saved);
      onChange();
    });
  }

  get #proposal() {
    return this.functions.find(({ name }) => name === this.functionName);
  }

  /** Empty while it is not known. */
  get task() {
    const task = this.#tasks.get(this.functionName) ?? this.#proposal?.task;
    return this.known.tasks.includes(task) ? task : "";
  }

  get hasWeights() {
    return this.task === "dense" || this.task === "forward";
  }

  /** Empty for a dense layer that may have ReLU or nothing. */
  get activation() {
    const name = this.#activations.get(this.functionName) ?? this.#proposal?.activation;
    if (this.known.activations.includes(name)) return name;
    return this.task === "dense" ? "" : "relu";
  }

  get convention() {
    const { conventions } = this.known;
    return conventions.includes(this.#convention) ? this.#convention : conventions[0];
  }

  /** Those of bhaj.check. */
  get options() {
    return this.hasWeights
      ? { activation: this.activation || null, convention: this.convention }
      : {};
  }

  /** @param {import("./requests.js").Survey} survey */
  adopt({ functions, chosen }) {
    this.functions = functions;
    if (functions.length) {
      if (!this.#proposal) this.functionName = chosen;
      for (const byFunction of [this.#tasks, this.#activations])
        for (const key of byFunction.keys())
          if (!functions.some(({ name }) => name === key)) byFunction.delete(key);
    }
    this.#save();
  }

  /**
   * @param {string} field function, task, activation or convention
   * @param {string} value
   */
  choose(field, value) {
    if (field === "function") this.functionName = value;
    else if (field === "convention") this.#convention = value;
    else (field === "task" ? this.#tasks : this.#activations).set(this.functionName, value);
    this.#save();
  }

  clear() {
    this.#read(undefined);
    this.#save();
  }

  /** @param {unknown} value */
  #read(value) {
    const saved = v.is(Saved, value) ? value : undefined;
    this.functions = saved?.functions ?? [];
    this.functionName = saved?.functionName ?? "";
    this.#tasks = new Map(saved?.tasks);
    this.#activations = new Map(saved?.activations);
    this.#convention = saved?.convention ?? "";
  }

  #save() {
    const { functions, functionName, convention } = this;
    const byFunction = { tasks: [...this.#tasks], activations: [...this.#activations] };
    save("answer", this.id, { functions, functionName, convention, ...byFunction });
    this.onChange();
  }
}
