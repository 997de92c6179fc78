import { bandsToCut, type CutSettings, planCuts } from '#main/analysis/imagery/cut-captures';
import { hasContrast } from '#main/analysis/visibility/ranked-bands';
import { bandRanges } from '#main/raster/band-ranges';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import type { ValueRange } from '#main/shared/band';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';

const MOST_BANDS = 32;
const MOST_CAPTURES = 100_000;

export default defineTask(
  'imagery/plan-cuts',
  async ({ scene, settings }: { scene: MarkedInput; settings: CutSettings }, progress) => {
    const { source, targets, warnings } = await openMarked(scene);
    const bands = bandsToCut(source.info);
    if (bands.length > MOST_BANDS)
      throw new InputError(`A capture may have ${MOST_BANDS} bands, and the scene has ${bands.length}.`);
    if (targets.length === 0) throw new InputError('No targets are marked, and each capture must hold one.');
    const isTooMany = targets.length * (settings.side / settings.stride) ** 2 > 10 * MOST_CAPTURES;
    const cuts = isTooMany ? [] : planCuts(source.info, targets, settings);
    if (isTooMany || cuts.length > MOST_CAPTURES)
      throw new InputError(`That would cut over ${MOST_CAPTURES} captures. Use a longer stride.`);
    if (cuts.length === 0)
      throw new InputError(
        `No window of ${settings.side} px holds a whole target on valid ground. The scene is ${source.info.width} x ${source.info.height} px: try another side, or a shorter step.`,
      );
    const found = await bandRanges(source, bands, progress);
    const ranges = found.map((range, at): [number, ValueRange] => [
      bands[at],
      hasContrast(range) ? range : [0, 1],
    ]);
    return { cuts, targets, warnings, gsd: source.info.gsd, ranges: Object.fromEntries(ranges) };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 60 * MB) },
);
