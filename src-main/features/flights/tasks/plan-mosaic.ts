import { footprintOf, type Grid, placeOf } from '#main/analysis/mosaic/layout';
import { type Contrast, comparer, levelBand, type Miniature } from '#main/analysis/mosaic/levelling';
import { sharedWindow } from '#main/analysis/mosaic/seams';
import { choosePairs } from '#main/analysis/placement/pairs';
import { writeWholeFile } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { warpsOf } from '#main/scenes/source-files';
import type { Band } from '#main/shared/band';
import { MB } from '#main/shared/bytes';
import { levelToFit } from '#main/shared/window';
import { MINIATURE_SIDE, readMiniature } from '../miniature-file';
import type { MosaicPlan, MosaicScene } from '../sources/mosaic';

interface Request {
  scenes: MosaicScene[];
  bands: Band[];
  grid: Grid;
  path: string;
}

/** Levels the scenes against each other, and writes the mosaic's plan. */
export default defineTask(
  'flights/plan-mosaic',
  async ({ scenes, bands, grid, path }: Request, progress) => {
    const onGrid = placeOf(grid);
    const pieces = scenes.map((scene) => ({
      ...scene,
      shared: sharedWindow(scene.info, warpsOf(scene.source)),
      footprint: footprintOf(scene.info, grid, onGrid),
      bands: bands.map(({ name }) => scene.info.bands.findIndex((band) => band.name === name)),
    }));
    const places = scenes.map(({ info }) => placeOf(info));
    async function miniatureOf(at: number): Promise<Miniature> {
      const { info, footprint, miniature, bands: own } = pieces[at];
      const planes = await readMiniature(miniature, info);
      const level = levelToFit(info, MINIATURE_SIDE);
      return { info, footprint, level, place: places[at], planes: own.map((band) => planes[band]) };
    }

    const contrasts = bands.map((): Contrast[] => []);
    for (const [first, partners] of choosePairs(pieces.map(({ footprint }) => footprint.nadir)).entries()) {
      progress(first / pieces.length);
      const compare = comparer(await miniatureOf(first), onGrid);
      for (const second of [...partners].filter((other) => other < first))
        for (const [band, contrast] of compare(await miniatureOf(second)).entries())
          if (contrast) contrasts[band].push({ ...contrast, first, second });
    }
    const isRaw = scenes.every(({ info }) => info.placement);
    const levellings = bands.map((band, at) => levelBand(band, pieces.length, contrasts[at], isRaw));
    const plan: MosaicPlan = {
      info: { ...grid, bands, hasOverviews: true },
      pieces: pieces.map((piece, at) => ({ ...piece, levelling: levellings.map((ofBand) => ofBand[at]) })),
    };
    await writeWholeFile(path, JSON.stringify(plan));
  },
  {
    lane: 'long',
    memory: ({ scenes }) => ({ working: 24 * MB + 0.06 * MB * scenes.length, cached: 48 * MB }),
  },
);
