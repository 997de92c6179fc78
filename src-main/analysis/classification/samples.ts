import { type ClassLabels, type Features, pickLabels } from '#main/learning/features';
import { shuffled } from '#main/learning/splits';
import type { Progress } from '#main/raster/blocks';
import { pixelIndices } from '#main/raster/mask';
import type { TrainingRegion } from '#main/shared/classification/classification';
import { signedArea } from '#main/shared/outline';
import { seededRandom } from '#main/shared/random';
import type { Plane } from '#main/shared/raster';
import type { Size, Window } from '#main/shared/window';
import { masksOf } from './training-regions';

/** Training pixels. Each has `area` values in every plane: one, or a patch's worth. */
export interface Samples {
  features: Features;
  area: number;
  labels: ClassLabels;
  /** The region that each came from. */
  regions: Int32Array;
}

/** Reads a window, and gives the features of some of its pixels, leaving out those that are invalid. */
export type SampleReader = (window: Window, pixels: Int32Array) => Promise<Features>;

function concatenate(parts: Plane[]): Plane {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Pixels spread evenly over the regions: all of a class's, or about `perClass` where it has more. */
export async function collectSamples(
  scene: Size,
  regions: TrainingRegion[],
  classNames: string[],
  { read, area, perClass }: { read: SampleReader; area: number; perClass: number },
  progress?: Progress,
): Promise<Samples> {
  const sizeOf = ({ outline }: TrainingRegion): number =>
    outline.reduce(
      (sum, [outer, ...holes]) =>
        sum + holes.reduce((left, hole) => left - Math.abs(signedArea(hole)), Math.abs(signedArea(outer))),
      0,
    );
  const sizes = classNames.map((name) =>
    regions.reduce((sum, region) => sum + (region.className === name ? sizeOf(region) : 0), 0),
  );
  const parts: { features: Features; region: number; label: number }[] = [];
  for (const [index, region] of regions.entries()) {
    progress?.(index / regions.length);
    const label = classNames.indexOf(region.className);
    const every = Math.max(1, Math.min(sizes[label], scene.width * scene.height) / perClass);
    for (const mask of masksOf(region, scene)) {
      const members = pixelIndices(mask, mask.window);
      const count = Math.ceil(members.length / every);
      // The golden ratio's jitter keeps a thinned sample from lining up in columns.
      const pixels =
        every === 1
          ? members
          : Int32Array.from(
              { length: count },
              (_, at) => members[Math.floor(((at + ((at * 0.618034) % 1)) * members.length) / count)],
            );
      parts.push({ features: await read(mask.window, pixels), region: index, label });
    }
  }
  const each = (value: (part: (typeof parts)[number]) => number): Int32Array =>
    new Int32Array(
      concatenate(parts.map((part) => new Float32Array(part.features[0].length / area).fill(value(part)))),
    );
  return {
    features: (parts[0]?.features ?? []).map((_, feature) =>
      concatenate(parts.map(({ features }) => features[feature])),
    ),
    area,
    labels: { classes: each(({ label }) => label), classCount: classNames.length },
    regions: each(({ region }) => region),
  };
}

export function pickSamples({ features, area, labels, regions }: Samples, rows: Int32Array): Samples {
  const picked = features.map((plane) => {
    const values = new Float32Array(rows.length * area);
    for (let row = 0, to = 0; row < rows.length; row++)
      for (let at = 0; at < area; at++) values[to++] = plane[rows[row] * area + at];
    return values;
  });
  return {
    features: picked,
    area,
    labels: pickLabels(labels, rows),
    regions: rows.map((row) => regions[row]),
  };
}

export function rowsOfClass({ labels }: Samples, label: number): Int32Array {
  const rows: number[] = [];
  for (let row = 0; row < labels.classes.length; row++) if (labels.classes[row] === label) rows.push(row);
  return new Int32Array(rows);
}

/** At most about `most` samples, drawn so that small classes keep all of theirs. */
export function thinSamples(samples: Samples, most: number, seed: number): Samples {
  if (samples.regions.length <= most) return samples;
  const random = seededRandom(seed, 5);
  const byClass = Array.from({ length: samples.labels.classCount }, (_, label) =>
    rowsOfClass(samples, label),
  ).sort((a, b) => a.length - b.length);
  let left = most;
  const kept = byClass.flatMap((rows, at) => {
    const share = shuffled([...rows], random).slice(0, Math.ceil(left / (byClass.length - at)));
    left -= share.length;
    return share;
  });
  return pickSamples(samples, new Int32Array(kept).sort());
}
