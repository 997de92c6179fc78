import type { FittedDetector } from '#main/analysis/detection/fit-detector';
import { scoreMap } from '#main/analysis/detection/score-map';
import { AsyncCache } from '#main/formats/cache';
import { fingerprint } from '#main/formats/fingerprint';
import { withIndices } from '#main/raster/indices';
import { openSource } from '#main/scenes/open-source';
import { LIVE_AT_ANY_ZOOM } from '#main/shared/detection/detection';
import type { Plane, RasterSource, SourceDescription } from '#main/shared/raster';

interface ScoreSettings {
  source: SourceDescription;
  detector: FittedDetector;
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    scores: ScoreSettings;
  }
}

/** The default detector holds its features three times over, with a wide margin. */
export const BYTES_PER_PIXEL = 200;
export const CACHED_BYTES: number = 4 * LIVE_AT_ANY_ZOOM;

export function describeScores(settings: ScoreSettings): SourceDescription<'scores'> {
  return { kind: 'scores', settings };
}

const wholeScores = new AsyncCache<Plane>('scores');

export default async function openScores(settings: ScoreSettings): Promise<RasterSource> {
  const { source, detector } = settings;
  const key = fingerprint(settings);
  return scoreMap(withIndices(await openSource(source)), detector, (scoreAll) =>
    wholeScores.fetch(key, CACHED_BYTES, scoreAll),
  );
}
