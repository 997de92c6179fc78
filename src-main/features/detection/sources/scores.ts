import type { FittedDetector } from '#main/analysis/detection/fit-detector';
import { scoreMap } from '#main/analysis/detection/score-map';
import { withIndices } from '#main/raster/indices';
import { openSource } from '#main/scenes/open-source';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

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

export function describeScores(settings: ScoreSettings): SourceDescription<'scores'> {
  return { kind: 'scores', settings };
}

export default async function openScores({ source, detector }: ScoreSettings): Promise<RasterSource> {
  return scoreMap(withIndices(await openSource(source)), detector);
}
