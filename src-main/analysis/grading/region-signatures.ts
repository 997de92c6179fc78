import { patchKernels } from '#main/kernels/patches';
import { fitGaussian } from '#main/learning/gaussian';
import { BLOCK_SAMPLES } from '#main/raster/blocks';
import { type Mask, pixelIndices, rasterise } from '#main/raster/mask';
import { channelsOf } from '#main/shared/channels';
import type { Pairing } from '#main/shared/grading/comparison';
import type { GradeSettings } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import { median } from '#main/shared/median';
import { boundsOf } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import { areaOf, growWindow, intersect, type Window, wholeWindow } from '#main/shared/window';
import { channelSource } from '../channel-source';
import { GradedScene } from './graded-scene';
import { firstComponent } from './ground';
import { paperIndicators, type Signature } from './indicators';
import { MovableTarget } from './siting';

/** A target or a background: an outline, or the pixels of one class in a class map on the scene's grid. */
export interface Region {
  name: string;
  outline: Outline;
  within?: { classMap: RasterSource; code: number };
}

/** The paper uses every band. */
const EVERY_BAND = Infinity;
/** A target's score on a background is the median of this many places in it. */
const PLACES_TRIED = 15;

/** A window of at most `side` px around the middle of some bounds, within the scene. */
function middleOf(bounds: Window, side: number, scene: Window): Window {
  const width = Math.min(side, bounds.width);
  const height = Math.min(side, bounds.height);
  return intersect(
    {
      x: bounds.x + ((bounds.width - width) >> 1),
      y: bounds.y + ((bounds.height - height) >> 1),
      width,
      height,
    },
    scene,
  );
}

async function maskOf({ outline, within }: Region, window: Window): Promise<Mask> {
  const mask = rasterise(outline, window);
  if (!within || areaOf(mask.window) === 0) return mask;
  const [codes] = await within.classMap.read(mask.window, 0, [0]);
  return { ...mask, cells: mask.cells.map((cell, at) => (codes[at] === within.code ? cell : 0)) };
}

/** The paper's four indicators and the score to expect, for every target on every background, all in one scene. */
export async function pairRegions(
  scene: RasterSource,
  targets: Region[],
  backgrounds: Region[],
  settings: GradeSettings,
): Promise<Pairing[]> {
  const channels = channelsOf(scene.info.bands, EVERY_BAND).filter(({ observer }) => observer !== 'thermal');
  if (channels.length < 2) throw new InputError('A comparison needs at least two reflective bands.');
  if (targets.length === 0 || backgrounds.length === 0)
    throw new InputError('A comparison needs a target and a background.');
  const source = channelSource(scene, channels);
  const bands = [...channels.keys()];
  const whole = wholeWindow(source.info);
  // A region too large for memory is represented by its middle.
  const side = Math.floor(Math.sqrt((4 * BLOCK_SAMPLES) / bands.length));
  const around = middleOf(growWindow(boundsOf(targets[0].outline), 512), Math.min(side, 512), whole);
  if (areaOf(around) === 0) throw new InputError(`"${targets[0].name}" lies outside the scene.`);
  const component = firstComponent(fitGaussian(await source.read(around, 0, bands)));

  const places = new Map<Region, Point[]>();
  async function signatureOf(region: Region): Promise<Signature> {
    const window = middleOf(intersect(growWindow(boundsOf(region.outline), 1), whole), side, whole);
    const planes = areaOf(window) ? await source.read(window, 0, bands) : [];
    const texture = planes.length ? component(planes) : new Float32Array();
    const indices = pixelIndices(await maskOf(region, window), window).filter(
      (at) => !Number.isNaN(texture[at]),
    );
    if (indices.length === 0) throw new InputError(`"${region.name}" covers no valid pixel.`);
    places.set(
      region,
      Array.from({ length: PLACES_TRIED }, (_, place) => {
        // The golden ratio spreads them over the region, in no rows or columns.
        const at = indices[Math.floor((((place + 0.5) * 0.618034) % 1) * indices.length)];
        return [window.x + (at % window.width), window.y + Math.floor(at / window.width)];
      }),
    );
    const mean = new Float64Array(bands.length);
    const haar = new Float64Array(4);
    const room = new Float32Array(indices.length);
    patchKernels.gatherMeans(
      planes,
      indices,
      planes.map(() => room),
      mean,
    );
    patchKernels.haarMeans([texture], window.width, indices, haar);
    return { spectrum: [...mean], haar: [...haar] };
  }

  const signatures = new Map<Region, Signature>();
  for (const region of [...targets, ...backgrounds]) signatures.set(region, await signatureOf(region));
  const graded = new GradedScene(scene, targets);
  const pairings: Pairing[] = [];
  for (const [index, target] of targets.entries()) {
    const movable = await MovableTarget.of(graded, index, settings);
    const everywhere = backgrounds.flatMap((background) => places.get(background) ?? []);
    const sited = typeof movable === 'string' ? [] : await movable.scoresAt(everywhere);
    for (const background of backgrounds) {
      const there = sited.filter(({ at }) => places.get(background)?.includes(at)).map(({ score }) => score);
      pairings.push({
        target: target.name,
        background: background.name,
        indicators: paperIndicators(
          signatures.get(target) as Signature,
          signatures.get(background) as Signature,
        ),
        score: there.length ? median(there) : null,
      });
    }
  }
  return pairings;
}
