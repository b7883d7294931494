// Completes library names from a list that the build made, so it needs no Python.
import { ifNotIn } from "@codemirror/autocomplete";

/** @typedef {Record<string, Record<string, string>>} Names Owner, then name, then parameters. */

const USUAL_NAMES = { np: "numpy", plt: "matplotlib.pyplot" };
/** @type {[RegExp, string][]} What a variable holds, going by the line that assigns it. */
const MADE_BY = [
  [/default_rng\(/, "numpy.random.Generator"],
  [/\bMLP(\.random)?\(/, "bhaj.MLP"],
  [/\b(subplots?|add_subplot|gca)\(/, "matplotlib.axes.Axes"],
  [/\b(np|numpy|rng|bhaj)\.|@/, "numpy.ndarray"],
];

/** @type {Promise<Names> | undefined} */
let loading;

/** @param {string} url */
function loadNames(url) {
  loading ??= fetch(url)
    .then((response) => response.json())
    .catch(() => {
      loading = undefined; // The next keystroke tries again.
      return {};
    });
  return loading;
}

/** @param {string} [url] */
export function libraryCompletion(url) {
  return ifNotIn(["Comment", "String"], async (context) => {
    const typed = context.matchBefore(/[A-Za-z_][\w.]*\.\w*|from [\w.]+ import [\w, ]*/);
    if (!url || !typed) return null;
    const [, owner, partial] = /** @type {string[]} */ (
      /^(?:from )?([\w.]+)(?:\.| import .*?)(\w*)$/.exec(typed.text)
    );
    const names = await loadNames(url);
    const path = resolve(owner, context.state.doc.toString());
    const submodules = Object.keys(names)
      .filter((known) => known.startsWith(`${path}.`))
      .map((known) => [known.slice(path.length + 1).split(".")[0], ""]);
    const members = { ...Object.fromEntries(submodules), ...names[path] };
    return {
      from: context.pos - partial.length,
      options: Object.entries(members).map(([label, detail]) => ({ label, detail })),
      validFor: /^\w*$/,
    };
  });
}

/**
 * The full name of a module or class, for a dotted name as it is written in `source`.
 * @param {string} written
 * @param {string} source
 */
function resolve(written, source) {
  const [head, ...rest] = written.split(".");
  const meanings = new Map(Object.entries(USUAL_NAMES));
  for (const [, from, list] of source.matchAll(/^[ \t]*(?:from ([\w.]+) )?import (.+)/gm)) {
    for (const [, name, alias] of list.matchAll(/([\w.]+)(?: as (\w+))?/g)) {
      meanings.set(alias ?? name, from ? `${from}.${name}` : name);
    }
  }
  const assignment = source.split("\n").find((line) => {
    const [targets, value] = line.split("=", 2);
    return value !== undefined && targets.split(/[\s,()]+/).includes(head);
  });
  const made = MADE_BY.find(([maker]) => maker.test(assignment ?? ""))?.[1];
  return [meanings.get(head) ?? made ?? head, ...rest].join(".");
}
