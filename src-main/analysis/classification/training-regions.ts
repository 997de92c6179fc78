import { type Mask, rasterise } from '#main/raster/mask';
import {
  CLASSIFY_LIMITS,
  type LandClass,
  type TrainingRegion,
} from '#main/shared/classification/classification';
import { categoryColour } from '#main/shared/colour-ramps';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import { boundsOf } from '#main/shared/outline';
import { areaOf, blocksOf, intersect, type Size, type Window, wholeWindow } from '#main/shared/window';

const LARGEST_CODE = 65_533;
const BLOCK = { width: 512, height: 512 };

/** Classes named by whole numbers keep them as codes. Others are numbered from 1, in the order of their names. */
export function classesNamed(names: string[], colours: Record<string, string> = {}): LandClass[] {
  if (names.length > CLASSIFY_LIMITS.classes)
    throw new InputError(
      `There are ${names.length} classes, and a map may have ${CLASSIFY_LIMITS.classes}. Is this the right field?`,
    );
  const areCodes = names.every((name) => /^(0|[1-9]\d*)$/.test(name) && Number(name) <= LARGEST_CODE);
  return names.map((name, at) => ({
    name,
    code: areCodes ? Number(name) : at + 1,
    colour: Object.hasOwn(colours, name) ? colours[name] : categoryColour(at, names.length),
  }));
}

export function classNamesOf(regions: TrainingRegion[]): string[] {
  return [...new Set(regions.map(({ className }) => className))].sort(inNaturalOrder);
}

/** A region's pixels within the scene, a block at a time. */
export function* masksOf({ outline }: TrainingRegion, scene: Size): Generator<Mask> {
  for (const block of blocksOf(intersect(boundsOf(outline), wholeWindow(scene)), BLOCK)) {
    const mask = rasterise(outline, block);
    if (mask.cells.includes(1)) yield mask;
  }
}

/** The first pixel that two regions share. */
function sharedPixel(a: TrainingRegion, b: TrainingRegion, common: Window): [number, number] | null {
  for (const block of blocksOf(common, BLOCK)) {
    const first = rasterise(a.outline, block);
    const second = rasterise(b.outline, block);
    const at = first.cells.findIndex((cell, index) => cell > 0 && second.cells[index] > 0);
    if (at >= 0) return [block.x + (at % block.width), block.y + Math.floor(at / block.width)];
  }
  return null;
}

/** Each pair of regions that `matters` and shares a pixel of the scene, by their places in the list. */
function* overlapsOf(
  regions: TrainingRegion[],
  scene: Size,
  matters: (a: number, b: number) => boolean,
): Generator<{ pair: number[]; pixel: [number, number] }> {
  const placed = regions
    .map((region, index) => ({
      region,
      index,
      bounds: intersect(boundsOf(region.outline), wholeWindow(scene)),
    }))
    .sort((a, b) => a.bounds.x - b.bounds.x);
  for (const [at, a] of placed.entries()) {
    for (
      let next = at + 1;
      next < placed.length && placed[next].bounds.x < a.bounds.x + a.bounds.width;
      next++
    ) {
      const b = placed[next];
      const common = intersect(a.bounds, b.bounds);
      const pixel =
        areaOf(common) > 0 && matters(a.index, b.index) && sharedPixel(a.region, b.region, common);
      if (pixel) yield { pair: [Math.min(a.index, b.index), Math.max(a.index, b.index)], pixel };
    }
  }
}

export function refuseOverlaps(regions: TrainingRegion[], scene: Size): void {
  for (const { pair, pixel } of overlapsOf(
    regions,
    scene,
    (a, b) => regions[a].className !== regions[b].className,
  )) {
    const [first, second] = pair.map((index) => `region ${index + 1} (${regions[index].className})`);
    throw new InputError(
      `Regions of different classes overlap: ${first} and ${second}, at pixel ${pixel.join(', ')}.`,
    );
  }
}

/** For each region, the first of those that it is joined to by shared pixels, which may be itself. */
export function overlapGroups(regions: TrainingRegion[], scene: Size): number[] {
  const parents = [...regions.keys()];
  const rootOf = (index: number): number => (parents[index] === index ? index : rootOf(parents[index]));
  for (const { pair } of overlapsOf(regions, scene, (a, b) => rootOf(a) !== rootOf(b))) {
    const roots = pair.map(rootOf);
    for (const index of [...pair, ...roots]) parents[index] = Math.min(...roots);
  }
  return parents.map((_, index) => rootOf(index));
}
