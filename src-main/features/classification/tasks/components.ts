import {
  featureBands,
  fitComponents,
  hasMixedUnits,
  physicalBands,
} from '#main/analysis/classification/features';
import { fitSample, readSample } from '#main/analysis/scene-sample';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';

interface Request {
  source: SourceDescription;
  bands: string[] | null;
  /** All of them, where null. */
  count: number | null;
}

export default defineTask(
  'classification/components',
  async ({ source, bands: names, count }: Request, progress) => {
    const scene = withIndices(await openSource(source));
    const bands = featureBands(scene.info, names);
    const physical = physicalBands(scene, bands);
    const statistics = fitSample(await readSample(physical, 0, progress));
    if (statistics.count < 2) throw new InputError('The scene has no pixels that are valid in every band.');
    const { variances, ...components } = fitComponents(
      statistics,
      count ?? bands.length,
      hasMixedUnits(physical.info),
    );
    return { space: { bands, components }, variances, standardised: hasMixedUnits(physical.info) };
  },
  { lane: 'quick', memory: ({ source }) => reading(source, 80 * MB) },
);
