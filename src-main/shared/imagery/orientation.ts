import type { Size } from '../window';
import type { Homography } from './alignment';

/** A picture's size as it is shown, and its EXIF orientation, from 1 to 8. From 5 on, rows are shown as columns. */
type Shown = Size & { orientation?: number };

export function storedSize({ width, height, orientation = 1 }: Shown): Size {
  return orientation >= 5 ? { width: height, height: width } : { width, height };
}

/** Takes a point of a picture as it is stored to the picture as it is shown, both from the corner. */
export function storedToShown({ width, height, orientation = 1 }: Shown): Homography {
  const across = [2, 3, 6, 7].includes(orientation) ? -1 : 1;
  const down = [3, 4, 7, 8].includes(orientation) ? -1 : 1;
  const left = across < 0 ? width : 0;
  const top = down < 0 ? height : 0;
  return orientation >= 5
    ? [0, across, left, down, 0, top, 0, 0, 1]
    : [across, 0, left, 0, down, top, 0, 0, 1];
}
