// Bytes as text inside the single file, seven bits to a byte of UTF-8 where base64 has six.

/**
 * The septets that HTML, or a tool that changes line ends, would not leave alone. Each is joined with
 * the septet after it into one character of two bytes, so it costs nothing more.
 */
const UNSAFE = [0x00, 0x0a, 0x0d, 0x1a, 0x3c];
/** Keeps those characters clear of ASCII and of the control codes above it. */
const FIRST_ROW = 2;

export function toText(bytes: Uint8Array): string {
  // A set bit and then zeros pad the end, so that the text tells its own length.
  const septets = regrouped(Uint8Array.from([...bytes, 0x80, 0, 0]), 8, 7);
  const characters: string[] = [];
  for (let at = 0; at < septets.length; at++) {
    const septet = septets[at] ?? 0;
    const row = UNSAFE.indexOf(septet);
    const code = row < 0 ? septet : ((row + FIRST_ROW) << 7) | (septets[++at] ?? 0);
    characters.push(String.fromCharCode(code));
  }
  return characters.join("");
}

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const septets = new Uint8Array(2 * text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) septets[length++] = UNSAFE[(code >> 7) - FIRST_ROW] ?? 0;
    septets[length++] = code & 0x7f;
  }
  const bytes = regrouped(septets.subarray(0, length), 7, 8);
  return bytes.subarray(0, bytes.lastIndexOf(0x80));
}

/** The bits of `groups` in groups of another width. Those left over are dropped. */
function regrouped(groups: Uint8Array, from: number, to: number): Uint8Array<ArrayBuffer> {
  const result = new Uint8Array(Math.floor((groups.length * from) / to));
  let [bits, count, length] = [0, 0, 0];
  for (const group of groups) {
    bits = (bits << from) | group;
    for (count += from; count >= to; count -= to) {
      result[length++] = (bits >> (count - to)) & ((1 << to) - 1);
    }
  }
  return result;
}
