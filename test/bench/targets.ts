import { writeFileSync } from 'node:fs';
import { rectangle } from '../support/rasters';

/** Writes outlines, in pixels, as GeoJSON of seven classes. */
export function writeOutlines(path, outlines) {
  const features = outlines.map((coordinates, at) => ({
    type: 'Feature',
    properties: { class: `kind ${at % 7}`, coordinates: 'pixels' },
    geometry: { type: 'MultiPolygon', coordinates },
  }));
  writeFileSync(path, JSON.stringify({ type: 'FeatureCollection', features }));
  return path;
}

export function writeGridOfTargets(path, count, across, step) {
  const outlines = Array.from({ length: count }, (_, at) =>
    rectangle(40 + step * (at % across), 40 + step * Math.floor(at / across), 21, 13),
  );
  return writeOutlines(path, outlines);
}
