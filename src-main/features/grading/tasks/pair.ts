import { pairRegions, type Region } from '#main/analysis/grading/region-signatures';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { GradeSettings } from '#main/shared/grading/grade';
import type { SourceDescription } from '#main/shared/raster';

/** A region whose class map, if it has one, is still a description. */
export type RegionInput = Omit<Region, 'within'> & { within?: { classMap: SourceDescription; code: number } };

async function openRegion({ within, ...region }: RegionInput): Promise<Region> {
  return within ? { ...region, within: { ...within, classMap: await openSource(within.classMap) } } : region;
}

export default defineTask(
  'grading/pair',
  async (request: {
    source: SourceDescription;
    targets: RegionInput[];
    backgrounds: RegionInput[];
    settings: GradeSettings;
  }) =>
    pairRegions(
      await openSource(request.source),
      await Promise.all(request.targets.map(openRegion)),
      await Promise.all(request.backgrounds.map(openRegion)),
      request.settings,
    ),
  { lane: 'quick', memory: ({ source }) => reading(source, 150 * MB) },
);
