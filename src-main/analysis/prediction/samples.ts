import { type Progress, readBands } from '#main/raster/blocks';
import { countPixels, gather, pixelIndices, rasterise } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import type { ValueRange } from '#main/shared/band';
import { boundsOf } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { areaOf, intersect, type Window, wholeWindow } from '#main/shared/window';
import { spreadOf, tviOf } from '../visibility/measure-visibility';
import type { BandRanges } from '../visibility/ranked-bands';
import { type BandLook, bandLook } from './band-looks';
import { contextState, greyReader } from './context-state';
import { thinned, type WindowPlan, windowsMeeting } from './windows';

/** A window counts a target when it holds this share of its pixels. */
const HELD_SHARE = 0.9;
const MAX_WINDOWS = 500;
/** No window holds most of a target whose bounds are larger, px². */
const LARGEST_TARGET = 2048 ** 2;

/** A capture or window with targets. Lists go by the scene's `bands`. */
export interface Sample {
  window: Window;
  context: number[];
  looks: BandLook[];
  targets: { className: string; tvi: number[] }[];
}

export interface SceneSamples {
  bands: string[];
  samples: Sample[];
  warnings: string[];
}

interface MarkedWindow {
  window: Window;
  targets: { className: string; pixels: Int32Array }[];
}

function markedWindows(
  source: RasterSource,
  shapes: TargetShape[],
  plan: WindowPlan,
): { windows: MarkedWindow[]; unheld: number } {
  const scene = wholeWindow(source.info);
  const windows = new Map<string, MarkedWindow>();
  let unheld = 0;
  for (const { className, outline } of shapes) {
    let isHeld = false;
    if (areaOf(intersect(boundsOf(outline), scene)) <= LARGEST_TARGET) {
      const mask = rasterise(outline, scene);
      const needed = Math.max(1, HELD_SHARE * countPixels(mask));
      for (const window of windowsMeeting(mask.window, scene, plan)) {
        const pixels = pixelIndices(mask, window);
        if (pixels.length < needed) continue;
        const key = `${window.x} ${window.y}`;
        windows.set(key, { window, targets: [...(windows.get(key)?.targets ?? []), { className, pixels }] });
        isHeld = true;
      }
    }
    if (!isHeld) unheld++;
  }
  return { windows: [...windows.values()], unheld };
}

/** The context state of each window that holds targets, with their TVI against that window. */
export async function sampleScene(
  source: RasterSource,
  shapes: TargetShape[],
  ranges: BandRanges,
  contextBand: string,
  plan: WindowPlan,
  progress?: Progress,
): Promise<SceneSamples> {
  const names = source.info.bands.map(({ name }) => name);
  const bands = Object.keys(ranges).filter((name) => ranges[name] !== null && name !== contextBand);
  const readGrey = await greyReader(source, contextBand);
  const { windows, unheld } = markedWindows(source, shapes, plan);
  const samples: Sample[] = [];
  const kept = thinned(windows, MAX_WINDOWS);
  for (const [index, { window, targets }] of kept.entries()) {
    progress?.(index / kept.length);
    const context = await contextState(readGrey, window);
    const looks: (BandLook | null)[] = [];
    const measured = targets.map(({ className }) => ({ className, tvi: [] as number[] }));
    for await (const { band, plane } of readBands(
      source,
      window,
      0,
      bands.map((name) => names.indexOf(name)),
    )) {
      const range = ranges[names[band]] as ValueRange;
      const everything = new Moments(range).add(plane);
      looks.push(bandLook(plane, window, range));
      for (const [at, { pixels }] of targets.entries()) {
        const target = new Moments(range).add(gather(plane, pixels));
        measured[at].tvi.push(
          tviOf(spreadOf(target, range), spreadOf(everything.without(target), range)) ?? Number.NaN,
        );
      }
    }
    const defined = measured.filter(({ tvi }) => tvi.every(Number.isFinite));
    if (context && defined.length && looks.every((look) => look !== null))
      samples.push({ window, context, looks, targets: defined });
  }
  const warnings = [
    unheld > 0 && `Targets left out because no window holds 90 % of them: ${unheld}.`,
    kept.length < windows.length && `${kept.length} of its ${windows.length} windows are used.`,
    kept.length > 0 &&
      samples.length === 0 &&
      'Left out, as no target has valid pixels and a background in every band.',
  ];
  return { bands, samples, warnings: warnings.filter((warning) => warning !== false) };
}
