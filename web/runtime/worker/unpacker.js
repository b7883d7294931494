// Decompresses xz. A file comes as {id, chunk} messages and then {id}; {id, content} goes back,
// with no content if the file was damaged.

import { XzReadableStream } from "xz-decompress";

/** @type {Map<number, ReadableStreamDefaultController<Uint8Array>>} */
const inputs = new Map();

/** @param {number} id */
async function decompress(id) {
  const input = new ReadableStream({ start: (controller) => void inputs.set(id, controller) });
  const content = await new Response(new XzReadableStream(input)).blob().catch(() => undefined);
  postMessage({ id, content });
}

export function main() {
  self.onmessage = ({ data: { id, chunk } }) => {
    if (!inputs.has(id)) decompress(id);
    if (chunk) return inputs.get(id)?.enqueue(chunk);
    inputs.get(id)?.close();
    inputs.delete(id);
  };
}
