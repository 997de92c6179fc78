import { existsSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { matchPictures } from '#main/analysis/matching/match-pictures';
import { georeference } from '#main/raster/georeference';
import { inlineRunner } from '#main/runtime/task';
import { groundOfCard } from '#main/sample/card-ground';
import { CARD_ORIGIN } from '#main/sample/card-plan';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import { applyHomography } from '#main/shared/imagery/alignment';
import { median } from '#main/shared/median';
import { boundsOf, centreOf } from '#main/shared/outline';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import { quantile } from '#main/shared/quantile';
import { wholeWindow } from '#main/shared/window';
import { readScene } from '#main/store/scenes';
import { bandsight, bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { rectangle } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';
import { syntheticCard } from '../../../support/surveyed-cards';

const apart = (a, b) => Math.hypot(...metresFrom(a, b));

test('the mosaic of a synthetic card is its ground, in reflectance, though a cloud darkened one capture', async () => {
  const { plan, folder, rewrite } = await syntheticCard({ bands: 2, hasPanel: true });
  rewrite(6, ({ exposureSeconds }) => ({ exposureSeconds: 1.4 * exposureSeconds }));
  const out = join(scratchFolder(), 'mosaic.tif');
  const written = await bandsightJson(['mosaic', folder, '--out', out, '--gsd', '0.125', '--threads', '1']);
  expect(written).toMatchObject({ gsd: 0.125, scenesUsed: 12 });
  expect(existsSync(`${out}.parts`)).toBe(false);
  const mosaic = await openSource(describeFile(out));
  const { width, height, bands, epsg } = mosaic.info;
  expect({ width, height, epsg, units: bands.map(({ name }) => name) }).toEqual({
    width: written.width,
    height: written.height,
    epsg: 32632,
    units: ['green', 'red'],
  });

  expect(georeference(mosaic.info).errorM).toBeGreaterThan(2);
  const planes = await mosaic.read(wholeWindow(mosaic.info), 0, [0, 1]);
  const side = { width: 400, height: 360 };
  const truths = [1, 2].map((band) => groundOfCard(plan, band, { x: -200, y: -180, ...side }));
  const { transform, matches, errorPx } = matchPictures(
    { ...side, plane: truths[0] },
    { width, height, plane: planes[0] },
  );
  // One transform fits all over it, so no seam is broken.
  expect(matches.length).toBeGreaterThan(200);
  expect(errorPx).toBeLessThan(0.5);
  expect(
    apart(georeference(mosaic.info).toLonLat(applyHomography(transform, [200, 180])), CARD_ORIGIN),
  ).toBeLessThan(1.5);
  for (const [band, truth] of truths.entries()) {
    const ratios = Array.from({ length: 100 }, (_, square) =>
      median(
        Array.from({ length: 900 }, (_, at) => {
          const x = 40 * (square % 10) + (at % 30);
          const y = 36 * Math.floor(square / 10) + Math.floor(at / 30);
          const [u, v] = applyHomography(transform, [x + 0.5, y + 0.5]).map(Math.floor);
          return planes[band][v * width + u] / truth[y * side.width + x];
        }),
      ),
    );
    expect(median(ratios)).toBeCloseTo(1, 1);
    expect(quantile(ratios, 1) / quantile(ratios, 0)).toBeLessThan(1.08);
  }
});

test('a card with no positions has no mosaic, and the cause is named', async () => {
  const { folder, rewrite } = await syntheticCard({ lines: 1, perLine: 1 });
  rewrite(1, () => ({ position: null }));
  const out = join(scratchFolder(), 'mosaic.tif');
  const { status, stderr } = await bandsight(['mosaic', folder, '--out', out]);
  expect([status, existsSync(out), existsSync(`${out}.parts`)]).toEqual([2, false, false]);
  expect(stderr).toMatch(/IMG_0001.*no GPS position/);
});

test('two flights on one card are named, and the mosaic is of the longer', async () => {
  const { folder, rewrite } = await syntheticCard({ lines: 1, perLine: 5 });
  for (const index of [4, 5])
    rewrite(index, ({ capturedAt }) => ({ capturedAt: capturedAt.replace('T10', 'T14') }));
  const { scenesUsed, warnings } = await bandsightJson([
    'mosaic',
    folder,
    '--out',
    join(scratchFolder(), 'm.tif'),
    '--threads',
    '1',
  ]);
  expect(scenesUsed).toBe(3);
  expect(warnings.join()).toContain('holds 2 flights');
});

async function imported(changes?) {
  const card = await syntheticCard(changes);
  const started = await startEngine();
  await started.done('scenes/import', { path: card.folder });
  const [{ id }] = await started.api('flights');
  const middleOf = (sceneId) => {
    const { info } = readScene(started.engine.project, sceneId);
    return georeference(info).toLonLat([info.width / 2, info.height / 2]);
  };
  return { ...card, ...started, middleOf, flight: `flights/${id}`, scenes: await started.api('scenes') };
}

test('a flight is moved by two spots, stays moved when it is placed again, and keeps its results', async () => {
  const { api, done, flight, scenes, middleOf } = await imported({ lines: 2, perLine: 3 });
  const [first, last] = [scenes[0].id, scenes[3].id];
  await done('detection/run', { sceneIds: [first], settings: DEFAULT_DETECTOR });
  const candidates = await api(`detection/scenes/${first}/candidates`);
  expect(candidates.length).toBeGreaterThan(0);
  const before = [first, last].map(middleOf);
  const move = [
    { from: before[0], to: lonLatAt(before[0], [3, -2]) },
    { from: before[1], to: lonLatAt(before[1], [3.4, -2.4]) },
  ];
  await expect(
    api(`${flight}/move`, { move: [move[0], { ...move[1], to: lonLatAt(before[1], [90, 0]) }] }),
  ).rejects.toThrow('times its size');
  await api(`${flight}/move`, { move });
  await done(`${flight}/place`);
  for (const [at, id] of [first, last].entries()) expect(apart(middleOf(id), move[at].to)).toBeLessThan(0.02);
  expect((await api('scenes')).map(({ revision }) => revision)).toEqual(
    scenes.map(({ revision }) => revision),
  );
  expect(await api(`detection/scenes/${first}/candidates`)).toEqual(candidates);
  await api('history/undo', {});
  expect([first, last].map(middleOf)).toEqual(before);
});

test('the spots of a move stay where they were put, though the height is given afterwards', async () => {
  const { api, done, engine, flight, scenes } = await imported({ lines: 1, perLine: 1, tags: 'gps alone' });
  const spots = () =>
    [
      [20, 20],
      [300, 200],
    ].map((pixel) => georeference(readScene(engine.project, scenes[0].id).info).toLonLat(pixel));
  const move = spots().map((from, at) => ({ from, to: lonLatAt(from, [5 * at, 4]) }));
  await api(`${flight}/move`, { move });
  await api(flight, { heightM: 40 }, 'PUT');
  await done(`${flight}/place`);
  for (const [at, spot] of spots().entries()) expect(apart(spot, move[at].to)).toBeLessThan(0.05);
});

test('a part that is split off a moved flight stays moved when it is placed again', async () => {
  const { api, done, flight, scenes, middleOf } = await imported({ lines: 1, perLine: 5 });
  const ends = [scenes[0].id, scenes[4].id].map(middleOf);
  await api(`${flight}/move`, { move: ends.map((from) => ({ from, to: lonLatAt(from, [20, 0]) })) });
  const moved = middleOf(scenes[2].id);
  const { id } = await api(`${flight}/split`, { sceneIds: scenes.slice(1, 4).map((scene) => scene.id) });
  await done(`flights/${id}/place`);
  expect(apart(middleOf(scenes[2].id), moved)).toBeLessThan(3);
});

test('an import that is cancelled while it matches leaves a flight that can be placed', async () => {
  const { folder } = await syntheticCard({ lines: 1, perLine: 4 });
  const { api, done, engine, job } = await startEngine({
    ...inlineRunner,
    run(task, args, options) {
      const { id, kind } = engine.jobs.list()[0] ?? {};
      if (task.name === 'placement/ties' && kind === 'import') engine.jobs.cancel(id);
      return inlineRunner.run(task, args, options);
    },
  });
  expect((await job('scenes/import', { path: folder })).state).toBe('cancelled');
  const flight = `flights/${(await api('flights'))[0].id}`;
  expect(await api(`${flight}/map`)).toMatchObject({ isUnplaced: true, isDraft: false });
  expect((await done(`${flight}/place`)).message).toBe('Placed 4 of 4 captures by matching.');
});

test('the map names the captures that could not be imported, until they are', async () => {
  const { folder, rewrite } = await syntheticCard({ lines: 1, perLine: 4, bands: 2 });
  rmSync(join(folder, 'IMG_0001_2.tif'));
  truncateSync(join(folder, 'IMG_0004_2.tif'), 50_000);
  const { api, done } = await startEngine();
  async function leftOut() {
    await done('scenes/import', { path: folder });
    const map = await api(`flights/${(await api('flights'))[0].id}/map`);
    return map.leftOut.map(({ name, cause }) => `${name}: ${cause}`);
  }
  const missing = expect.stringMatching(/^IMG_0001.*missing/);
  expect(await leftOut()).toEqual([missing, expect.stringMatching(/^IMG_0004.*(truncated|damaged)/)]);
  rewrite(4, () => ({}));
  expect(await leftOut()).toEqual([missing]);
});

test('a target that is marked on the mosaic is kept and measured in the capture that sees it best', async () => {
  const { api, done, engine, flight, middleOf, scenes } = await imported({ lines: 2, perLine: 3, bands: 2 });
  const { chart, mosaic } = await api(`${flight}/map`);
  const spot = georeferenceOfGrid(chart.positions).toLonLat(chart.captures[1].nadir);
  const views = await api(`${flight}/views`, { lonLat: spot });
  expect(views.length).toBeGreaterThanOrEqual(3);
  expect(views[0]).toMatchObject({ sceneId: scenes[1].id, slant: expect.closeTo(0, 1) });

  // As a double click asks.
  await Promise.all([done(`${flight}/mosaic/scene`), done(`${flight}/mosaic/scene`)]);
  expect(await api('scenes')).toHaveLength(scenes.length + 1);
  const { sceneId } = await api(`${flight}/mosaic/scene`);
  const [x, y] = chart.captures[1].nadir.map(Math.round);
  const { layer } = await api(`scenes/${sceneId}`);
  const pixelOf = ({ id }) => api(`layers/${id}/pixel?x=${x}&y=${y}`);
  expect((await pixelOf(layer)).slice(0, 2)).toEqual(await pixelOf(mosaic));

  const marking = (outline) => ({ remove: [], save: [{ className: 'net', note: '', outline }] });
  await api(`targets/${sceneId}`, marking(rectangle(x - 6, y - 6, 12, 12)));
  expect((await api(`scenes/${sceneId}`)).targets).toEqual([]);
  const [target] = (await api(`visibility/scenes/${scenes[1].id}`)).targets;
  expect(target.tvi.green).toBeGreaterThanOrEqual(0);
  const [{ outline }] = (await api(`scenes/${scenes[1].id}`)).targets;
  expect(
    apart(georeference(readScene(engine.project, scenes[1].id).info).toLonLat(centreOf(outline)), spot),
  ).toBeLessThan(0.2);
  const [mark] = (await api(`scenes/${sceneId}/place`)).marks;
  expect(Math.abs(boundsOf(mark.outline).x - (x - 6))).toBeLessThanOrEqual(1);
  await expect(
    api(`targets/${sceneId}`, marking(rectangle(5, 5, chart.width - 10, chart.height - 10))),
  ).rejects.toThrow('none shows the whole');

  await done('detection/run', { sceneIds: [scenes[0].id, sceneId], settings: DEFAULT_DETECTOR });
  expect(await api(`detection/scenes/${sceneId}/candidates`)).toEqual([]);
  expect(await api(`detection/scenes/${scenes[0].id}/candidates`)).not.toEqual([]);

  const ends = [scenes[0].id, scenes[3].id].map(middleOf);
  await api(`${flight}/move`, { move: ends.map((from) => ({ from, to: lonLatAt(from, [2, 0]) })) });
  await expect(api(`targets/${sceneId}`, marking(rectangle(x, y, 8, 8)))).rejects.toThrow(
    'flight has changed',
  );
  expect((await api(`scenes/${sceneId}`)).name).toMatch(/mosaic \(outdated\)$/);
  await api('history/undo', {});
  expect((await api(`scenes/${sceneId}`)).name).toMatch(/mosaic$/);
});

test('ground that lost captures leave unseen is shown as a gap', async () => {
  const { folder } = await syntheticCard({ lines: 1, perLine: 10 });
  for (const index of [4, 5, 6, 7]) rmSync(join(folder, `IMG_000${index}_1.tif`));
  const { api, done } = await startEngine();
  await done('scenes/import', { path: folder });
  const { chart } = await api(`flights/${(await api('flights'))[0].id}/map`);
  expect(chart.gaps).toHaveLength(1);
  // Five steps of 9 m, less the 30 m that a capture sees along the line.
  expect(boundsOf(chart.gaps).height * chart.gsd).toBeCloseTo(15, -1);
});
