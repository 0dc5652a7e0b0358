// The module as text in the page. Base 85 is 6% smaller than base 64, and these digits have no `<`.

const DIGITS = Array.from({ length: 86 }, (_, at) => String.fromCharCode(40 + at)).filter((digit) => digit !== "<");

/** `bytes` must be a multiple of four long, as an .xz file is. */
export function encode(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    for (const power of [4, 3, 2, 1, 0]) text += DIGITS[Math.floor(words.getUint32(at) / 85 ** power) % 85] ?? "";
  }
  return text;
}

export function decode(text: string): ArrayBuffer {
  const values = new Uint8Array(128);
  DIGITS.forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let place = at; place < at + 5; place++) word = word * 85 + (values[text.charCodeAt(place)] ?? 0);
    words.setUint32((at / 5) * 4, word);
  }
  return words.buffer;
}
