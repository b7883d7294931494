// A link's data: JSON, in zlib (whose checksum catches damage), in base64url.

export const LONGEST_LINK = 100_000; // characters of encoded data
export const LARGEST_DATA = 1_000_000; // bytes of JSON

export class TooLarge extends Error {}

/** @param {unknown} data */
export async function encode(data) {
  const json = new Blob([JSON.stringify(data)]);
  if (json.size > LARGEST_DATA) throw new TooLarge();
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > LONGEST_LINK) throw new TooLarge();
  return text;
}

/**
 * Throws TooLarge, or some other error if `text` is damaged.
 * @param {string} text
 */
export async function decode(text) {
  if (text.length > LONGEST_LINK) throw new TooLarge();
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // Fed in sips, since a kilobyte of zlib can swell to a megabyte before the limit is checked.
  const source = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 1024) stream.enqueue(bytes.slice(at, at + 1024));
      stream.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > LARGEST_DATA) throw new TooLarge();
    pieces.push(piece.value);
  }
  return JSON.parse(await new Blob(pieces).text());
}
