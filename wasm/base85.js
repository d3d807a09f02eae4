// Bytes as text for a script in a page: five characters for four bytes, where base 64 would take five and a third.

/** From `(` to `~`, without the two characters that mean something in a string or to HTML. */
const DIGITS = Array.from({ length: 87 }, (_, index) => 40 + index).filter(
  (code) => !'<\\'.includes(String.fromCharCode(code)),
);

/**
 * The last group is filled up with zeros.
 * @param {Uint8Array} bytes
 */
export function encode(bytes) {
  const padded = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  padded.set(bytes);
  const groups = new DataView(padded.buffer);
  const text = new Uint8Array((padded.length / 4) * 5);
  for (let group = 0; 4 * group < padded.length; group++) {
    let value = groups.getUint32(4 * group);
    for (let place = 4; place >= 0; place--, value = Math.floor(value / 85)) {
      text[5 * group + place] = DIGITS[value % 85];
    }
  }
  return new TextDecoder().decode(text);
}

/**
 * @param {string} text
 * @param {number} length The number of bytes that were encoded.
 */
export function decode(text, length) {
  const values = new Uint8Array(128);
  DIGITS.forEach((code, value) => (values[code] = value));
  const groups = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let group = 0; 5 * group < text.length; group++) {
    let value = 0;
    for (let place = 0; place < 5; place++) value = value * 85 + values[text.charCodeAt(5 * group + place)];
    groups.setUint32(4 * group, value);
  }
  return new Uint8Array(groups.buffer, 0, length);
}
