import { cropPlane } from '#main/formats/planes';
import { visibilityKernels } from '#main/kernels/visibility';
import { type Progress, readBands } from '#main/raster/blocks';
import { countPixels, gather, pixelIndices } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { bandsWhere, type ValueRange } from '#main/shared/band';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import {
  meanPerBand,
  type SceneVisibility,
  type Spread,
  type TargetVisibility,
} from '#main/shared/visibility/visibility';
import { areaOf } from '#main/shared/window';
import { type BandRanges, hasContrast } from './ranked-bands';
import { MarkedScene, type Surroundings } from './surroundings';

/** Hupel and Stütz (2023), equation 1. Undefined without both a target and a background. */
export function tviOf(target: Spread | null, background: Spread | null): number | null {
  if (!target || !background) return null;
  return visibilityKernels.tvi(target.mean - background.mean, target.deviation, background.deviation);
}

export function spreadOf({ count, mean, deviation }: Moments, [low, high]: ValueRange): Spread | null {
  if (count === 0) return null;
  if (!hasContrast([low, high])) return { mean: 0, deviation: 0 };
  return { mean: (mean - low) / (high - low), deviation: deviation / (high - low) };
}

function unmeasured(className: string, bands: string[]): TargetVisibility {
  const none = (): Record<string, null> => Object.fromEntries(bands.map((band) => [band, null]));
  return {
    className,
    pixels: 0,
    tvi: none(),
    localTvi: none(),
    spectra: { target: none(), background: none(), ring: none() },
  };
}

interface Measurement {
  around: Surroundings;
  result: TargetVisibility;
}

/** Measures targets that share a background, reading and summing it once. */
async function measureTogether(
  source: RasterSource,
  ranges: BandRanges,
  members: Measurement[],
): Promise<void> {
  const { window, background, level } = members[0].around;
  const regions = members.map(({ around }) => [
    pixelIndices(around.target, window),
    pixelIndices(around.ring, window),
  ]);
  const bands = bandsWhere(
    source.info.bands,
    ({ name }) => Object.hasOwn(ranges, name) && ranges[name] !== null,
  );
  for await (const { band, plane } of readBands(source, window, level, bands)) {
    const { name } = source.info.bands[band];
    const range = ranges[name] as ValueRange;
    const everything = new Moments(range).add(
      areaOf(background) === plane.length ? plane : cropPlane(plane, window, background),
    );
    for (const [index, { result }] of members.entries()) {
      const [target, ring] = regions[index].map((pixels) => new Moments(range).add(gather(plane, pixels)));
      const { spectra } = result;
      spectra.target[name] = spreadOf(target, range);
      spectra.background[name] = spreadOf(everything.without(target), range);
      spectra.ring[name] = spreadOf(ring, range);
      result.tvi[name] = tviOf(spectra.target[name], spectra.background[name]);
      result.localTvi[name] = tviOf(spectra.target[name], spectra.ring[name]);
    }
  }
}

function explainGaps(ranges: BandRanges, targets: TargetVisibility[]): string[] {
  const bands = Object.entries(ranges).flatMap(([name, range]) => {
    if (range === null) return [`Band ${name} has no valid pixel, so its TVI is undefined.`];
    return hasContrast(range) ? [] : [`Band ${name} is constant, so its TVI is 0.`];
  });
  const undefinedTargets = targets.flatMap(({ className, tvi, spectra }, index) => {
    if (Object.values(tvi).some((value) => value !== null)) return [];
    const cause = Object.values(spectra.target).some(Boolean)
      ? 'leaves no background'
      : 'covers no valid pixel';
    return [`Target ${index + 1} (${className}) ${cause}, so its TVI is undefined.`];
  });
  return [...bands, ...undefinedTargets];
}

/** TVI and local TVI of each target, in each band that `ranges` names. */
export async function measureVisibility(
  source: RasterSource,
  shapes: TargetShape[],
  ranges: BandRanges,
  progress?: Progress,
): Promise<SceneVisibility> {
  const bands = Object.keys(ranges);
  const scene = new MarkedScene(
    source.info,
    shapes.map((shape) => shape.outline),
  );
  const targets = shapes.map((shape) => unmeasured(shape.className, bands));
  const placeOf = ({ level, window, background }: Surroundings): string =>
    JSON.stringify([level, window, background]);

  let waiting: Measurement[] = [];
  for (const [index, result] of targets.entries()) {
    progress?.(index / targets.length);
    const around = scene.surroundings(index);
    if (!around) continue;
    result.pixels = countPixels(around.target) * 4 ** around.level;
    if (waiting.length && placeOf(waiting[0].around) !== placeOf(around)) {
      await measureTogether(source, ranges, waiting);
      waiting = [];
    }
    waiting.push({ around, result });
  }
  if (waiting.length) await measureTogether(source, ranges, waiting);

  return {
    tvi: meanPerBand(
      targets.map((target) => target.tvi),
      bands,
    ),
    localTvi: meanPerBand(
      targets.map((target) => target.localTvi),
      bands,
    ),
    ranges,
    targets,
    warnings: explainGaps(ranges, targets),
  };
}
