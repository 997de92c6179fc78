import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { carryVerdicts } from '#main/analysis/detection/carry-verdicts';
import { mergeViews } from '#main/analysis/detection/merge-views';
import { groundSearched } from '#main/analysis/detection/scene-cover';
import { CARD_ORIGIN, GROUND_ALTITUDE, planCapture, SAMPLE_CARD } from '#main/sample/card-plan';
import { awaitsVerdict, isOnShortList } from '#main/shared/detection/objects';
import { reviewOrder } from '#main/shared/detection/review-order';
import { flatGround, sightOf } from '#main/shared/flights/placement';
import { lonLatAt, metresFrom } from '#main/shared/georeference';

const LEVELS = { plain: 2, strong: 5 };
const PLAN = { ...SAMPLE_CARD, reliefM: 0 };
const BANDS = [{ name: 'red' }, { name: 'nir' }];

/** The 15 captures of the synthetic card, 2 s apart, where they truly were. Each line is flown a minute after the last. */
const CAPTURES = Array.from({ length: 15 }, (_, at) => {
  const placement = { ...planCapture(PLAN, at + 1).truth, errorM: 3 };
  const seconds = 2 * at + 60 * Math.floor(at / 5);
  const info = { width: 400, height: 300, gsd: 0.1, bands: BANDS, transform: null, placement };
  return { info, seconds, capturedAt: new Date(1000 * seconds).toISOString() };
});

const viewAt = ([x, y], name, score, contrasts = { red: 4, nir: -3 }) => ({
  ...{ name, x: Math.floor(x), y: Math.floor(y), score, contrasts, sizeM: 1.6 },
  bounds: { x: Math.round(x) - 8, y: Math.round(y) - 8, width: 16, height: 16 },
});

/** A thing has a `pixel`, or `at(capture)` gives its metres east and north. It is not seen where that gives nothing. */
function flightOver(things) {
  return CAPTURES.map((capture, index) => {
    const views = things.flatMap(({ name, at, pixel, score = 10, heightM = 0, contrasts }) => {
      const place = at?.({ ...capture, index });
      const sight = sightOf({ ...capture.info.placement, ground: flatGround(GROUND_ALTITUDE + heightM) });
      const [x, y] = pixel ?? (place ? sight.toPixel(place) : [-1, -1]);
      return x > 0 && y > 0 && x < 400 && y < 300 ? viewAt([x, y], name, score, contrasts) : [];
    });
    // The weakest of a scene's candidates tells how little an empty place scored.
    return { ...capture, views: [...views, viewAt([(97 * index) % 400, 3], 'ground', 2)] };
  });
}

const merged = (things) => mergeViews(flightOver(things), LEVELS);
const named = (objects, name) => objects.filter(({ views }) => views.some((view) => view.name === name));
const shortList = (objects) => objects.filter(({ score }) => score > LEVELS.strong);
const offset = ({ longitude, latitude }) => metresFrom(CARD_ORIGIN, [longitude, latitude]);
const near = (place) => place.map((metres) => expect.closeTo(metres, 0));

describe('on the synthetic card’s true poses', () => {
  it('a row of cars gives one object each, with every view and its true place', () => {
    const cars = [0, 1, 2, 3].map((at) => ({ name: `car ${at}`, at: () => [2.6 * at, 1], score: 12 - at }));
    const objects = shortList(merged(cars));
    expect(objects.map(({ views }) => [...new Set(views.map(({ name }) => name))])).toEqual(
      cars.map(({ name }) => [name]),
    );
    for (const [at, object] of objects.entries()) {
      expect(object).toMatchObject({
        score: expect.closeTo(12 - at, 0),
        moved: false,
        errorM: 3,
        looks: object.views.length,
      });
      expect(offset(object)).toEqual(near([2.6 * at, 1]));
      expect(object.views.length).toBeGreaterThan(5);
    }
  });

  it.each([
    ['a glint', { at: ({ index }) => index === 7 && [0, 0], score: 60, contrasts: { red: 30, nir: 30 } }],
    ['a stuck pixel', { pixel: [30, 40], score: 60 }],
    ['the top of a tree', { at: () => [0, 0], heightM: 11, score: 8 }],
    ['the sun in a pond', { at: ({ info }) => info.placement.position.slice(0, 2), score: 8 }],
  ])('%s stays off the short list, and a faint net does not', (_, thing) => {
    const objects = merged([
      { name: 'false', ...thing },
      { name: 'net', at: () => [9, -8], score: 6 },
    ]);
    expect(shortList(objects)).toEqual(named(objects, 'net'));
    expect(named(objects, 'false').length).toBeGreaterThan(0);
  });

  it('a car that drives through is one object, marked as moved, at its last place', () => {
    const at = ({ seconds, index }) => index >= 5 && index < 9 && [4 * (seconds - 73), -4 * (seconds - 73)];
    const objects = merged([{ name: 'car', at }]);
    expect(named(objects, 'car')).toMatchObject([{ score: expect.closeTo(9.8, 0), moved: true }]);
    expect(objects[0].views).toHaveLength(4);
    expect(offset(objects[0])).toEqual(near([12, -12]));
  });

  it('a car that leaves between two passes keeps its score, without the views of its empty place', () => {
    const [car, ...others] = merged([
      { name: 'car', at: ({ index }) => index < 5 && [-6, 0] },
      { name: 'stain', at: ({ index }) => index >= 5 && [-6, 0], score: 3 },
    ]);
    expect(car).toMatchObject({ score: expect.closeTo(9.8, 0), moved: true });
    expect(new Set(car.views.map(({ name }) => name))).toEqual(new Set(['car']));
    expect(shortList(others)).toEqual([]);
  });

  it('a dark thing that is far too strong to be ground is kept from a single view', () => {
    const [car] = merged([{ name: 'car', at: ({ index }) => index === 7 && [0, 0], score: 20 }]);
    expect(shortList([car])).toMatchObject([{ moved: true, looks: 7, views: [{ name: 'car' }] }]);
  });

  it('a car and its bonnet are listed once', () => {
    const objects = merged([
      { name: 'car', at: () => [0, 0] },
      { name: 'bonnet', at: ({ index }) => index % 2 && [0.4, 0], score: 12 },
    ]);
    expect(shortList(objects)).toMatchObject([{ moved: false, looks: 8, views: { length: 8 } }]);
  });

  it('a thing that one view shows comes after an equal that many do', () => {
    const objects = merged([
      { name: 'edge', at: () => [-35, -30] },
      { name: 'middle', at: () => [0, 0] },
    ]);
    expect(shortList(objects).map(({ views, looks }) => [views[0].name, looks])).toEqual([
      ['middle', 8],
      ['edge', 1],
    ]);
  });

  it('a camera with other bands says nothing against a place', () => {
    const scenes = flightOver([{ name: 'warm', at: ({ index }) => index % 2 && [0, 0] }]).map((scene, at) =>
      at % 2 ? { ...scene, info: { ...scene.info, bands: [{ name: 'lwir' }] } } : scene,
    );
    expect(mergeViews(scenes, LEVELS)[0]).toMatchObject({ score: expect.closeTo(9.8, 0), moved: false });
  });

  it('every view is in one object, which has at most one of each scene and scores no more than its best', () => {
    const metres = fc.double({ min: -25, max: 25, noNaN: true });
    const thing = fc.record({
      place: fc.tuple(metres, metres),
      speed: fc.constantFrom(0, 0, 0.3, 3),
      score: fc.integer({ min: 1, max: 30 }),
      seenIn: fc.array(fc.boolean(), { minLength: 15, maxLength: 15 }),
    });
    fc.assert(
      fc.property(fc.array(thing, { maxLength: 12 }), (things) => {
        const scenes = flightOver(
          things.map(({ place: [east, north], speed, score, seenIn }) => ({
            score,
            at: ({ index }) => seenIn[index] && [east + speed * index, north],
          })),
        );
        const sceneOf = new Map(scenes.flatMap(({ views }, scene) => views.map((view) => [view, scene])));
        const objects = mergeViews(scenes, LEVELS);
        const listed = objects.flatMap(({ views }) => views);
        expect([listed.length, new Set(listed).size]).toEqual([sceneOf.size, sceneOf.size]);
        for (const [at, { views, score, looks }] of objects.entries()) {
          expect(new Set(views.map((view) => sceneOf.get(view))).size).toBe(views.length);
          expect(score).toBeLessThanOrEqual(
            Math.min(views[0].score + 1e-9, objects[at - 1]?.score ?? Infinity),
          );
          expect(looks).toBeGreaterThanOrEqual(views.length);
        }
      }),
    );
  });
});

describe('orthophotos', () => {
  const tile = (east, more = {}) => ({
    ...{ width: 1000, height: 1000, gsd: 0.1, bands: BANDS, epsg: 32632, ...more },
    transform: [500_000 + east, 0.1, 0, 5_400_000, 0, -0.1],
  });
  const scene = (info, ...views) => ({ info, capturedAt: null, views, blanks: [] });

  it('merge where they overlap', () => {
    const objects = mergeViews(
      [scene(tile(0), viewAt([800, 500], 'a', 9)), scene(tile(60), viewAt([203, 498], 'a', 9))],
      LEVELS,
    );
    expect(objects).toMatchObject([{ score: 8.5, looks: 2, mgrs: expect.stringMatching(/^32U NU 0008\d/) }]);
  });

  it('with no place give an object of each view', () => {
    const bare = (score) => scene(tile(0, { epsg: null }), viewAt([5, 5], 'a', score));
    const nowhere = { longitude: null, latitude: null, errorM: null, mgrs: null };
    expect(mergeViews([bare(4), bare(7)], LEVELS)).toMatchObject([
      { score: 7, ...nowhere },
      { score: 4, ...nowhere },
    ]);
  });

  it('count their common ground once', () => {
    const { hectares, megapixels } = groundSearched(
      [tile(0), tile(60), tile(0), tile(500)].map((info) => scene(info)),
    );
    expect([hectares, megapixels]).toEqual([expect.closeTo(2.6, 2), 0]);
  });

  it('neither count nor consult the ground where they have no data', () => {
    const half = { ...scene(tile(0)), blanks: [{ x: 0, y: 0, width: 500, height: 1000 }] };
    expect(groundSearched([half]).hectares).toBeCloseTo(0.5, 2);
    expect(groundSearched([half, scene(tile(0))]).hectares).toBeCloseTo(1, 2);
    const seen = scene(tile(0), viewAt([200, 500], 'a', 9), viewAt([800, 500], 'b', 9));
    expect(mergeViews([half, seen], LEVELS).map(({ looks }) => looks)).toEqual([1, 2]);
  });
});

const BUSH = { red: -3, nir: 4 };
const METAL = { red: 5, nir: -2 };

function listed(number, contrasts, more = {}, east = 20 * number) {
  const [longitude, latitude] = lonLatAt(CARD_ORIGIN, [east, 0]);
  const views = [viewAt([0, 0], 'a', 9, contrasts)];
  return { number, score: 20 - number, verdict: 'open', longitude, latitude, errorM: 3, views, ...more };
}

describe('verdicts', () => {
  it('bring forward what is like the confirmed, and put back what is like the rejected', () => {
    const objects = [METAL, BUSH, BUSH, BUSH, METAL, METAL].map((contrasts, at) => listed(at + 1, contrasts));
    const order = () => reviewOrder(objects, objects).map(({ number }) => number);
    expect(order()).toEqual([1, 2, 3, 4, 5, 6]);
    objects[0].verdict = 'confirmed';
    objects[1].verdict = 'rejected';
    expect(order()).toEqual([1, 2, 5, 6, 3, 4]);
  });

  const carried = (objects, judged) => {
    const verdicts = carryVerdicts(objects, 'Monday', judged);
    return objects.map((object) => ({ ...object, earlier: verdicts.get(object) }));
  };
  const rejected = listed(1, BUSH, { verdict: 'rejected' });

  it('spare the analyst the same bush on the next flight, but never a vehicle in its place or beside it', () => {
    const awaited = (...objects) => carried(objects, [rejected]).map(awaitsVerdict);
    expect(awaited(listed(1, BUSH, {}, 23))).toEqual([false]);
    expect(awaited(listed(1, METAL))).toEqual([true]);
    expect(awaited(listed(1, BUSH, { score: 40 }))).toEqual([true]);
    expect(awaited(listed(1, { lwir: 3 }))).toEqual([true]);
    expect(awaited(listed(1, METAL), listed(2, BUSH, {}, 23))).toEqual([true, false]);
    expect(awaited(listed(1, BUSH), listed(2, BUSH, {}, 23))).toEqual([false, true]);
    expect(awaited(listed(2, BUSH))).toEqual([true]);
  });

  it('put whatever lies at an earlier target first, however weak', () => {
    const objects = carried(
      [listed(1, BUSH), listed(2, BUSH), listed(9, METAL, { isShortListed: false })],
      [rejected, listed(9, METAL, { verdict: 'confirmed', className: 'truck' })],
    );
    expect(reviewOrder(objects, objects).map(({ number }) => number)).toEqual([9, 2, 1]);
    expect(objects[2]).toMatchObject({ verdict: 'open', earlier: { flight: 'Monday', className: 'truck' } });
    expect(isOnShortList(objects[2])).toBe(true);
  });
});
