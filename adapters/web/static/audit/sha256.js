// @ts-check
// SHA-256, as FIPS 180-4 gives it. Browsers withhold their own from a page on plain HTTP, as on a home network.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number += 1) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const first32Bits = (/** @type {number} */ root) => (root % 1) * 2 ** 32;
const START = Uint32Array.from(PRIMES.slice(0, 8), (prime) => first32Bits(Math.sqrt(prime)));
const ROUND = Int32Array.from(PRIMES, (prime) => first32Bits(Math.cbrt(prime)));
const schedule = new Int32Array(64);
const utf8 = new TextEncoder();

const turn = (/** @type {number} */ word, /** @type {number} */ by) => (word >>> by) | (word << (32 - by));

/**
 * The digest of a text's UTF-8, in lower-case hexadecimal.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = utf8.encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  blocks.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  const hash = START.slice();
  for (let at = 0; at < padded.length; at += 64) absorb(hash, blocks, at);
  return Array.from(hash, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * @param {Uint32Array} hash
 * @param {DataView} blocks
 * @param {number} at Where the block begins.
 */
function absorb(hash, blocks, at) {
  for (let t = 0; t < 16; t += 1) schedule[t] = blocks.getInt32(at + 4 * t);
  for (let t = 16; t < 64; t += 1) {
    const [x, y] = [schedule[t - 15], schedule[t - 2]];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    schedule[t] = schedule[t - 16] + schedule[t - 7] + mixed;
  }
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < 64; t += 1) {
    const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUND[t] + schedule[t];
    const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + one) | 0;
    d = c;
    c = b;
    b = a;
    a = (one + two) | 0;
  }
  for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) hash[index] += word;
}
