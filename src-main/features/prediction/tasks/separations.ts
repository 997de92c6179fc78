import { type Separations, separationsOf } from '#main/analysis/prediction/search-bands';
import { thinned } from '#main/analysis/prediction/windows';
import { bandsNamed } from '#main/raster/bands-named';
import { defineTask } from '#main/runtime/task';
import { type MarkedInput, openMarked } from '#main/scenes/marked-input';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { areaOf } from '#main/shared/window';

const MOST_TARGETS = 200;

export default defineTask(
  'prediction/separations',
  async ({ scene, bands }: { scene: MarkedInput; bands: string[] }, progress) => {
    const { source, targets } = await openMarked(scene);
    const places = bandsNamed(source.info.bands, bands);
    const chosen = thinned(targets, MOST_TARGETS);
    const separations: Separations[] = [];
    for (const [at, target] of chosen.entries()) {
      progress(at / chosen.length);
      const found = await separationsOf(source, places, target, targets);
      if (found) separations.push(found);
    }
    return { separations, pixels: areaOf(source.info) };
  },
  { lane: 'long', memory: ({ scene }) => reading(scene.source, 60 * MB) },
);
