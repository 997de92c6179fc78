/** A little-endian TIFF of 16 x 16 bytes in one strip. `tags` gives or replaces lists of shorts, by tag number. */
export function stripTiff(strip, tags = {}) {
  const all = Object.entries({
    256: [16],
    257: [16],
    258: [8],
    259: [1],
    262: [1],
    273: [8],
    277: [1],
    278: [16],
    279: [strip.length],
    ...tags,
  });
  const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const directoryAt = 8 + strip.length;
  let next = directoryAt + 6 + 12 * all.length;
  const entries = all.map(([tag, values]) => {
    if (values.length <= 2) return shorts(tag, 3, values.length, 0, values[0], values[1] ?? 0);
    next += 2 * values.length;
    return shorts(tag, 3, values.length, 0, next - 2 * values.length, 0);
  });
  const lists = all.flatMap(([, values]) => (values.length > 2 ? values : []));
  return Buffer.concat([
    Buffer.from('II*\0'),
    shorts(directoryAt, 0),
    strip,
    shorts(all.length),
    ...entries,
    shorts(0, 0, ...lists),
  ]);
}

/** A ZSTD frame that holds the bytes as one raw block (RFC 8878). */
export function zstdFrame(bytes) {
  const block = Buffer.alloc(3);
  block.writeUIntLE(8 * bytes.length + 1, 0, 3);
  return Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), block, bytes]);
}
