import type { Picture } from '#main/formats/picture/write-picture';
import { readPadded } from '#main/raster/blocks';
import { emptyMask, fillOutline, pixelIndices } from '#main/raster/mask';
import { warpedSource } from '#main/raster/warp';
import { bandsWhere, isMeasured, type ValueRange } from '#main/shared/band';
import { trueColourBands } from '#main/shared/band-names';
import type { Rgb } from '#main/shared/colour-ramps';
import { applyHomography, compose, type Homography, translation } from '#main/shared/imagery/alignment';
import { boundsOf, boxOutline, centreOf, mapOutline } from '#main/shared/outline';
import { paint } from '#main/shared/paint';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import type { Outline, TargetShape } from '#main/shared/target';
import { areaOf, intersect, type Size, wholeWindow } from '#main/shared/window';

export interface CutSettings {
  side: number;
  stride: number;
  /** Also cut windows turned by 45°. */
  rotate: boolean;
}

/** A window of the grid that is turned by `degrees` about the scene's corner. */
export interface Cut {
  x: number;
  y: number;
  degrees: number;
}

/** The share of a target's bounds that a window must hold. */
const HELD_SHARE = 0.9;

function turn(degrees: number): Homography {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return [cos, -sin, 0, sin, cos, 0, 0, 0, 1];
}

const inGrid = (outline: Outline, degrees: number): Outline =>
  degrees ? mapOutline(outline, (point) => applyHomography(turn(-degrees), point)) : outline;

/** The sliding windows that each hold a target. Upright ones end flush with the scene's edge; turned ones must lie within it. */
export function planCuts(scene: Size, targets: TargetShape[], { side, stride, rotate }: CutSettings): Cut[] {
  const cuts = new Map<string, Cut>();
  for (const degrees of rotate ? [0, 45] : [0]) {
    for (const bounds of targets.map(({ outline }) => boundsOf(inGrid(outline, degrees)))) {
      const starts = (from: number, length: number, limit: number): number[] => {
        const first = Math.floor((from + length - side) / stride);
        const all = Array.from(
          { length: Math.ceil(from / stride) - first + 1 },
          (_, at) => (first + at) * stride,
        );
        return degrees ? all : all.map((start) => Math.max(0, Math.min(start, limit - side)));
      };
      for (const y of starts(bounds.y, bounds.height, scene.height)) {
        for (const x of starts(bounds.x, bounds.width, scene.width)) {
          const corners = boundsOf(inGrid(boxOutline({ x, y, width: side, height: side }), -degrees));
          const fits = degrees === 0 || areaOf(intersect(corners, wholeWindow(scene))) === areaOf(corners);
          const held = areaOf(intersect(bounds, { x, y, width: side, height: side }));
          if (fits && held >= HELD_SHARE * Math.min(areaOf(bounds), side * side))
            cuts.set(`${degrees} ${y} ${x}`, { x, y, degrees });
        }
      }
    }
  }
  return [...cuts.values()].sort((a, b) => a.degrees - b.degrees || a.y - b.y || a.x - b.x);
}

/** The bands that a capture is written with: the sensor's, and those of its true colour. */
export function bandsToCut({ bands }: RasterInfo): number[] {
  return [...new Set([...bandsWhere(bands, isMeasured), ...(trueColourBands(bands) ?? [])])];
}

/** Opaque pictures keep only the channels that they need. */
function compact(rgba: Uint8ClampedArray, channels: 1 | 3): Uint8ClampedArray {
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] === 0) return rgba;
  const kept = new Uint8ClampedArray((rgba.length / 4) * channels);
  for (let from = 0, to = 0; from < rgba.length; from += 4)
    for (let channel = 0; channel < channels; channel++) kept[to++] = rgba[from + channel];
  return kept;
}

/** A capture's pictures, at 8 bits over each band's range, with no-data transparent. `ranges` are by band. */
export async function cutCapture(
  source: RasterSource,
  targets: TargetShape[],
  { x, y, degrees }: Cut,
  {
    side,
    ranges,
    colours,
  }: { side: number; ranges: Record<number, ValueRange>; colours: Record<string, Rgb> },
): Promise<Record<string, Picture>> {
  const size = { width: side, height: side };
  const { bands } = source.info;
  const wanted = bandsToCut(source.info);
  // Outlines count from a pixel's corner, and warps from its centre.
  const warp = compose(translation(-0.5, -0.5), turn(degrees), translation(x + 0.5, y + 0.5));
  const planes = await (degrees
    ? warpedSource(
        source,
        bands.map(() => warp),
        size,
      ).read(wholeWindow(size), 0, wanted)
    : readPadded(source, { x, y, ...size }, 0, wanted));
  const picture = (shown: number[], channels: 1 | 3): Picture => ({
    ...size,
    pixels: compact(
      paint(
        shown.map((band) => planes[wanted.indexOf(band)]),
        { kind: 'composite', bands: shown, stretches: shown.map((band) => ranges[band]) },
      ),
      channels,
    ),
  });

  const label = new Uint8Array(3 * side * side);
  for (const { className, outline } of targets) {
    const own = inGrid(outline, degrees);
    if (
      Math.hypot(centreOf(own)[0] - x, centreOf(own)[1] - y) >
      2 * side + Math.hypot(boundsOf(own).width, boundsOf(own).height)
    )
      continue;
    const mask = emptyMask({ x, y, ...size });
    fillOutline(mask, own, 1);
    for (const at of pixelIndices(mask, mask.window)) label.set(colours[className], 3 * at);
  }
  const colour = trueColourBands(bands);
  return {
    ...Object.fromEntries(
      bandsWhere(bands, isMeasured).map((band) => [
        bands[band].name.replace(/[^\p{L}\p{N}_-]+/gu, '_'),
        picture([band, band, band], 1),
      ]),
    ),
    ...(colour && { vis: picture(colour, 3) }),
    label: { ...size, pixels: label },
  };
}
