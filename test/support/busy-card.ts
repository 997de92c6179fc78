import { planCapture } from '#main/sample/card-plan';
import { sightOf } from '#main/shared/flights/placement';
import { syntheticCard } from './surveyed-cards';

/** The green, red and NIR lenses look aside by this much, in widths of a picture. */
const ASIDE = [
  [0, 0],
  [0.011, -0.006],
  [-0.009, 0.012],
];
const BLACK_LEVEL = 4096;
/** The counts of a reflectance of 1, in a second. */
const FULL_RATE = (2 ** 16 * 1.1) / Math.PI / 3e-4;

/**
 * A synthetic card of three bands with discs painted into its captures. A thing has a `reflectance` in each band, a
 * `radiusM`, and either a `pixel` or `at(capture)`, which gives its metres east and north or nothing. `retag` changes a file's tags.
 */
export async function busyCard(things, retag = () => ({})) {
  const { plan, folder, rewrite } = await syntheticCard({ bands: 3, lines: 2 });
  for (let index = 1; index <= plan.lines * plan.perLine; index++) {
    const sight = sightOf(planCapture(plan, index).truth);
    let band = 0;
    rewrite(index, (file) => {
      const { counts, width, exposureSeconds } = file;
      const [right, down] = ASIDE[band].map((share) => share * width);
      for (const { at, pixel, radiusM, reflectance } of things) {
        const place = at?.(index);
        if (!pixel && !place) continue;
        const [x, y] = pixel ?? sight.toPixel(place).map((value, axis) => value + [right, down][axis]);
        const radius = (radiusM * width) / plan.heightM;
        const level = Math.min(65_535, BLACK_LEVEL + FULL_RATE * exposureSeconds * reflectance[band]);
        for (let at = 0; at < counts.length && !Number.isNaN(level); at++)
          if (Math.hypot((at % width) + 0.5 - x, Math.floor(at / width) + 0.5 - y) < radius)
            counts[at] = level;
      }
      band++;
      return retag(file);
    });
  }
  return { plan, folder };
}
