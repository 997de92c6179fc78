import { findKeypoints } from '#main/analysis/matching/keypoints';
import { levelKeypoints, MATCHED_SIDE } from '#main/analysis/placement/links';
import type { Shot } from '#main/analysis/placement/shots';
import { readOverview } from '#main/raster/histogram';
import { defineTask } from '#main/runtime/task';
import { fromStoredPixels } from '#main/scenes/frame-change';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { compose, invertHomography } from '#main/shared/imagery/alignment';
import type { SourceDescription } from '#main/shared/raster';
import { levelToFit } from '#main/shared/window';

export default defineTask(
  'placement/keypoints',
  async ({ stored, shot }: { stored: SourceDescription; shot: Shot }) => {
    const source = await openSource(stored);
    const { planes, ...size } = await readOverview(source, [shot.band], MATCHED_SIDE);
    const keypoints = findKeypoints({ ...size, plane: planes[0] });
    const factor = 2 ** levelToFit(source.info, MATCHED_SIDE);
    const toStored = invertHomography(fromStoredPixels(source.info, undefined, shot.lens));
    return levelKeypoints(keypoints, compose(toStored, [factor, 0, 0, 0, factor, 0, 0, 0, 1]), shot);
  },
  { lane: 'long', memory: ({ stored }) => reading(stored, 70 * MB) },
);
