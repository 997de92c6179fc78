import { measureVisibility } from '#main/analysis/visibility/measure-visibility';
import { type BandRanges, rankedBandRanges } from '#main/analysis/visibility/ranked-bands';
import { withIndices } from '#main/raster/indices';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { laneOfPass, reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';

/** The ranges where they are already known, or else the settings that give them. */
type Request = { scene: MarkedInput } & ({ ranges: BandRanges } | { settings: VisibilitySettings });

export default defineTask(
  'visibility/measure',
  async (request: Request, progress) => {
    const marked = await openMarked(request.scene);
    const source = withIndices(marked.source);
    const ranges =
      'ranges' in request ? request.ranges : await rankedBandRanges(source, request.settings, progress);
    const visibility = await measureVisibility(source, marked.targets, ranges, progress);
    return { ...visibility, warnings: [...marked.warnings, ...visibility.warnings] };
  },
  {
    lane: (request) => ('ranges' in request ? 'quick' : laneOfPass(request.scene.source)),
    memory: ({ scene }) => reading(scene.source, 60 * MB),
  },
);
