import { cropPlane } from '#main/formats/planes';
import { squaredNorms } from '#main/learning/gaussian';
import { readPadded } from '#main/raster/blocks';
import { createBand } from '#main/shared/band';
import { awaitDates, type Dates, mapDates, SCORE_BANDS } from '#main/shared/change/change';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, growWindow, sizeAtLevel } from '#main/shared/window';
import { SURROUNDINGS } from './light';
import { type ChangeModel, madOf } from './model';
import { type Block, countViews, type Scores, scoreViews, standingOut } from './score-views';

/** The level of the first date's grid at which two dates are compared, and the size sought in its pixels. */
export interface WorkingScale {
  level: number;
  sizePx: number;
}

/** Without a scale, the size sought is 25 px. */
const USUAL_SIZE = { m: 2.5, px: 25 };
/** The size sought spans at least this many pixels of the level, and a picture at least this many. */
const LEAST = { sizePx: 10, side: 256 };

export function workingScale(
  { before, after }: Dates<RasterInfo>,
  size: { value: number; unit: 'm' | 'px' } | null,
): WorkingScale {
  const metres = size?.value ?? USUAL_SIZE.m;
  const fullPx =
    size?.unit === 'px'
      ? size.value
      : before.gsd
        ? metres / before.gsd
        : (metres / USUAL_SIZE.m) * USUAL_SIZE.px;
  const coarsest = Math.min(
    fullPx / LEAST.sizePx,
    size ? Infinity : Math.min(before.width, before.height) / LEAST.side,
  );
  // Detail that only one date holds would pass for change.
  const blurred = before.gsd && after.gsd ? Math.round(Math.log2(after.gsd / before.gsd)) : 0;
  const level = Math.max(0, Math.floor(Math.log2(coarsest)), blurred);
  return { level, sizePx: Math.min(2 * LEAST.sizePx, fullPx / 2 ** level) };
}

function scoreClassically(planes: Plane[], mad: NonNullable<ChangeModel['mad']>, block: Block): Scores {
  const difference = squaredNorms(planes, madOf(mad));
  return { difference, object: standingOut(difference.map(Math.sqrt), block) };
}

/** `SCORE_BANDS` at the working level, from each date's registered views. It is read in blocks, and has no overviews. */
export function scoresSource(
  views: Dates<RasterSource[]>,
  model: ChangeModel,
  { level, sizePx }: WorkingScale,
): RasterSource {
  const { info } = views.before[0];
  const channels = [...info.bands.keys()];
  const bands = Object.keys(SCORE_BANDS).map((name) => createBand(name, { role: 'derived' }));
  return {
    info: { ...sizeAtLevel(info, level), bands, epsg: null, transform: null, gsd: null },
    async read(wanted, _, asked) {
      const window = growWindow(wanted, SURROUNDINGS);
      const block = { ...window, sizePx };
      const dates = await awaitDates(views, async (sources) => {
        const read: Plane[][] = [];
        for (const source of sources) read.push(await readPadded(source, window, level, channels));
        return read;
      });
      const scores = model.mad
        ? scoreClassically([...dates.before[0], ...dates.after[0]], model.mad, block)
        : scoreViews(dates, model, block);
      const { before, after } = mapDates(dates, countViews);
      const none = new Float32Array(areaOf(window)).fill(Number.NaN);
      const seenOnce = none.slice();
      for (let at = 0; at < seenOnce.length; at++)
        if (!before[at] !== !after[at]) seenOnce[at] = before[at] ? 1 : 2;
      const planes = [scores?.difference ?? none, scores?.object ?? none, seenOnce];
      return asked.map((band) => cropPlane(planes[band], window, wanted));
    },
  };
}
