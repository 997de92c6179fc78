import { placeOf } from '#main/analysis/mosaic/layout';
import { scenesShowing } from '#main/analysis/scenes-showing';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { centreOf, mapOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';

interface Request {
  grid: RasterInfo;
  /** Of the scenes that the mosaic is made of. */
  infos: RasterInfo[];
  outlines: Outline[];
}

const MOST_VIEWS = 3;

/** For each outline on a mosaic, the same ground in the few scenes that show it best. */
export default defineTask(
  'change/views',
  async ({ grid, infos, outlines }: Request, progress) => {
    const { toLonLat } = placeOf(grid);
    const showing = scenesShowing(infos);
    return outlines.map((outline, done) => {
      progress(done / outlines.length);
      return showing(toLonLat(centreOf(outline)))
        .slice(0, MOST_VIEWS)
        .map((scene) => {
          const { fromLonLat } = placeOf(infos[scene]);
          return { scene, outline: mapOutline(outline, (corner) => fromLonLat(toLonLat(corner))) };
        });
    });
  },
  { lane: 'long', memory: ({ infos }) => ({ working: 40 * MB + 0.06 * MB * infos.length }) },
);
