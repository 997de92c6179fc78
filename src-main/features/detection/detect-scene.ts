import { byStrength, searchBlocks } from '#main/analysis/detection/candidates';
import type { GroundSample } from '#main/analysis/detection/fit-ground';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import type { Candidate, DetectorSettings } from '#main/shared/detection/detection';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import type { PackedBlob } from './packed-blob';
import { describeScores } from './sources/scores';
import findBlobs from './tasks/blobs';
import describe from './tasks/describe';
import fit from './tasks/fit';

export interface DetectOptions {
  /** The most candidates to keep; by default 20 for each 512 x 512 px, from 20 to 1,000. */
  top?: number;
  /** Only peaks above this score. */
  threshold?: number;
  /** Writes the score map, and returns the written file, from which the peaks are then read. */
  keepScores?(scores: SourceDescription, work: Work): Promise<SourceDescription>;
}

export interface SceneSearch {
  info: RasterInfo;
  scores: SourceDescription;
  candidates: Candidate[];
  ground: GroundSample;
  warnings: string[];
}

/** Several peaks may be one object, so this many times the wanted number are gathered. */
const SURPLUS = 2;

/** A `keepScores` that writes a GeoTIFF. */
export function writeScores(path: string): DetectOptions['keepScores'] {
  return async (scores, work) => {
    await writeRaster(scores, path, { overviews: 'mean' }, work);
    return describeFile(path);
  };
}

/** Runs a detector over a whole scene, block by block. */
export async function detectScene(
  source: SourceDescription,
  settings: DetectorSettings,
  options: DetectOptions,
  work: Work,
): Promise<SceneSearch> {
  const { info, detector } = await work.stage(0, 0.05).run(fit, { source, settings });
  const {
    threshold = -Infinity,
    keepScores,
    top = Math.max(20, Math.min(1000, Math.round((20 * areaOf(info)) / 512 ** 2))),
  } = options;
  const live = describeScores({ source, detector });
  const scores = (await keepScores?.(live, work.stage(0.05, 0.8))) ?? live;

  const search = { level: detector.level, size: detector.size };
  const most = SURPLUS * top;
  let blobs: PackedBlob[] = [];
  await work.stage(keepScores ? 0.8 : 0.05, 0.95).map(searchBlocks(info, search), async (block, subwork) => {
    // Peaks weaker than those already in hand cannot make the list, whatever order the blocks finish in.
    const weakest = blobs[most - 1]?.score ?? -Infinity;
    const floor = Math.max(threshold, weakest - 1e-6 * Math.abs(weakest) - 1e-30);
    const found = await subwork.run(findBlobs, { scores, search, block, floor, most });
    blobs = [...blobs, ...found].sort(byStrength).slice(0, most);
  });
  const candidates = await work.stage(0.95, 1).run(describe, { source, blobs, top });
  const ground = {
    scores: blobs.map(({ score }) => score),
    megapixels: areaOf(info) / 1e6,
    hectares: info.gsd && (areaOf(info) * info.gsd ** 2) / 1e4,
  };
  return { info, scores, candidates, ground, warnings: detector.warnings };
}
