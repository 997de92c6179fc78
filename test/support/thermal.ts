import sharp from 'sharp';

function segment(marker, ...parts) {
  const data = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([0xff, marker, (data.length + 2) >> 8, (data.length + 2) & 255]), data]);
}

const inParts = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );

async function withSegments(segments, width, height, orientation = 1) {
  const picture = await sharp({ create: { width, height, channels: 3, background: '#c04010' } })
    .withMetadata({ orientation })
    .jpeg()
    .toBuffer();
  return Buffer.concat([picture.subarray(0, 2), ...segments, picture.subarray(2)]);
}

/** A synthetic radiometric JPEG as DJI writes it, whose picture is `enlarged` times its counts. */
export function djiJpeg(counts, width, enlarged = 1, orientation = 1) {
  const parts = inParts(Buffer.from(counts.buffer), 1000).map((part) => segment(0xe3, part));
  return withSegments(parts, enlarged * width, (enlarged * counts.length) / width, orientation);
}

/** The same as FLIR writes it, with the counts bare or as a PNG in the wrong byte order. Its object is a black body. */
export async function flirJpeg(counts, width, asPng = false) {
  const height = counts.length / width;
  const bare = Buffer.from(counts.buffer);
  const swapped = counts.map((count) => (count << 8) | (count >> 8));
  const png = sharp(swapped, { raw: { width, height, channels: 1 } })
    .toColourspace('grey16')
    .png();
  const head = Buffer.alloc(32);
  head.set(Buffer.from(Uint16Array.of(2, width, height).buffer));
  const raw = Buffer.concat([head, asPng ? await png.toBuffer() : bare]);
  const camera = Buffer.alloc(0x310);
  camera.writeUInt16LE(2);
  const floats = { 32: 1, 40: 293, 44: 293, 48: 293, 52: 1, 88: 17000, 92: 1428, 96: 1, 128: 1.9, 780: 0.05 };
  for (const [at, value] of Object.entries(floats)) camera.writeFloatLE(value, Number(at));
  camera.writeInt32LE(-300, 0x308);
  const header = Buffer.alloc(128);
  header.write('FFF');
  for (const [at, value] of [
    [0x14, 100],
    [0x18, 64],
    [0x1c, 2],
    [64, 0x20 << 16],
    [76, 128],
    [80, camera.length],
    [96, 1 << 16],
    [108, 128 + camera.length],
    [112, raw.length],
  ])
    header.writeUInt32BE(value, at);
  const parts = inParts(Buffer.concat([header, camera, raw]), 1000);
  return withSegments(
    parts.map((part, at) => segment(0xe1, 'FLIR\0', [1, at, parts.length - 1], part)),
    width,
    height,
  );
}
