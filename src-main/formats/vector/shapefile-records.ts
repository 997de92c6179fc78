const HEADER_BYTES = 100;
const DELETED = 0x2a;

/**
 * A .shp with its records in the order of its index. An editor appends a changed shape and leaves the old one in
 * place, so reading from start to end would pair shapes with the wrong attributes.
 */
export function inIndexOrder(shp: Uint8Array, shx: Uint8Array): Uint8Array {
  const index = Buffer.from(shx);
  const records = [shp.subarray(0, HEADER_BYTES)];
  for (let at = HEADER_BYTES, total = 0; at + 8 <= index.length; at += 8) {
    // Both in 16-bit words; the length leaves out the record's own header.
    const start = 2 * index.readUInt32BE(at);
    const length = 8 + 2 * index.readUInt32BE(at + 4);
    total += length;
    if (start + length > shp.length || total > shp.length)
      throw new Error('the .shx does not belong to the .shp');
    records.push(shp.subarray(start, start + length));
  }
  return new Uint8Array(Buffer.concat(records));
}

/** Whether a .dbf marks its record as deleted, which editors do in place of removing it. */
export function isDeleted(dbf: Uint8Array, record: number): boolean {
  const [headerBytes, recordBytes] = [8, 10].map((at) => dbf[at] + 256 * dbf[at + 1]);
  return dbf[headerBytes + record * recordBytes] === DELETED;
}
