import { findKeypoints, type Keypoints } from '#main/analysis/matching/keypoints';
import { matchKeypoints } from '#main/analysis/matching/match-pictures';
import { AsyncCache } from '#main/formats/cache';
import { fingerprint } from '#main/formats/fingerprint';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { findBand } from '#main/shared/band-names';
import { MB } from '#main/shared/bytes';
import { compose, type Homography, scaling } from '#main/shared/imagery/alignment';
import { userMessage } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import { levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';

/** Pictures are matched at no more than this side, px. */
const MATCHED_SIDE = 1024;
const KEYPOINTS = 900;

interface ScenePoints {
  keypoints: Keypoints;
  /** The scene's pixels in one of those in which they were found. */
  scale: number;
}

const found = new AsyncCache<ScenePoints>('keypoints of a scene');

function pointsOf(description: SourceDescription): Promise<ScenePoints> {
  return found.fetch(fingerprint(description), MB / 4, async () => {
    const source = await openSource(description);
    const level = levelToFit(source.info, MATCHED_SIDE);
    const size = sizeAtLevel(source.info, level);
    const band = ['green', 'vis.green']
      .map((name) => findBand(source.info.bands, name))
      .find((at) => at >= 0);
    const [plane] = await source.read(wholeWindow(size), level, [band ?? 0]);
    return { keypoints: findKeypoints({ ...size, plane }, KEYPOINTS), scale: 2 ** level };
  });
}

/** A scene that cannot be read overlaps nothing. Grading names it. */
function unlessUnread(error: unknown): null {
  if (userMessage(error) === null) throw error;
  return null;
}

/** The transform from a scene's pixels to those of each partner; null where they show no common ground. */
export default defineTask(
  'grading/overlaps',
  async ({ source, partners }: { source: SourceDescription; partners: SourceDescription[] }, progress) => {
    const own = await pointsOf(source).catch(unlessUnread);
    const transforms: (Homography | null)[] = [];
    for (const partner of partners) {
      progress(transforms.length / partners.length);
      const other = await pointsOf(partner).catch(unlessUnread);
      const overlap = own && other && matchKeypoints(own.keypoints, other.keypoints);
      transforms.push(
        overlap && own && other && compose(scaling(other.scale), overlap.transform, scaling(1 / own.scale)),
      );
    }
    return transforms;
  },
  { lane: 'long', memory: ({ source }) => reading(source, 120 * MB) },
);
