// Runs esbuild with the options on standard input, and prints its metafile.
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

const options = /** @type {import("esbuild").BuildOptions} */ (await json(process.stdin));
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(`${options.nodePaths?.[0]}/`)("esbuild");
const { metafile } = await esbuild.build(options);
process.stdout.write(JSON.stringify(metafile));
