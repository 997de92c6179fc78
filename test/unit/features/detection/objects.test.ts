import { writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { CARD_ORIGIN } from '#main/sample/card-plan';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { awaitsVerdict } from '#main/shared/detection/objects';
import { metresFrom } from '#main/shared/georeference';
import { busyCard } from '../../../support/busy-card';
import { bandsight, bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { writeField } from '../../../support/fields';
import { rectangle } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';
import { truthOf } from '../../../support/surveyed-cards';
import { djiJpeg } from '../../../support/thermal';

const RED_CAR = { at: () => [-2, 3], radiusM: 1.2, reflectance: [0.05, 0.5, 0.5] };
const BLUE_TARP = { at: () => [3, -5], radiusM: 1.2, reflectance: [0.3, 0.04, 0.05] };

const metresOff = ({ longitude, latitude }, [east, north]) => {
  const [x, y] = metresFrom(CARD_ORIGIN, [longitude, latitude]);
  return Math.hypot(x - east, y - north);
};
const objectAt = (objects, { at }) => objects.find((object) => metresOff(object, at()) < 2);

it('detect lists what is parked and what drives on a synthetic card, and neither a glint nor a stuck pixel', async () => {
  const mover = {
    at: (index) => index <= 3 && [-18 + 4 * index, -22 + 9 * index],
    radiusM: 1.2,
    reflectance: [0.5, 0.5, 0.04],
  };
  const glint = { at: (index) => index === 6 && [4, 6], radiusM: 0.5, reflectance: [2, 2, 2] };
  const stuck = { pixel: [250, 60], radiusM: 0.2, reflectance: [Number.NaN, 2, Number.NaN] };
  const { plan, folder } = await busyCard([RED_CAR, BLUE_TARP, mover, glint, stuck]);
  const { scenes, objects, shortList, groundSearched } = await bandsightJson(['detect', folder]);
  const short = objects.slice(0, shortList);
  const holding = (list, isIt) => list.filter(({ views }) => views.some(isIt));
  const showing =
    ({ at }) =>
    ({ scene, x, y }) => {
      const [longitude, latitude] = truthOf(plan, scene).toLonLat([x, y]);
      const place = at(Number(scene.slice(-4)));
      return place && metresOff({ longitude, latitude }, place) < 1.5;
    };

  for (const thing of [RED_CAR, BLUE_TARP]) {
    const [object, ...again] = holding(short, showing(thing));
    expect([object.moved, again]).toEqual([false, []]);
    expect(object.views.length).toBeGreaterThanOrEqual(5);
    expect(metresOff(object, thing.at())).toBeLessThan(object.errorM);
  }
  const [driving, ...again] = holding(short, showing(mover));
  expect([driving.moved, driving.views.length, again]).toEqual([true, 3, []]);
  for (const isIt of [showing(glint), ({ x, y }) => Math.hypot(x - 247, y - 62) < 5]) {
    expect(holding(objects, isIt)).not.toEqual([]);
    expect(holding(short, isIt)).toEqual([]);
  }
  expect(objects.flatMap(({ views }) => views)).toHaveLength(
    scenes.flatMap(({ candidates }) => candidates).length,
  );
  expect(objects[0].falseAlarmsPerHectare).toBeLessThan(objects.at(-1).falseAlarmsPerHectare);
  // Eight pictures of 40 x 30 m would be 0.96 ha.
  expect(groundSearched.hectares).toBeCloseTo(0.35, 1);
});

it('detect says that an empty field holds nothing, and prints what another holds', async () => {
  const [empty, busy] = [false, true].map((isExposed) =>
    writeField(`${scratchFolder()}/field.img`, { isExposed }),
  );
  const { objects, shortList } = await bandsightJson(['detect', await empty]);
  expect([shortList, objects[0].longitude, objects[0].views.length]).toEqual([0, null, 1]);
  expect((await bandsight(['detect', await empty])).stdout).toMatch(
    /^Nothing stands out in [\d.]+ megapixels/,
  );
  expect((await bandsight(['detect', await busy, '--size', '10px'])).stdout).toMatch(
    /^# +best view +band +x +y +score\n1 +field .*\n2 +field .*\n\nThe short list holds 2 objects/,
  );
});

it('one verdict covers every view, outlasts a search, grades as one thing and carries to the next flight', async () => {
  const { api, done } = await startEngine();
  async function fly(things, day) {
    const { folder } = await busyCard(things, ({ capturedAt }) => ({
      capturedAt: capturedAt.replace('-18', day),
    }));
    await done('scenes/import', { path: folder });
    const { id } = (await api('flights')).at(-1);
    const sceneIds = (await api('scenes')).flatMap((scene) => (scene.flightId === id ? scene.id : []));
    const search = () => done('detection/run', { sceneIds, settings: DEFAULT_DETECTOR });
    await search();
    return { sceneIds, search, list: () => api(`detection/flights/${id}/objects`) };
  }
  const say = ({ views }, said) =>
    api('detection/objects', { viewIds: views.map(({ id }) => id), ...said }, 'PUT');
  const third = { ...BLUE_TARP, at: () => [-4, -4] };
  const monday = await fly([RED_CAR, BLUE_TARP, third], '-18');
  const found = await monday.list();
  expect(found.search).toMatchObject({ settings: DEFAULT_DETECTOR, searched: 8, unsearched: 0 });
  const [car, tarp, other] = [RED_CAR, BLUE_TARP, third].map((thing) => objectAt(found.objects, thing));

  await say(car, { verdict: 'confirmed', className: 'car', note: 'By the track' });
  await api('history/undo', {});
  expect(await monday.list()).toEqual(found);
  await api('history/redo', {});
  await say(car, { verdict: 'confirmed' });
  for (const object of [tarp, other]) await say(object, { verdict: 'rejected' });
  await monday.search();
  const { objects } = await monday.list();
  expect(objects.map(({ number }) => number)).toEqual(found.objects.map(({ number }) => number));
  expect(objectAt(objects, RED_CAR)).toMatchObject({
    ...{ id: car.id, number: car.number, className: 'car', note: 'By the track' },
    views: car.views.map(({ id }) => ({ id, verdict: 'confirmed' })),
  });
  const { assets } = await api('grades/assets', { sceneIds: monday.sceneIds });
  expect(assets.map(({ views }) => views.length)).toEqual([car.views.length]);

  // A target that is drawn over a candidate takes its place, and is no second object.
  const open = objects.find(({ verdict, views }) => verdict === 'open' && views.length > 1);
  const [{ sceneId, x, y }] = open.views;
  await api(`targets/${sceneId}`, {
    remove: [],
    save: [{ className: 'net', note: '', outline: rectangle(x - 3, y - 3, 6, 6) }],
  });
  const drawn = (await monday.list()).objects;
  expect([drawn.length, drawn.find(({ number }) => number === open.number).className]).toEqual([
    objects.length,
    'net',
  ]);

  const parked = { ...RED_CAR, at: third.at };
  const tuesday = (await (await fly([RED_CAR, BLUE_TARP, parked], '-19')).list()).objects;
  expect(
    [RED_CAR, BLUE_TARP, parked]
      .map((thing) => objectAt(tuesday, thing))
      .map((object) => [object.earlier.verdict, awaitsVerdict(object)]),
  ).toEqual([
    ['confirmed', true],
    ['rejected', false],
    ['rejected', true],
  ]);
  expect((await monday.list()).objects.filter(({ earlier }) => earlier)).toEqual([]);
});

it('gives the colour picture of a thermal view’s shot, and not the zoom lens’s', async () => {
  const folder = scratchFolder();
  const isWarm = (at) => Math.hypot((at % 160) - 100, Math.floor(at / 160) - 40) < 5;
  const counts = Uint16Array.from(
    { length: 160 * 128 },
    (_, at) => (isWarm(at) ? 19_000 : 18_000) + ((at * at) % 31),
  );
  writeFileSync(`${folder}/DJI_0001_T.JPG`, await djiJpeg(counts, 160));
  for (const lens of ['Z', 'W'])
    await sharp({ create: { width: 400, height: 300, channels: 3, background: '#307030' } }).toFile(
      `${folder}/DJI_0001_${lens}.JPG`,
    );
  const { api, done } = await startEngine();
  await done('scenes/import', { path: folder });
  await done('detection/run', { sceneIds: [1], settings: DEFAULT_DETECTOR });
  const [{ id }] = (await api('detection/flights/1/objects')).objects[0].views;
  expect((await api(`detection/views/${id}/chips`)).pictures).toMatchObject([{ label: 'LWIR' }]);
  expect(await api(`detection/views/${id}/colour`)).toMatchObject({
    name: 'DJI_0001_W.JPG',
    whole: { window: { width: 400, height: 300 }, pictures: [{ label: 'True colour' }] },
    near: null,
  });
});
