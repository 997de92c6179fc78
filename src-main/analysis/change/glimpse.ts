import { renderMap } from '#main/analysis/chips';
import { georeference } from '#main/raster/georeference';
import type { Dates, Glimpse } from '#main/shared/change/change';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { alignOutward, coarser, growWindow, levelToFit, type Window } from '#main/shared/window';
import { firstGuess, slackBetween } from './first-guess';
import { throughRegistration } from './register';
import { type Mapping, tabulate } from './registration';
import { CELL, commonShift } from './shifts';

const CHIP_SIDE = 192;
/** The ground that is matched spans this many times the slack between two positions, in at most this many px. */
const MATCHED = { slacks: 2, side: 192 };
const LEAST_LEAD = 0.015;

/** A window of one scene as another shows it, turned and scaled alike. Both must have a place on the Earth. */
export async function glimpse(
  dates: Dates<RasterSource>,
  window: Window,
): Promise<Pick<Glimpse, 'chips' | 'isRegistered'>> {
  const { info } = dates.before;
  const { mapping } = firstGuess({ before: info, after: dates.after.info });
  const errors = [info, dates.after.info].map((own) => georeference(own) ?? { errorM: 0 });
  const slack = Math.ceil(slackBetween(errors[0], errors[1]) / (info.gsd ?? 0.1));
  const matched = growWindow(window, (MATCHED.slacks * slack) >> 1);
  const level = levelToFit(matched, MATCHED.side);
  const through = (own: Mapping): Dates<RasterSource> =>
    throughRegistration(dates, tabulate(own, growWindow(matched, slack), CELL * 2 ** level));
  const cells = alignOutward(coarser(matched, 2 ** level), CELL);
  const shift = await commonShift(through(mapping), cells, level, 2 + (slack >> level), LEAST_LEAD);
  const [right, down]: Point = shift ?? [0, 0];
  const { after } = through(([x, y]) => mapping([x + right * 2 ** level, y + down * 2 ** level]));
  return { chips: await renderMap(after, window, CHIP_SIDE, true), isRegistered: shift !== null };
}
