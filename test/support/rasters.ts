import { cropPlane, reducePlane } from '#main/formats/planes';
import { createBand } from '#main/shared/band';
import { sizeAtLevel, wholeWindow } from '#main/shared/window';

export function planeOf(width, height, valueAt) {
  return Float32Array.from({ length: width * height }, (_, i) => valueAt(i % width, Math.floor(i / width)));
}

/** A source in memory. `bands` maps each name to a function of (x, y). */
export function syntheticSource(width, height, bands, details = {}) {
  const planes = Object.values(bands).map((valueAt) => planeOf(width, height, valueAt));
  const info = {
    width,
    height,
    epsg: null,
    transform: null,
    gsd: null,
    bands: Object.keys(bands).map((name) => createBand(name, details)),
  };
  return {
    info,
    read: async (window, level, wanted) =>
      wanted.map((band) =>
        cropPlane(reducePlane(planes[band], info, level), wholeWindow(sizeAtLevel(info, level)), window),
      ),
  };
}

export function rectangle(x, y, width, height) {
  return [
    [
      [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
        [x, y],
      ],
    ],
  ];
}
