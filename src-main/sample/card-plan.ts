import { randomNormal } from 'd3-random';
import type { Lens } from '#main/shared/flights/lens';
import type { Ground, Placement } from '#main/shared/flights/placement';
import { fixedCamera, type Vector } from '#main/shared/flights/rotation';
import { seededRandom } from '#main/shared/random';
import type { Point } from '#main/shared/target';

/** A synthetic survey: lines flown north and south in turn, from west to east. */
export interface CardPlan {
  seed: number;
  lines: number;
  perLine: number;
  /** Of a picture, px. Its height is three quarters of that. */
  width: number;
  /** The first this many of green, red, NIR, blue and EIR. */
  bands: number;
  heightM: number;
  /** How far the hills rise and fall, m. */
  reliefM: number;
  /** What the tags give besides GPS. `wrong yaw` is all of it, with every other line's yaw far out. */
  tags: 'all' | 'wrong yaw' | 'gps alone';
  /** What lies in the eastern half. */
  east: 'heath' | 'crops' | 'water';
  hasPanel: boolean;
}

export const SAMPLE_CARD: CardPlan = {
  seed: 1,
  lines: 3,
  perLine: 5,
  width: 400,
  bands: 5,
  heightM: 40,
  reliefM: 0.6,
  tags: 'all',
  east: 'heath',
  hasPanel: true,
};

export const CARD_ORIGIN: Point = [10.3712, 48.7549];
export const GROUND_ALTITUDE = 450;
/** How far the camera moves along a line and between lines, as shares of what it sees. */
const ADVANCE = { along: 0.3, across: 0.45 };
/** The scatter of the aircraft's real path, and of what its tags say of that: m, and degrees. */
const WANDER = { position: 0.7, yaw: 5, tilt: 2 };
const TAG_ERROR = { level: 0.8, up: 1.5, yaw: 3, tilt: 1.5 };
const HILL_CELL_M = 4;
const HILL_LENGTH_M = 90;

/** One capture as it was really taken, and as its tags have it. */
export interface PlannedCapture {
  name: string;
  capturedAt: string;
  truth: Placement;
  tagged: { position: Vector; attitude: Vector };
}

export const captureCount = ({ lines, perLine }: CardPlan): number => lines * perLine;

/** The lens of the first band. Its focal length is the picture's width, so it sees as far across as it is high. */
export function lensOfCard({ width }: CardPlan): Lens {
  const height = 0.75 * width;
  const centre: Point = [0.505 * width, 0.495 * height];
  return {
    kind: 'perspective',
    width,
    height,
    focalPx: width,
    centre,
    distortion: [-0.1, 0.12, 0, 0, 0],
    correction: [0, 0, 0, 0, 0],
  };
}

function hillsAround([east, north]: Vector, { heightM, reliefM }: CardPlan): Ground {
  const columns = 2 * Math.ceil(heightM / HILL_CELL_M) + 1;
  const [west, south] = [east, north].map(
    (middle) => HILL_CELL_M * Math.floor((middle - heightM) / HILL_CELL_M),
  );
  const wave = (metres: number): number => Math.sin((2 * Math.PI * metres) / HILL_LENGTH_M);
  const heights = Array.from({ length: columns ** 2 }, (_, at) => {
    const rise =
      wave(west + HILL_CELL_M * (at % columns)) * wave(20 + south + HILL_CELL_M * Math.floor(at / columns));
    return GROUND_ALTITUDE + reliefM * rise;
  });
  return { west, south, cell: HILL_CELL_M, columns, heights };
}

export function timeOfCapture(index: number): string {
  return new Date(Date.UTC(2026, 5, 18, 10, 30, 2 * index)).toISOString().slice(0, 19);
}

export const nameOfCapture = (index: number): string => `IMG_${`${index}`.padStart(4, '0')}`;

/** `index` counts from 1, since the panel's shot comes first. */
export function planCapture(plan: CardPlan, index: number): PlannedCapture {
  const { lines, perLine, heightM } = plan;
  const noise = randomNormal.source(seededRandom(plan.seed, index))();
  const line = Math.floor((index - 1) / perLine);
  const way = line % 2 ? -1 : 1;
  const position: Vector = [
    (line - (lines - 1) / 2) * ADVANCE.across * heightM + WANDER.position * noise(),
    way * (((index - 1) % perLine) - (perLine - 1) / 2) * ADVANCE.along * 0.75 * heightM +
      WANDER.position * noise(),
    GROUND_ALTITUDE + heightM + WANDER.position * noise(),
  ];
  const [yaw, pitch, roll] = [
    90 - 90 * way + WANDER.yaw * noise(),
    WANDER.tilt * noise(),
    WANDER.tilt * noise(),
  ];
  const yawFault = plan.tags === 'wrong yaw' && line % 2 ? 140 : 0;
  return {
    name: nameOfCapture(index),
    capturedAt: timeOfCapture(index),
    truth: {
      by: 'matching',
      errorM: 0,
      origin: CARD_ORIGIN,
      band: 0,
      lens: lensOfCard(plan),
      position,
      rotation: fixedCamera(yaw, pitch, roll),
      ground: hillsAround(position, plan),
    },
    tagged: {
      position: position.map(
        (metres, axis) => metres + (axis < 2 ? TAG_ERROR.level : TAG_ERROR.up) * noise(),
      ) as Vector,
      attitude: [
        yaw + yawFault + TAG_ERROR.yaw * noise(),
        pitch + TAG_ERROR.tilt * noise(),
        roll + TAG_ERROR.tilt * noise(),
      ],
    },
  };
}
