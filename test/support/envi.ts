import { writeFileSync } from 'node:fs';
import { wholeWindow } from '#main/shared/window';

/** Saves a source as float32 ENVI, with `header` added to its header, and returns the data file's path. */
export async function writeEnvi(path, source, { header = '', interleave = 'bsq' } = {}) {
  const { width, height, bands } = source.info;
  const planes = await source.read(wholeWindow(source.info), 0, [...bands.keys()]);
  const [pixelStep, rowStep, bandStep] = {
    bsq: [1, width, width * height],
    bil: [1, width * bands.length, width],
    bip: [bands.length, width * bands.length, 1],
  }[interleave];
  const samples = new Float32Array(width * height * bands.length);
  for (const [band, plane] of planes.entries()) {
    for (const [at, value] of plane.entries())
      samples[band * bandStep + Math.floor(at / width) * rowStep + (at % width) * pixelStep] = value;
  }
  writeFileSync(path, samples);
  const fields = {
    samples: width,
    lines: height,
    bands: bands.length,
    'data type': 4,
    interleave,
    'band names': `{${bands.map((band) => band.name)}}`,
  };
  writeFileSync(
    `${path}.hdr`,
    ['ENVI', ...Object.entries(fields).map((field) => field.join(' = ')), header].join('\n'),
  );
  return path;
}
