import fc from 'fast-check';
import { expect, it } from 'vitest';
import { assembleAssets } from '#main/analysis/grading/assets';
import { gradeCell } from '#main/report/camouflage/asset-table';
import { adviceFor } from '#main/shared/grading/advice';
import { gradeBefore } from '#main/shared/grading/asset';
import { letterOf } from '#main/shared/grading/grade';
import { translation } from '#main/shared/imagery/alignment';
import { kindOfClass } from '#main/shared/targets/object-kinds';

let next = 0;
/** `scores` is by observer. */
function view(capturedAt, scores, { className = 'net', partial = false, nir = ['NIR'], ...more } = {}) {
  const seen = Object.entries(scores).map(([observer, score]) => [
    observer,
    { score, grade: letterOf(score) },
  ]);
  const observers = { eye: null, nearInfrared: null, thermal: null, all: null, ...Object.fromEntries(seen) };
  const contrasts = Object.entries({ eye: ['Red'], nearInfrared: nir, thermal: ['LWIR'] })
    .filter(([observer]) => observer in scores)
    .flatMap(([observer, labels]) => labels.map((label) => ({ observer, label })));
  return {
    ...{
      sceneId: next++,
      sceneName: 's',
      number: 1,
      flight: capturedAt,
      capturedAt,
      centre: [0, 0],
      radius: 10,
    },
    ...{ linkedTo: null, kind: null, isOwn: null, isImported: true, position: null, errorM: null, gsd: null },
    graded: {
      className,
      grade: letterOf(Math.min(...Object.values(scores))),
      partial,
      observers,
      contrasts,
      decidedBy: 'eye',
    },
    ...more,
  };
}
const gun = { linkedTo: 'gun' };
const cut = { linkedTo: 'gun', partial: true };
const north = (metres, errorM = 0) => ({ position: [11, 48 + metres / 111_200], errorM });
const sizes = (assets) => assets.map(({ views }) => views.length).sort();

it('takes each observer’s worst view of the latest flight, with earlier flights as history', () => {
  const [asset] = assembleAssets([
    view('2026-08-01', { eye: 3, thermal: 6 }, gun),
    view('2026-08-01', { eye: 5, thermal: 4 }, gun),
    view('2026-05-01', { eye: 3, thermal: 1 }, gun),
  ]);
  expect(asset.now).toMatchObject({
    grade: 'D',
    decidedBy: 'eye',
    observers: { eye: { grade: 'D' }, thermal: { grade: 'C' }, all: null },
  });
  expect([gradeBefore(asset), gradeBefore(asset, 'eye'), gradeBefore(asset, 'thermal')]).toEqual([
    'F',
    'D',
    'F',
  ]);
});

it('lets a part show that an asset is exposed, but never that it is hidden', () => {
  const before = view('2026-05-01', { eye: 6 }, gun);
  expect(assembleAssets([before, view('2026-08-01', { eye: 2 }, cut)])[0].now).toMatchObject({
    grade: 'E',
    isPartial: true,
  });
  expect(assembleAssets([before, view('2026-08-01', { eye: 6 }, cut)])[0]).toMatchObject({
    now: null,
    reason: expect.stringContaining('only in part'),
    earlier: [{ grade: 'A' }],
  });
});

it('claims no gain from leaving the thermal camera at home', () => {
  const [asset] = assembleAssets([
    view('2026-05-01', { eye: 6, thermal: 1 }, gun),
    view('2026-08-01', { eye: 6 }, gun),
  ]);
  expect([asset.now.grade, gradeBefore(asset), gradeBefore(asset, 'eye')]).toEqual(['A', null, 'A']);
});

it('lets a part that is plainly visible overrule a whole view', () => {
  const gradeWith = (eye) => assembleAssets([view('a', { eye: 6 }, gun), view('a', { eye }, cut)])[0].now;
  expect([4, 3, 1].map(gradeWith)).toMatchObject(
    ['A', 'D', 'F'].map((grade) => ({ grade, isPartial: false })),
  );
});

it.each([
  ['better, was F', {}],
  ['other bands before', { nir: ['EIR'] }],
  ['was F, now in part', { partial: true }],
  ['was F, seen closer', { gsd: 0.2 }],
])('says “%s” of a letter that has improved', (detail, more) => {
  const [asset] = assembleAssets([
    view('2026-05-01', { nearInfrared: 1 }, { ...gun, gsd: 0.1 }),
    view('2026-08-01', { nearInfrared: 4 }, { ...gun, gsd: 0.12, ...more }),
  ]);
  expect([gradeCell(asset), gradeCell(asset, 'nearInfrared')]).toMatchObject([{ detail }, { detail }]);
});

it('claims no gain for all bands from a camera left at home, though its observer does not count', () => {
  const views = [
    view('2026-05-01', { eye: 6, thermal: 1, all: 1 }, gun),
    view('2026-08-01', { eye: 6, all: 6 }, gun),
  ];
  const before = (counted) => gradeBefore(assembleAssets(views, [], counted)[0]);
  expect([before(['eye', 'all']), before(['eye'])]).toEqual([null, 'A']);
});

it('calls no change needless while a view that is no older shows the asset', () => {
  const hidden = view('2026-06-01', { eye: 6 }, gun);
  const adviceWith = (flight) => {
    const [asset] = assembleAssets([hidden, view(flight, { eye: 2 }, { ...gun, sceneName: 'north' })]);
    return adviceFor(null, asset, hidden);
  };
  for (const flight of ['2026-06-01', '2026-07-01', null])
    expect(adviceWith(flight)).toBe('This view hides it, but it shows in north.');
  expect(adviceWith('2026-05-01')).toContain('No change is needed');
});

it('counts only the observers that are named', () => {
  const views = [view('a', { eye: 5, thermal: 1 })];
  expect(assembleAssets(views, [], ['eye'])[0].now).toMatchObject({
    grade: 'B',
    observers: { thermal: null },
  });
  expect(assembleAssets(views, [], ['nearInfrared'])[0]).toMatchObject({
    now: null,
    reason: expect.stringContaining('not flown'),
  });
});

it('links views of one class by position, within their errors', () => {
  const at = (metres, errorM?, more?) => view('a', { eye: 3 }, { ...north(metres, errorM), ...more });
  expect(
    sizes(assembleAssets([at(0), at(2.5), at(9), at(1, 0, { className: 'car' }), view('a', { eye: 3 })])),
  ).toEqual([1, 1, 1, 2]);
  expect(sizes(assembleAssets([at(0, 4), at(5, 4)]))).toEqual([2]);
  expect(sizes(assembleAssets([at(0, 20), at(5, 20)]))).toEqual([1, 1]);
});

it('links unplaced views through the overlap of their pictures, each with its nearest', () => {
  const at = (sceneId, number, centre) => view('a', { eye: 3 }, { sceneId, number, centre });
  const views = [
    at(1, 1, [50, 50]),
    at(1, 2, [50, 60]),
    at(2, 1, [151, 60]),
    at(2, 2, [151, 50]),
    at(2, 3, [50, 50]),
  ];
  const assets = assembleAssets(views, [{ from: 1, to: 2, transform: translation(100, 0) }]);
  expect(
    assets.map((asset) => asset.views.map(({ sceneId, number }) => `${sceneId}.${number}`).join()).sort(),
  ).toEqual(['1.1,2.2', '1.2,2.1', '2.3']);
});

it('keeps every view once, no scene twice in an asset, and no grade above a whole view’s', () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(3), fc.nat(20), fc.integer({ min: 1, max: 6 })), { maxLength: 12 }),
      (rows) => {
        const views = rows.map(([sceneId, metres, eye], number) =>
          view('a', { eye }, { sceneId, number, ...north(metres) }),
        );
        const assets = assembleAssets(views);
        expect(
          assets.flatMap((asset) => asset.views.map(({ number }) => number)).sort((a, b) => a - b),
        ).toEqual([...rows.keys()]);
        for (const { views: own, now } of assets) {
          expect(new Set(own.map(({ sceneId }) => sceneId)).size).toBe(own.length);
          expect(now.score).toBe(Math.min(...own.map(({ graded }) => graded.observers.eye.score)));
        }
      },
    ),
  ));

it('takes the analyst’s word on whose an object is, and otherwise counts imported labels as ours', () => {
  const isOwn = (...marks) =>
    assembleAssets(marks.map((more) => view('a', { eye: 3 }, { ...gun, ...more })))[0].isOwn;
  const found = { isImported: false };
  expect([
    isOwn({}),
    isOwn(found),
    isOwn(found, {}),
    isOwn({ ...found, isOwn: true }),
    isOwn({ isOwn: false }, {}),
  ]).toEqual([true, false, true, true, false]);
});

it.each([
  ['Person', 'person'],
  ['green uniform', 'person'],
  ['Green truck', 'vehicle'],
  ['cars', 'vehicle'],
  ['car under net', 'net or cover'],
  ['tarpgreen', 'net or cover'],
  ['net3d', 'net or cover'],
  ['command tent', 'structure'],
  ['personnel carrier', 'vehicle'],
  ['crew tent', 'structure'],
  ['tank crew', 'person'],
  ['net over car', 'net or cover'],
  ['carpet', 'other'],
])('takes the class %s for the kind %s', (className, kind) => {
  expect(kindOfClass(className)).toBe(kind);
});
