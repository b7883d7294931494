// The packs that this worker holds. One that it lacks is fetched while Python waits.

/**
 * @typedef {import("../manifest.js").Pack} Pack
 * @typedef {Pack & {names: string[], sizes: number[]}} Listing
 * @typedef {{pack: Listing, start: number, end: number}} Place
 */

// Taken before confine.js removes it.
const SyncRequest = XMLHttpRequest;
const SLOWEST_BYTES_PER_MS = 10;

export class Packs {
  /** @type {Map<string, Uint8Array>} */
  #contents = new Map();
  #failed = false;

  /**
   * @param {Listing[]} listings
   * @param {string} root The site's address.
   * @param {(packed: Uint8Array, size: number) => Uint8Array | undefined} decompress
   * @param {(message: object) => void} tell Sends a message to the page.
   */
  constructor(listings, root, decompress, tell) {
    this.listings = listings;
    this.root = root;
    this.decompress = decompress;
    this.tell = tell;
  }

  /** @returns {Generator<[string, number, Place]>} */
  *files() {
    for (const pack of this.listings) {
      let start = 0;
      for (const [i, size] of pack.sizes.entries()) {
        yield [pack.names[i], size, { pack, start, end: start + size }];
        start += size;
      }
    }
  }

  /**
   * @param {string} path
   * @param {ArrayBuffer} content
   */
  add(path, content) {
    if (!this.#contents.has(path)) this.#contents.set(path, new Uint8Array(content));
  }

  /** @param {Place} place */
  read({ pack, start, end }) {
    return (this.#contents.get(pack.path) ?? this.#fetch(pack)).subarray(start, end);
  }

  /** @param {Listing} listing */
  #fetch({ path, size, sizes }) {
    if (this.#failed) throw new Error("The page is about to end this worker");
    this.tell({ fetching: { path, size } });
    const packed = this.#download(path, size);
    const unpackedSize = sizes.reduce((sum, one) => sum + one, 0);
    this.tell({ fetching: undefined });
    const content = packed && this.decompress(packed, unpackedSize);
    if (!content) {
      this.#failed = true;
      this.tell({ missing: { path, size }, damaged: Boolean(packed) });
      throw new Error(`Could not fetch ${path}`);
    }
    this.#contents.set(path, content);
    return content;
  }

  /**
   * @param {string} path
   * @param {number} size
   */
  #download(path, size) {
    const request = new SyncRequest();
    request.open("GET", this.root + path, false);
    request.responseType = "arraybuffer";
    request.timeout = 30_000 + size / SLOWEST_BYTES_PER_MS;
    try {
      request.send();
    } catch {
      return undefined;
    }
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  }
}
