import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { placeShots } from '#main/analysis/placement/place-shots';
import { levelled, shotsOf } from '#main/analysis/placement/shots';
import { CARD_ORIGIN, lensOfCard, SAMPLE_CARD } from '#main/sample/card-plan';
import { opticsOf } from '#main/shared/flights/lens';
import { sightOf } from '#main/shared/flights/placement';
import { fixedCamera, rotateBack } from '#main/shared/flights/rotation';
import { lonLatAt } from '#main/shared/georeference';
import { seededRandom } from '#main/shared/random';

const HEIGHT = 100;
const LENS = lensOfCard({ ...SAMPLE_CARD, width: 1000 });

/** Places synthetic lines of six, flown north over ground that rises to the east. Gives each sighting's miss and radius. */
function overHillside(slope, lines, tilt) {
  const random = seededRandom(1);
  const noise = randomNormal.source(random)();
  const spots = Array.from({ length: 500 * lines }, () => {
    const east = (100 + 45 * (lines - 1)) * random() - 50;
    return [east, 200 * random() - 40, slope * east + 0.1 * noise()];
  });
  const cameras = Array.from({ length: 6 * lines }, (_, at) => {
    const position = [45 * Math.floor(at / 6) + noise(), 24 * (at % 6) + noise(), HEIGHT + noise()];
    const rotation = fixedCamera(0, 2 * noise(), 2 * noise());
    const rays = spots.map((spot) => {
      const [right, down, ahead] = rotateBack(
        rotation,
        spot.map((metres, axis) => metres - position[axis]),
      );
      const ray = [right, down].map((side) => side / ahead + (0.3 * noise()) / LENS.focalPx);
      return Math.abs(ray[0]) < 0.48 && Math.abs(ray[1]) < 0.36 ? ray : null;
    });
    const lonLat = lonLatAt(CARD_ORIGIN, [position[0] + 0.5 * noise(), position[1] + 0.5 * noise()]);
    const fix = { lonLat, altitude: position[2] + noise(), sigmaM: 1.5, sigmaUpM: 3 };
    return {
      rays,
      tags: { fix, heightM: null, yaw: 0, tilt: tilt, lens: LENS, lensSource: 'calibration', band: 0 },
    };
  });
  const shots = shotsOf(
    cameras.map(({ tags }) => tags),
    CARD_ORIGIN,
  );
  const links = cameras.flatMap((_, from) =>
    cameras.slice(0, from).flatMap((_, to) => {
      const shared = [...spots.keys()]
        .filter((at) => cameras[from].rays[at] && cameras[to].rays[at])
        .slice(0, 150);
      const places = shared.flatMap((at) =>
        [from, to].flatMap((shot) => levelled(shots[shot].rotation, cameras[shot].rays[at])),
      );
      const keypoints = new Uint16Array(shared.flatMap((at) => [at, at]));
      return shared.length < 30 ? [] : { from, to, keypoints, places: new Float32Array(places) };
    }),
  );
  const placements = placeShots({ origin: CARD_ORIGIN, shots, links, heightM: null, groundAltitude: null });
  return placements.flatMap((placement, shot) => {
    const { toGround } = sightOf(placement);
    const { toPixel } = opticsOf(LENS);
    return cameras[shot].rays.flatMap((ray, at) => {
      if (!ray) return [];
      const [east, north] = toGround(toPixel(ray));
      return { miss: Math.hypot(east - spots[at][0], north - spots[at][1]), errorM: placement.errorM };
    });
  });
}

test.each([
  ['GPS alone', 1, 0.1, null],
  ['an aircraft’s angles', 1, -0.2, { of: 'aircraft', pitch: 0, roll: 0 }],
  ['GPS alone', 2, 0.1, null],
])('with %s, the error of %d lines along a slope of %d holds nine in ten', (_, lines, slope, tilt) => {
  const sightings = overHillside(slope, lines, tilt);
  const held = sightings.filter(({ miss, errorM }) => miss <= errorM);
  expect(held.length / sightings.length).toBeGreaterThanOrEqual(0.9);
});

test('a line over level ground keeps a small error', () => {
  expect(Math.max(...overHillside(0, 1, null).map(({ errorM }) => errorM))).toBeLessThanOrEqual(4);
});
