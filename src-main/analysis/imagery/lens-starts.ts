import type { BandFile } from '#main/formats/cameras/band-file';
import { compose, type Homography, IDENTITY, translation } from '#main/shared/imagery/alignment';
import type { Size } from '#main/shared/window';

/** Where the search for a band's warp starts, and the finest level at which the band has detail of its own. */
export interface BandStart {
  warp: Homography;
  level: number;
}

/** A lens of another resolution also has another field of view, which its focal length gives. */
export function lensStarts(files: (BandFile | null)[], reference: number, grid: Size): BandStart[] {
  const still = files[reference];
  return files.map((file) => {
    if (!file || !still || file.width === still.width) return { warp: IDENTITY, level: 0 };
    const level = Math.max(0, Math.floor(Math.log2(grid.width / Math.min(file.width, still.width))));
    if (!file.focalLengthPx || !still.focalLengthPx) return { warp: IDENTITY, level };
    const zoom = file.focalLengthPx / still.focalLengthPx;
    const scale = [
      (zoom * still.width) / file.width,
      0,
      0,
      0,
      (zoom * still.height) / file.height,
      0,
      0,
      0,
      1,
    ];
    const x = (grid.width - 1) / 2;
    const y = (grid.height - 1) / 2;
    return { warp: compose(translation(x, y), scale, translation(-x, -y)), level };
  });
}
