import { siteUrl } from "../lib/page.js";

export const root = siteUrl("./");

/** Where the cache notes the deployment for which it was last tidied. */
export const tidiedUrl = `${root}offline.json?tidied`;
