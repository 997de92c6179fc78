import { crossingsAt, signedArea } from '#main/shared/outline';
import type { Outline, Point, Ring } from '#main/shared/target';
import type { Mask } from './mask';

/** Right, down, left, up: each a right turn from the one before. */
const STEPS: Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** The pixel on the right of a step that starts at a corner, as an offset from that corner. */
const ON_THE_RIGHT: Point[] = [
  [0, 0],
  [-1, 0],
  [-1, -1],
  [0, -1],
];

/** Follows pixel edges with the region on the right: outer rings run clockwise, holes the other way. */
function traceRings({ window, cells }: Mask): Ring[] {
  const { width, height } = window;
  const isSet = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] > 0;
  const setOnRight = (x: number, y: number, heading: number): boolean =>
    isSet(x + ON_THE_RIGHT[heading][0], y + ON_THE_RIGHT[heading][1]);
  const topEdgeTraced = new Uint8Array(cells.length);

  function follow(startX: number, startY: number): Ring {
    const ring: Ring = [];
    let x = startX;
    let y = startY;
    let heading = 0;
    do {
      if (heading === 0) topEdgeTraced[y * width + x] = 1;
      x += STEPS[heading][0];
      y += STEPS[heading][1];
      const left = (heading + 3) % 4;
      const next = !setOnRight(x, y, heading) ? (heading + 1) % 4 : setOnRight(x, y, left) ? left : heading;
      if (next !== heading) ring.push([window.x + x, window.y + y]);
      heading = next;
    } while (x !== startX || y !== startY || heading !== 0);
    return [...ring, ring[0]];
  }

  const rings: Ring[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isSet(x, y) && !isSet(x, y - 1) && !topEdgeTraced[y * width + x]) rings.push(follow(x, y));
    }
  }
  return rings;
}

/** The outline that holds exactly the mask's pixels. */
export function traceOutline(mask: Mask): Outline {
  const rings = traceRings(mask);
  const polygons = rings.filter((ring) => signedArea(ring) > 0).map((ring) => [ring]);
  const smallestFirst = polygons.toSorted((a, b) => signedArea(a[0]) - signedArea(b[0]));
  for (const hole of rings.filter((ring) => signedArea(ring) < 0)) {
    // A hole's first corner ends a step to the right, so the pixel below that step is in its polygon.
    const x = hole[0][0] - 0.5;
    const y = hole[0][1] + 0.5;
    const holds = ([outer]: Ring[]): boolean =>
      crossingsAt([outer], y).filter((at) => at < x).length % 2 === 1;
    smallestFirst.find(holds)?.push(hole);
  }
  return polygons;
}
