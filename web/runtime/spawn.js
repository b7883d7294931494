import { siteUrl } from "../lib/page.js";
import { forget } from "./download.js";

/**
 * Starts a worker whose first script exports `main`, which is given the other scripts' modules.
 * A worker made from a blob inherits the page's Content-Security-Policy; one from a URL would not.
 * @param {string[]} paths From the site's root.
 */
export function spawn(paths) {
  const imports = paths.map(
    (path, i) => `import * as m${i} from ${JSON.stringify(siteUrl(path))};`,
  );
  const start = `m0.main(${paths.slice(1).map((_, i) => `m${i + 1}`)});`;
  const url = URL.createObjectURL(new Blob([...imports, start], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  for (const type of ["message", "error"]) {
    worker.addEventListener(type, () => URL.revokeObjectURL(url), { once: true });
  }
  return worker;
}

/**
 * Replaces any cached copies of scripts that would not start.
 * @param {string[]} paths
 */
export const refreshScripts = (paths) =>
  Promise.allSettled(
    paths.map(async (path) => {
      await forget(path);
      await (await fetch(siteUrl(path), { cache: "reload" })).blob();
    }),
  );
