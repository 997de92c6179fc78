/** East, north and up in the world; right, down and forward in a camera. */
export type Vector = [number, number, number];

/** A 3 x 3 matrix, row by row. */
export type Rotation = number[];

export const DEGREE = Math.PI / 180;

export function rotate(r: Rotation, [x, y, z]: Vector): Vector {
  return [r[0] * x + r[1] * y + r[2] * z, r[3] * x + r[4] * y + r[5] * z, r[6] * x + r[7] * y + r[8] * z];
}

export function rotateBack(r: Rotation, [x, y, z]: Vector): Vector {
  return [r[0] * x + r[3] * y + r[6] * z, r[1] * x + r[4] * y + r[7] * z, r[2] * x + r[5] * y + r[8] * z];
}

/** The last is applied first. */
export function inTurn(...rotations: Rotation[]): Rotation {
  return rotations.reduce((a, b) =>
    a.map((_, at) => [0, 1, 2].reduce((sum, k) => sum + a[at - (at % 3) + k] * b[3 * k + (at % 3)], 0)),
  );
}

/** Anticlockwise about a vector, by its length in radians (Rodrigues' formula). */
export function about(axis: Vector): Rotation {
  const angle = Math.hypot(...axis);
  const [x, y, z] = axis.map((part) => part / (angle || 1));
  const c = Math.cos(angle);
  const s = Math.sin(angle);
  const t = 1 - c;
  return [
    [t * x * x + c, t * x * y - s * z, t * x * z + s * y],
    [t * x * y + s * z, t * y * y + c, t * y * z - s * x],
    [t * x * z - s * y, t * y * z + s * x, t * z * z + c],
  ].flat();
}

/** Yaw clockwise from north, then nose up, then right side down, in degrees, as aircraft and gimbals give them. */
function turnedBy(yaw: number, pitch: number, roll: number): Rotation {
  return inTurn(about([0, 0, -yaw * DEGREE]), about([pitch * DEGREE, 0, 0]), about([0, roll * DEGREE, 0]));
}

/** From camera to world, for one that looks down from an aircraft, with the top of its picture to the nose. */
export function fixedCamera(yaw: number, pitch: number, roll: number): Rotation {
  return inTurn(turnedBy(yaw, pitch, roll), [1, 0, 0, 0, -1, 0, 0, 0, -1]);
}

/** The same on a gimbal, where a pitch of 0 looks at the horizon, and −90 straight down. */
export function gimbalCamera(yaw: number, pitch: number, roll: number): Rotation {
  return inTurn(turnedBy(yaw, pitch, roll), [1, 0, 0, 0, 0, 1, 0, -1, 0]);
}
