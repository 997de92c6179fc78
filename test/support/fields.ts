import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { startEngine } from './engine';
import { writeEnvi } from './envi';
import { rectangle, syntheticSource } from './rasters';
import { meadow } from './scenes';
import { scratchFolder } from './scratch';

export const SPOTS = [
  [20, 20],
  [44, 40],
];

/** A synthetic meadow of 64 px with two spots, which stand out or are not there at all. */
export function writeField(path, { seed = 1, isExposed = true, header = '' } = {}) {
  mkdirSync(dirname(path), { recursive: true });
  const spot = (x, y) =>
    isExposed && SPOTS.some(([u, v]) => Math.hypot(x - u, y - v) < 5) ? { red: 150, nir: 40 } : null;
  return writeEnvi(path, syntheticSource(64, 64, meadow(seed, spot)), { header });
}

export const spotOutline = (spot = 0) => rectangle(SPOTS[spot][0] - 4, SPOTS[spot][1] - 4, 8, 8);

export const marking = (className = 'net', spot = 0) => ({
  remove: [],
  save: [{ className, note: '', outline: spotOutline(spot) }],
});

/** Labels in pixels, which are found beside a scene as `<name>_labels.geojson`. */
export function writeLabels(path, shapes) {
  const features = shapes.map(({ className, outline }) => ({
    type: 'Feature',
    properties: { class: className },
    geometry: { type: 'MultiPolygon', coordinates: outline },
  }));
  writeFileSync(path, JSON.stringify({ type: 'FeatureCollection', features }));
}

/** Three regions of each of two classes. */
export const REGIONS = [2, 28, 52].flatMap((y) => [
  { className: 'grass', outline: rectangle(2, y, 8, 8) },
  { className: 'heath', outline: rectangle(54, y, 8, 8) },
]);

/** An engine with one such field imported. */
export async function withField(options?) {
  const started = await startEngine();
  const folder = scratchFolder();
  const path = await writeField(`${folder}/flight/field.img`, options);
  await started.done('scenes/import', { path });
  return { ...started, folder, path };
}
