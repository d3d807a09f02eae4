// Turns the engine's text in the page back into its bytes. Browsers unpack only gzip, which is two fifths larger.

import xz from 'xz-decompress';

import { decode } from './base85.js';

/**
 * @typedef {object} Packed
 * @property {string} text The xz stream, in base 85.
 * @property {number} packedLength The bytes of that stream.
 * @property {number} length The bytes that it holds.
 */

/**
 * @param {Packed} packed
 * @returns {Promise<ArrayBuffer>}
 */
export async function unpack({ text, packedLength, length }) {
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(decode(text, packedLength));
      controller.close();
    },
  });
  const reader = new xz.XzReadableStream(source).getReader();
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes.set(chunk.value, filled);
    filled += chunk.value.length;
  }
  return bytes.buffer;
}
