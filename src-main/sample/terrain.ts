import { type Canvas, ramp } from './canvas';
import { GROUND, type Material } from './materials';

/** The kind of ground, named for the target group that hides on it. */
export type Cover = 'green' | 'grey' | 'yellow';

export interface Landscape {
  /** Each in 0..1. */
  dryness: number;
  gravel: number;
  woods: number;
  road: boolean;
  autumn: boolean;
  /** How far a plant's shadow falls to the right and down, in its radii. By default the sun is in the north-west. */
  shadows?: [number, number];
}

/** Where each ground pixel would suit a target: a position in COVERS, or OBSTRUCTED. */
export const COVERS: Cover[] = ['green', 'grey', 'yellow'];
const OBSTRUCTED = 255;
/** Half the road's width, px. */
const ROAD_HALF_WIDTH = 24;

function paintGround(canvas: Canvas, { dryness, gravel, road }: Landscape): Uint8Array {
  const { width, height, noise, random } = canvas;
  const covers = new Uint8Array(width * height);
  const roadY = height * (0.25 + 0.5 * random());
  const slope = random() - 0.5;
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const patches = noise(x / 37 + 50, y / 37);
      const tufts = noise(x / 7, y / 7 + 90);
      const grain = random() - 0.5;
      const edge = 0.13 * patches + 0.06 * tufts + 0.1 * grain;
      const fromRoad = road
        ? Math.abs(y - roadY - slope * (x - width / 2) - 22 * Math.sin(x / 170))
        : Infinity;
      const dry = ramp(noise(x / 300 + 20, y / 300) + 1.6 * edge, 0.45 - 1.8 * dryness, 1.25 - 1.8 * dryness);
      const stony = Math.max(
        ramp(noise(x / 420, y / 420 + 40) + edge, 1.1 - 1.9 * gravel, 1.3 - 1.9 * gravel),
        ramp(fromRoad + 30 * edge, ROAD_HALF_WIDTH + 12, ROAD_HALF_WIDTH + 5),
      );
      const sward = 1 + 0.07 * patches + 0.1 * tufts + 0.3 * grain;
      canvas.cover(pixel, GROUND.grass, 1, sward);
      canvas.cover(pixel, GROUND.dryGrass, dry, sward);
      canvas.cover(pixel, GROUND.gravel, stony, 1 + 0.07 * patches + 0.04 * tufts + 0.3 * grain);
      canvas.cover(
        pixel,
        GROUND.road,
        ramp(fromRoad, ROAD_HALF_WIDTH + 1, ROAD_HALF_WIDTH),
        1 + 0.04 * patches + 0.1 * grain,
      );
      if (x % 90 < 35) canvas.cover(pixel, GROUND.paint, ramp(fromRoad, 1.4, 0.4), 1 + 0.3 * grain);
      covers[pixel] = fromRoad < ROAD_HALF_WIDTH + 12 ? OBSTRUCTED : stony > 0.5 ? 1 : dry > 0.6 ? 2 : 0;
    }
  }
  return covers;
}

interface Plant {
  x: number;
  y: number;
  radius: number;
  leaf: Material;
}

/** Above 0 inside a crown's ragged edge, rising to about 1 at its middle. */
function crownDepth({ noise }: Canvas, { x, y, radius }: Plant, dx: number, dy: number): number {
  const reach = Math.sqrt(dx * dx + dy * dy) / radius;
  if (reach > 1.3) return -1;
  return (
    1 -
    reach +
    0.17 * noise(x + (2.2 * dx) / radius, y + (2.2 * dy) / radius) +
    0.07 * noise(x + dx / 3.5, dy / 3.5)
  );
}

function paintPlants(
  canvas: Canvas,
  plants: Plant[],
  covers: Uint8Array,
  { shadows = [0.55, 0.4] }: Landscape,
): void {
  const [right, down] = shadows;
  for (const plant of plants) {
    const { x, y, radius } = plant;
    canvas.around(x + right * radius, y + down * radius, 1.3 * radius, (pixel, dx, dy) => {
      canvas.light[pixel] = Math.min(
        canvas.light[pixel],
        1 - ramp(crownDepth(canvas, plant, dx, dy), -0.05, 0.15),
      );
    });
  }
  for (const plant of plants) {
    const { x, y, radius, leaf } = plant;
    const vigour = 0.85 + 0.35 * canvas.random();
    canvas.around(x, y, 1.3 * radius, (pixel, dx, dy) => {
      const share = ramp(crownDepth(canvas, plant, dx, dy), 0, 0.08);
      if (share === 0) return;
      const boughs = canvas.noise(x + dx / 8, y + dy / 8) + 0.8 * canvas.noise(y + dx / 3, x + dy / 3);
      canvas.cover(pixel, leaf, share, vigour * (0.82 + 0.36 * canvas.random()));
      canvas.light[pixel] +=
        share *
        (ramp(0.3 * boughs - (0.33 * (Math.sign(right) * dx + Math.sign(down) * dy)) / radius, -0.75, 0.3) -
          canvas.light[pixel]);
      covers[pixel] = OBSTRUCTED;
    });
  }
}

/** Paints grass, gravel, a road, scrub and trees, and returns where each kind of cover is. */
export function paintTerrain(canvas: Canvas, landscape: Landscape): Uint8Array {
  const { width, height, random, noise } = canvas;
  const covers = paintGround(canvas, landscape);
  const scatter = (perCapture: number, smallest: number, largest: number, leaf: () => Material): Plant[] =>
    Array.from({ length: (perCapture * width * height) / 512 ** 2 }, () => ({
      x: random() * width,
      y: random() * height,
      radius: smallest + (largest - smallest) * random() ** 2,
      leaf: leaf(),
    })).filter(({ x, y }) => {
      const cover = covers[Math.floor(y) * width + Math.floor(x)];
      return (
        cover !== OBSTRUCTED &&
        noise(x / 330 + 70, y / 330) > 0.75 - 1.2 * landscape.woods + 0.5 * cover - 0.6 * random()
      );
    });
  const scrub = scatter(150, 3, 13, () => GROUND.scrub);
  const trees = scatter(34, 20, 44, () =>
    landscape.autumn && random() < 0.6 ? GROUND.autumnTree : GROUND.tree,
  );
  paintPlants(canvas, [...scrub, ...trees], covers, landscape);
  return covers;
}
