import { openRasterFile } from '#main/formats/raster-file';
import { applyTransform, invertTransform } from '#main/shared/geotransform';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { blocksOf, type Size, wholeWindow } from '#main/shared/window';
import type { Run } from './connected-regions';

const MAX_RUNS = 2_000_000;
const ROWS_AT_ONCE = 128;

export type LabelledGrid = Size & Partial<Pick<RasterInfo, 'transform'>>;

/** How far the mask's corners lie from the scene's, px; 0 unless both are georeferenced. */
function displacement(mask: RasterInfo, { transform }: LabelledGrid): number {
  const own = mask.transform;
  if (!own || !transform) return 0;
  const corners: Point[] = [
    [0, 0],
    [mask.width, mask.height],
  ];
  return Math.max(
    ...corners.map((corner) => {
      const [x, y] = invertTransform(transform, applyTransform(own, corner));
      return Math.hypot(x - corner[0], y - corner[1]);
    }),
  );
}

/** The runs of a label raster of any size, as colours: class number n is the grey n. Zero is background. */
export async function readRasterRuns(path: string, scene: LabelledGrid): Promise<Run[]> {
  const source = await openRasterFile(path);
  const { width, height, bands } = source.info;
  if (width !== scene.width || height !== scene.height) {
    throw new InputError(
      `${path}: the mask is ${width} x ${height} px, but its scene is ${scene.width} x ${scene.height}.`,
    );
  }
  const offset = displacement(source.info, scene);
  if (offset > 1) {
    throw new InputError(
      `${path}: by its georeferencing, the mask lies ${Math.round(offset)} px from its scene. Resample it to the scene's grid.`,
    );
  }
  const runs: Run[] = [];
  for (const window of blocksOf(wholeWindow(scene), { width, height: ROWS_AT_ONCE })) {
    const [red, green = red, blue = red] = await source.read(window, 0, bands.length < 3 ? [0] : [0, 1, 2]);
    for (let at = 0; at < red.length; at++) {
      const label = (red[at] << 16) | (green[at] << 8) | blue[at];
      if (label === 0) continue;
      if (red[at] > 255 || red[at] < 0)
        throw new InputError(`${path}: class numbers may run from 0 to 255, got ${red[at]}.`);
      const x = at % width;
      const y = window.y + Math.floor(at / width);
      const last = runs.at(-1);
      if (last?.y === y && last.end === x && last.label === label) last.end++;
      else if (runs.push({ y, start: x, end: x + 1, label }) > MAX_RUNS)
        throw new InputError(`${path}: too finely patterned to be a label mask.`);
    }
  }
  return runs;
}
