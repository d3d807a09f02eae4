// Packs the engine for the page. unpack.js undoes it.

import { execFileSync } from 'node:child_process';

import { encode } from './base85.js';
import { unpack } from './unpack.js';

/** The page's decoder knows no other checksum, and holds the whole dictionary. Code has no alignment: `pb=0`. */
const XZ_FLAGS = ['--stdout', '--threads=1', '--check=crc32', '--lzma2=preset=9e,dict=8MiB,pb=0'];

/**
 * Fails unless the page's own decoder gets the bytes back.
 * @param {Buffer} bytes
 * @returns {Promise<import('./unpack.js').Packed>}
 */
export async function pack(bytes) {
  const stream = execFileSync('xz', XZ_FLAGS, { input: bytes, maxBuffer: Infinity });
  const packed = { text: encode(stream), packedLength: stream.length, length: bytes.length };
  if (!bytes.equals(new Uint8Array(await unpack(packed)))) throw new Error('the engine does not unpack');
  return packed;
}
