import type { Pose } from '#main/shared/flights/placement';
import { about, inTurn } from '#main/shared/flights/rotation';
import { median } from '#main/shared/median';
import type { Point } from '#main/shared/target';
import { fitSimilarity } from '../matching/fit-transform';
import { type Link, pairsOf } from './links';
import type { Shot } from './shots';
import { trustIn } from './track-equations';

/** A pose near enough to the truth for the adjustment to start from. */
export interface RoughPose extends Pose {
  /** Above the ground that it sees, m. */
  height: number;
}

/** East and north as a complex number, so that a product turns and scales. */
type Complex = Point;

const times = (a: Complex, b: Complex): Complex => [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
const minus = (a: Complex, b: Complex): Complex => [a[0] - b[0], a[1] - b[1]];
const sizeOf = (a: Complex): number => Math.sqrt(a[0] * a[0] + a[1] * a[1]);
const over = (a: Complex, b: Complex): Complex => times(a, [b[0] / sizeOf(b) ** 2, -b[1] / sizeOf(b) ** 2]);

/** A link as one of its shots sees it: the other's levelled place q is at `turn`·q + `offset` in its own. */
interface Neighbour {
  other: number;
  turn: Complex;
  offset: Complex;
  /** From its own fix to the other's, m. */
  baseline: Complex;
}

const PASSES = { choosing: 4, all: 20 };

/** One opinion of a value, and what it counts for. */
type Vote = [value: Complex, weight: number];

/** The weighted mean, in which a vote counts less the further it is beyond `scale` from `current`. */
function robustMean(votes: Vote[], current: Complex, scale: number): Complex {
  const sum: Complex = [0, 0];
  let total = 0;
  for (const [value, weight] of votes) {
    const share = weight * trustIn(sizeOf(minus(value, current)), scale) ** 2;
    sum[0] += share * value[0];
    sum[1] += share * value[1];
    total += share;
  }
  return total > 0 ? [sum[0] / total, sum[1] / total] : current;
}

/** The vote that the most weight lies within about `scale` of. Unlike a mean, false votes do not move it. */
function commonest(votes: Vote[], scale: number): Complex | undefined {
  const supports = votes.map(([own]) =>
    votes.reduce((sum, [value, weight]) => sum + weight * trustIn(sizeOf(minus(value, own)), scale) ** 2, 0),
  );
  return votes[supports.indexOf(Math.max(...supports))]?.[0];
}

/** Lets each shot's value follow its votes, pass after pass: the commonest at first, and then the mean of those near it. */
function settle(values: Complex[], votesOf: (shot: number) => Vote[], scale: number): void {
  for (let pass = 0; pass < PASSES.all; pass++) {
    for (const own of values.keys()) {
      const votes = votesOf(own);
      values[own] = robustMean(
        votes,
        (pass < PASSES.choosing && commonest(votes, scale)) || values[own],
        scale,
      );
    }
  }
}

const placeOf = ({ position }: Pose): Complex => [position[0], position[1]];
/** Shares of the height: pictures that moved by less stood still, and a link that misses by more is false. */
const STILL = 0.01;
const FALSE = 0.3;

function neighboursOf(shots: Shot[], links: Link[]): Map<Link, [Neighbour, Neighbour]> {
  return new Map(
    links.flatMap((link): [Link, [Neighbour, Neighbour]][] => {
      const h = fitSimilarity(pairsOf(link));
      const turn: Complex = [h[0], h[3]];
      const offset: Complex = [h[2], h[5]];
      const baseline = minus(placeOf(shots[link.from]), placeOf(shots[link.to]));
      // Dust, a landing leg or a caption stays where it is while the aircraft moves on.
      if (sizeOf(offset) < STILL && sizeOf(baseline) > 5 + 3 * shots[link.to].fix.sigmaM) return [];
      const back = over([1, 0], turn);
      const fromSees: Neighbour = {
        other: link.to,
        turn: back,
        offset: minus([0, 0], times(back, offset)),
        baseline: minus([0, 0], baseline),
      };
      return [[link, [fromSees, { other: link.from, turn, offset, baseline }]]];
    }),
  );
}

/**
 * Each shot's height, yaw and place from its links and the fixes alone, so that wrong or missing tags do no harm.
 * A levelled place q lies on the ground at place + gauge·q: a gauge's size is the height, and its angle the error
 * of the yaw. Also gives the links that agree with the result.
 */
export function firstFit(shots: Shot[], links: Link[]): { poses: RoughPose[]; links: Link[] } {
  const seen = neighboursOf(shots, links);
  const neighbours = shots.map((): Neighbour[] => []);
  for (const [{ from, to }, [fromSees, toSees]] of seen) {
    neighbours[from].push(fromSees);
    neighbours[to].push(toSees);
  }
  const byFixes = neighbours.map((own) =>
    own.flatMap(({ baseline, offset }): Vote[] =>
      sizeOf(offset) > STILL ? [[over(baseline, offset), sizeOf(offset) ** 2]] : [],
    ),
  );
  const usualHeight = median(byFixes.flat().map(([gauge]) => sizeOf(gauge))) || 1;
  const scale = FALSE * usualHeight;
  // A wild fix gives a wild height, which counts for little.
  const likely = ([gauge, weight]: Vote): Vote => [
    gauge,
    Math.sqrt(weight) * trustIn(sizeOf(gauge) - usualHeight, usualHeight),
  ];
  const gauges = byFixes.map((votes): Complex => commonest(votes.map(likely), scale) ?? [usualHeight, 0]);
  // Ground that repeats itself gives false links, which the fixes seldom bear out.
  const trustOf = ({ other, turn, offset, baseline }: Neighbour): number =>
    0.05 + trustIn(sizeOf(minus(times(over(gauges[other], turn), offset), baseline)), scale / 2);
  settle(
    gauges,
    (own) => [
      ...neighbours[own].map((near): Vote => [over(gauges[near.other], near.turn), trustOf(near)]),
      ...byFixes[own].map(likely),
    ],
    scale,
  );
  const places = shots.map(placeOf);
  const turnsAlike = (own: number, { other, turn }: Neighbour): boolean =>
    sizeOf(minus(gauges[other], times(gauges[own], turn))) < FALSE * sizeOf(gauges[own]);
  const sound = neighbours.map((around, own) => around.filter((near) => turnsAlike(own, near)));
  settle(
    places,
    (own) => [
      ...sound[own].map(
        (near): Vote => [minus(places[near.other], times(gauges[own], near.offset)), trustOf(near)],
      ),
      [placeOf(shots[own]), 0.08],
    ],
    scale,
  );

  function agrees({ from, to }: Link, near: Neighbour): boolean {
    const shifted = minus(minus(places[to], places[from]), times(gauges[from], near.offset));
    return turnsAlike(from, near) && sizeOf(shifted) < FALSE * sizeOf(gauges[from]);
  }
  return {
    poses: shots.map(({ position, rotation }, at) => ({
      position: [...places[at], position[2]],
      rotation: inTurn(about([0, 0, Math.atan2(gauges[at][1], gauges[at][0])]), rotation),
      height: sizeOf(gauges[at]),
    })),
    links: [...seen].flatMap(([link, [fromSees]]) => (agrees(link, fromSees) ? [link] : [])),
  };
}
