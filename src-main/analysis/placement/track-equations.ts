import type { LensCorrection } from '#main/shared/flights/lens';
import type { Pose } from '#main/shared/flights/placement';
import { type Derivatives, GROUP, type NormalEquations } from './normal-equations';
import type { Sighting, Track } from './tracks';

/** What the adjustment seeks, besides the tracks' points. A pose's unknowns are its position, then its turn. */
export interface Unknowns {
  poses: Pose[];
  /** These six are the last group. */
  correction: LensCorrection;
  groundLevel: number;
}

/** How much each kind of evidence counts. */
export interface Tolerances {
  /** The scatter of a sighting, and the miss at which its trust is halved, as shares of the focal length. */
  sighting: number;
  doubt: number;
  /** How far a point may lie from the ground's level, and from how far off it is taken for a tree or a hill, m. */
  level: number;
  relief: number;
  /** How far any point may lie from that level, which holds those that were all seen from one place, m. */
  anywhere: number;
}

/** Cauchy's weight. */
export const trustIn = (miss: number, scale: number): number => 1 / (1 + (miss / scale) ** 2);

/**
 * The equations of one track at a time. Its point is three unknowns that no other track has, so they are eliminated
 * here (the Schur complement), and only poses reach the large matrix.
 */
export class TrackEquations {
  /** Of the latest sighting, each weighted: its two misses, and their derivatives. */
  private readonly misses = new Float64Array(2);
  private readonly byPoint = new Float64Array(2 * 3);
  private readonly byPose: Derivatives = { group: 0, values: new Float64Array(2 * GROUP) };
  private readonly byShared: Derivatives;
  /** The point's own normal equations: the lower triangle of a 3 x 3 matrix, and its right side. */
  private readonly square = new Float64Array(6);
  private readonly sums = new Float64Array(3);
  /** For each sighting, and then for the shared group: how the point's unknowns go with that group's. */
  private readonly couplings: Derivatives[] = [];

  constructor(
    private readonly unknowns: Unknowns,
    private readonly tolerances: Tolerances,
  ) {
    this.byShared = { group: unknowns.poses.length, values: new Float64Array(2 * GROUP) };
  }

  /** Moves a track's point to where the poses now put it, and then judges each sighting by its miss. */
  settle(track: Track): void {
    const { point, sightings } = track;
    this.begin();
    for (const sighting of sightings) {
      this.linearise(track, sighting);
      this.addToPoint(2);
    }
    this.lineariseLevel(track);
    this.addToPoint(1);
    this.factorise();
    const [a, b, c, d, e, f] = this.square;
    const up = this.sums[2] / f;
    const north = (this.sums[1] - e * up) / c;
    point[0] += (this.sums[0] - b * north - d * up) / a;
    point[1] += north;
    point[2] += up;
    for (const sighting of sightings)
      sighting.trust = trustIn(this.linearise(track, sighting), this.tolerances.doubt);
  }

  /** Adds what a track says of the poses and of what they share. */
  addTo(normal: NormalEquations, track: Track): void {
    const { sightings } = track;
    const { byPose, byShared, couplings } = this;
    while (couplings.length <= sightings.length)
      couplings.push({ group: 0, values: new Float64Array(3 * GROUP) });
    const parts = couplings.slice(0, sightings.length + 1);
    for (const [at, part] of parts.entries()) {
      part.group = sightings[at]?.shot ?? byShared.group;
      part.values.fill(0);
    }
    this.begin();
    for (const [at, sighting] of sightings.entries()) {
      this.linearise(track, sighting);
      normal.add([byPose, byShared], this.misses);
      this.addToPoint(2);
      this.couple(byPose, 2, parts[at]);
      this.couple(byShared, 2, parts[sightings.length]);
    }
    this.lineariseLevel(track);
    normal.add([byShared], [this.misses[0]]);
    this.addToPoint(1);
    this.couple(byShared, 1, parts[sightings.length]);
    this.factorise();
    for (const { values } of parts) for (let i = 0; i < GROUP; i++) this.whiten(values, i, GROUP);
    normal.add(parts, this.sums, -1);
  }

  private begin(): void {
    this.square.fill(0);
    this.sums.fill(0);
  }

  /** Fills the misses and the derivatives of one sighting. Returns how far it misses, unweighted. */
  private linearise({ point }: Track, { shot, right, down, trust }: Sighting): number {
    const { position, rotation: r } = this.unknowns.poses[shot];
    const lens = this.unknowns.correction;
    const east = point[0] - position[0];
    const north = point[1] - position[1];
    const up = point[2] - position[2];
    const depth = r[2] * east + r[5] * north + r[8] * up;
    const x = (r[0] * east + r[3] * north + r[6] * up) / depth;
    const y = (r[1] * east + r[4] * north + r[7] * up) / depth;
    const r2 = x * x + y * y;
    const stretch = 1 + lens[0] + r2 * (lens[1] + r2 * lens[2]);
    const bending = 2 * (lens[1] + 2 * r2 * lens[2]);
    const missRight = right - x * stretch - lens[3];
    const missDown = down - y * stretch - lens[4];
    // A point behind the camera says nothing.
    const weight = depth > 0 ? Math.sqrt(trust) / this.tolerances.sighting : 0;
    this.byPose.group = shot;
    for (let row = 0; row < 2; row++) {
      const own = row === 0 ? x : y;
      const byX = (weight * (bending * own * x + (row === 0 ? stretch : 0))) / depth;
      const byY = (weight * (bending * own * y + (row === 1 ? stretch : 0))) / depth;
      const byDepth = -byX * x - byY * y;
      const byEast = r[0] * byX + r[1] * byY + r[2] * byDepth;
      const byNorth = r[3] * byX + r[4] * byY + r[5] * byDepth;
      const byUp = r[6] * byX + r[7] * byY + r[8] * byDepth;
      const pose = this.byPose.values;
      const shared = this.byShared.values;
      const at = GROUP * row;
      this.misses[row] = weight * (row === 0 ? missRight : missDown);
      this.byPoint[3 * row] = byEast;
      this.byPoint[3 * row + 1] = byNorth;
      this.byPoint[3 * row + 2] = byUp;
      pose[at] = -byEast;
      pose[at + 1] = -byNorth;
      pose[at + 2] = -byUp;
      pose[at + 3] = byNorth * up - byUp * north;
      pose[at + 4] = byUp * east - byEast * up;
      pose[at + 5] = byEast * north - byNorth * east;
      shared[at] = weight * own;
      shared[at + 1] = weight * own * r2;
      shared[at + 2] = weight * own * r2 * r2;
      shared[at + 3] = row === 0 ? weight : 0;
      shared[at + 4] = row === 1 ? weight : 0;
      shared[at + 5] = 0;
    }
    return depth > 0 ? Math.sqrt(missRight * missRight + missDown * missDown) : Infinity;
  }

  /** The same for one equation: that the point lies at the ground's level. */
  private lineariseLevel({ point }: Track): void {
    const { level, relief, anywhere } = this.tolerances;
    const miss = this.unknowns.groundLevel - point[2];
    const weight = Math.sqrt(trustIn(miss, relief) ** 2 / level ** 2 + 1 / anywhere ** 2);
    this.misses[0] = weight * miss;
    this.byPoint.fill(0)[2] = weight;
    this.byShared.values.fill(0)[5] = -weight;
  }

  private addToPoint(equations: number): void {
    const { byPoint, square, sums, misses } = this;
    for (let row = 0; row < equations; row++) {
      for (let i = 0, cell = 0; i < 3; i++) {
        sums[i] += byPoint[3 * row + i] * misses[row];
        for (let j = 0; j <= i; j++) square[cell++] += byPoint[3 * row + i] * byPoint[3 * row + j];
      }
    }
  }

  private couple({ values }: Derivatives, equations: number, { values: coupling }: Derivatives): void {
    for (let row = 0; row < equations; row++)
      for (let i = 0; i < 3; i++)
        for (let j = 0; j < GROUP; j++)
          coupling[GROUP * i + j] += this.byPoint[3 * row + i] * values[GROUP * row + j];
  }

  /** Turns `square` into its Cholesky factor L, and `sums` into L⁻¹ times itself. */
  private factorise(): void {
    const { square: s } = this;
    // It keeps a point whose sightings are all distrusted where it is.
    const floor = 1e-3 / this.tolerances.anywhere ** 2;
    s[0] = Math.sqrt(s[0] + floor);
    s[1] /= s[0];
    s[2] = Math.sqrt(Math.max(0, s[2] - s[1] * s[1]) + floor);
    s[3] /= s[0];
    s[4] = (s[4] - s[3] * s[1]) / s[2];
    s[5] = Math.sqrt(Math.max(0, s[5] - s[3] * s[3] - s[4] * s[4]) + floor);
    this.whiten(this.sums, 0, 1);
  }

  /** Multiplies three values, `stride` apart, by L⁻¹. */
  private whiten(values: Float64Array, at: number, stride: number): void {
    const { square: s } = this;
    values[at] /= s[0];
    values[at + stride] = (values[at + stride] - s[1] * values[at]) / s[2];
    values[at + 2 * stride] =
      (values[at + 2 * stride] - s[3] * values[at] - s[4] * values[at + stride]) / s[5];
  }
}
