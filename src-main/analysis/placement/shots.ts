import { type Lens, opticsOf } from '#main/shared/flights/lens';
import { borderOf, type Pose } from '#main/shared/flights/placement';
import type { Fix, PoseTags } from '#main/shared/flights/pose-tags';
import { DEGREE, fixedCamera, gimbalCamera, type Rotation, rotate } from '#main/shared/flights/rotation';
import { metresFrom } from '#main/shared/georeference';
import type { Point } from '#main/shared/target';

/** A capture's tags, which were read from the file of this band. */
export interface TaggedCapture extends PoseTags {
  band: number;
}

/** A capture with a fix, and the pose that its tags alone give it. */
export interface Shot extends TaggedCapture, Pose {
  fix: Fix;
}

/** Where the aircraft was heading, by the nearer of the captures before and after: the other may lie round a turn. */
function courseAt(places: Point[], at: number): number {
  const steps = [at - 1, at].flatMap((from): Point[] =>
    places[from] && places[from + 1]
      ? [[places[from + 1][0] - places[from][0], places[from + 1][1] - places[from][1]]]
      : [],
  );
  const [east, north] = steps.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? [0, 1];
  return Math.atan2(east, north) / DEGREE;
}

/** The first guess for captures in the order in which they were taken, in metres from `origin`. */
export function shotsOf(captures: (TaggedCapture & { fix: Fix })[], origin: Point): Shot[] {
  const places = captures.map(({ fix }) => metresFrom(origin, fix.lonLat));
  const usualAltitude = captures[captures.length >> 1].fix.altitude ?? 0;
  return captures.map((capture, at) => {
    const { fix, tilt, heightM } = capture;
    const camera = tilt?.of === 'gimbal' ? gimbalCamera : fixedCamera;
    return {
      ...capture,
      position: [...places[at], fix.altitude ?? (usualAltitude || (heightM ?? 0))],
      rotation: camera(capture.yaw ?? courseAt(places, at), tilt?.pitch ?? 0, tilt?.roll ?? 0),
    };
  });
}

/** Where a ray meets level ground one unit below its camera, east and north. */
export function levelled(rotation: Rotation, ray: Point): Point {
  const [east, north, up] = rotate(rotation, [ray[0], ray[1], 1]);
  return [-east / up, -north / up];
}

/** How far a picture's corners lie from its middle on the ground, for each metre of height, looking straight down. */
export function halfDiagonalOf(lens: Lens): number {
  return Math.hypot(...opticsOf(lens).toRay([0, 0]));
}

/** Ground that is seen at a shallower angle than this is too far off to place. */
const SHALLOWEST = 12 * DEGREE;

export function isOblique({ lens, rotation }: Shot): boolean {
  const optics = opticsOf(lens);
  return borderOf(lens, 2).some((pixel) => {
    const ray = rotate(rotation, [...optics.toRay(pixel), 1]);
    return -ray[2] < Math.sin(SHALLOWEST) * Math.hypot(...ray);
  });
}
