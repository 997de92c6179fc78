const EXTREMES = [0, 1, 2, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0xffff, 0x10000, 0x7fffffff, 0xffffffff];
const NUMBERS = ['0', '-1', '1e9', '4294967296', '1e400', 'NaN', '0.5', '', '99999', 'null', '[]'];
const MARKS = [...'{}[]<>",;=\n\r\t\0', '\ufeff', '__proto__'];

/** A copy of some bytes with a few changes of the kinds that break parsers. `random` gives numbers from 0 to 1. */
export function mutate(sound: Buffer, random: () => number): Buffer {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const splice = (bytes, at, length, inserted) =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + length)]);
  const changes = [
    (bytes, at) => bytes.fill(below(256), at, at + 1),
    (bytes, at) => bytes.fill(bytes[at] ^ (1 << below(8)), at, at + 1),
    (bytes, at) => bytes.fill((bytes[at] + pick([1, -1])) & 255, at, at + 1),
    (bytes, at) => {
      const word = Buffer.alloc(4);
      word.writeUInt32LE(pick([...EXTREMES, bytes.length]));
      const part = word.subarray(0, pick([2, 4]));
      (random() < 0.5 ? part : part.reverse()).copy(bytes, at);
      return bytes;
    },
    (bytes, at) => {
      const number = /\d[\d.]*/.exec(bytes.toString('latin1', at, at + 200));
      return number ? splice(bytes, at + number.index, number[0].length, pick(NUMBERS)) : bytes;
    },
  ];
  const shifts = [
    (bytes, at) => bytes.subarray(0, at),
    (bytes, at) => splice(bytes, at, 1 + below(16), ''),
    (bytes, at) => splice(bytes, at, 0, pick(MARKS)),
    (bytes, at) => splice(bytes, at, 0, bytes.subarray(below(bytes.length)).subarray(0, below(64))),
  ];
  let bytes = Buffer.from(sound);
  for (let left = pick([1, 1, 2, 3, 8]); left > 0 && bytes.length > 0; left--) {
    let at = below(bytes.length);
    // Much of a binary file is padding.
    for (let tries = 0; tries < 20 && !bytes[at] && !bytes[at - 1]; tries++) at = below(bytes.length);
    bytes = pick(random() < 0.8 ? changes : shifts)(bytes, at);
  }
  return bytes;
}
