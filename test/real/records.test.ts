import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { DEFAULT_DESIGN } from '#main/shared/sensor/sensor';
import { bandsightJson } from '../support/cli';
import { startEngine } from '../support/engine';
import { writeLabels } from '../support/fields';
import { rectangle } from '../support/rasters';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

const sameFiles = (a, b) => readFileSync(a).equals(readFileSync(b));

describe.skipIf(NO_SHARED)(onRealData('the app and the commands agree'), () => {
  test.each([
    ['a raw card', 'micasense-raw', 'IMG_0001'],
    ['MUCAD', 'mucad', 'grey_green_netir_0'],
  ])('on %s', { timeout: 400_000 }, async (_, data, name) => {
    const { api, done } = await startEngine();
    const folder = scratchFolder();
    const file = (called) => join(folder, called);
    const imagery = sharedData(data);
    const run = (command, ...options) =>
      bandsightJson([...command.split(' '), imagery, '--scene', name, ...options]);
    await done('scenes/import', { path: imagery });
    const { id } = (await api('scenes')).find((scene) => scene.name === name);
    const sceneIds = [id];

    await done('detection/run', { sceneIds, settings: DEFAULT_DETECTOR });
    const candidates = await api(`detection/scenes/${id}/candidates`);
    const detected = (await run('detect')).scenes[0].candidates;
    // Where several lie on one marked target, the app lists the strongest.
    const figures = ({ x, y, score, band, pixels }) => [x, y, score, band, pixels].join();
    expect(candidates.length).toBeGreaterThan(10);
    expect(detected.map(figures)).toEqual(expect.arrayContaining(candidates.map(figures)));

    for (const { id: viewId } of candidates.filter(({ verdict }) => verdict === 'open').slice(0, 6))
      await api('detection/objects', { viewIds: [viewId], verdict: 'confirmed', className: 'found' }, 'PUT');
    writeFileSync(file('targets.geojson'), await api(`targets/${id}/export`, { format: 'geojson' }));
    const marked = ['--targets', file('targets.geojson')];
    const visibility = await api(`visibility/scenes/${id}`);
    const [measured] = (await run('tvi', ...marked)).scenes;
    expect(measured.targets.map(({ tvi }) => tvi)).toEqual(visibility.targets.map(({ tvi }) => tvi));

    const grades = (await api(`grades/scenes/${id}`)).targets.map(({ graded }) => [
      graded.grade,
      graded.score,
    ]);
    expect(grades.length).toBeGreaterThanOrEqual(6);
    expect(
      (await run('grade', ...marked)).scenes[0].targets.map(({ grade, score }) => [grade, score]),
    ).toEqual(grades);
    const { assets } = await api('grades/assets', { sceneIds });
    const reported = await run('report', ...marked, '--out', file('report.html'));
    expect(reported.grades.map(({ name, grade }) => [name, grade])).toEqual(
      assets.map(({ name, now }) => [name, now?.grade ?? null]),
    );

    await done('sensor/collect', { name, sceneIds, withRings: true });
    await done('sensor/libraries/1/designs', { ...DEFAULT_DESIGN, channels: 2 });
    const [design] = await api('sensor/libraries/1/designs');
    const selected = await run('sensor select', ...marked, '--channels', '2');
    expect(design).toMatchObject({ channels: selected.channels, judgement: selected.judgement });

    await done('indices', { sceneIds, group: 'any' });
    const [{ linear, ratio }] = await api('indices');
    expect(await run('index optimise', ...marked)).toMatchObject({ expression: linear.expression, ratio });

    const formula = { name: 'difference', expression: 'nir - red' };
    await api('formulas', { to: [formula] }, 'PUT');
    await done(`scene-tools/${id}/formula`, { name: formula.name, path: file('app.tif') });
    await run('calc', '--expr', formula.expression, '--name', formula.name, '--out', file('command.tif'));
    const [ours, theirs] = await Promise.all(
      ['app.tif', 'command.tif'].map((one) => bandsightJson(['info', file(one)])),
    );
    expect(ours.scenes[0].bands).toEqual(theirs.scenes[0].bands);

    await done(`scene-tools/${id}/cut`, { side: 256, path: file('app') });
    await run('cut', ...marked, '--size', '256', '--out', file('command'));
    const pictures = readdirSync(file('app'), { recursive: true }).filter((one) =>
      /(nir|red)\.png$/.test(one),
    );
    expect(pictures.length).toBeGreaterThan(0);
    for (const picture of pictures)
      expect(sameFiles(join(file('app'), picture), join(file('command'), picture)), picture).toBe(true);

    const { isCorrected, ...alignment } = await api(`scene-tools/${id}/alignment`);
    expect([isCorrected, await run('align', '--out', file('aligned.tif'))]).toMatchObject([
      data === 'micasense-raw',
      alignment,
    ]);

    const regions = [60, 200, 340].flatMap((y) => [
      { className: 'west', outline: rectangle(60, y, 40, 40) },
      { className: 'east', outline: rectangle(400, y, 40, 40) },
    ]);
    await api(`regions/${id}`, { remove: [], save: regions });
    await done(`classification/scenes/${id}/run`, {
      ...DEFAULT_RECIPE,
      settings: { ...DEFAULT_RECIPE.settings, method: 'ml' },
    });
    const { map } = await api(`classification/scenes/${id}/map`);
    writeLabels(file('regions.geojson'), regions);
    const classified = await run(
      'classify',
      '--method',
      'ml',
      '--training',
      file('regions.geojson'),
      '--out',
      file('map.tif'),
    );
    expect([classified.classes, classified.accuracy]).toEqual([map.areas.slice(0, -1), map.accuracy]);

    const [target] = (await api(`scenes/${id}`)).targets;
    const ground = { className: 'ground', outline: regions[0].outline };
    await api(`targets/${id}`, {
      remove: (await api(`scenes/${id}`)).targets.slice(1).map((one) => one.id),
      save: [],
    });
    await api(
      `comparison/scenes/${id}/backgrounds`,
      {
        to: [
          { name: 'ground', outline: ground.outline },
          { name: 'other', outline: regions[1].outline },
        ],
      },
      'PUT',
    );
    writeLabels(file('pair.geojson'), [target, ground, { ...regions[1], className: 'other' }]);
    const measures = ({ byTarget }) =>
      byTarget[0].rows.map(({ background, measure }) => [background, measure]);
    expect(
      measures(await run('compare', '--targets', file('pair.geojson'), '--backgrounds', 'ground,other')),
    ).toEqual(measures(await api(`comparison/scenes/${id}`, { targetIds: [target.id] })));

    const model = 'test/fixtures/format-1/predictor.bsmodel';
    await api('prediction/import', { path: model });
    const recommended = await api(`prediction/models/1/recommendation?scene=${id}&group=any`);
    expect((await run('recommend', '--model', model, '--group', 'any')).scenes[0]).toEqual({
      name,
      ...recommended,
    });
  });

  test('on the spectra of marked imagery, and on a model trained on it', { timeout: 400_000 }, async () => {
    const { api, done } = await startEngine();
    const imagery = sharedData('mucad');
    await done('scenes/import', { path: imagery });
    const sceneIds = (await api('scenes')).map(({ id }) => id);
    await done('sensor/collect', { name: 'MUCAD', sceneIds, withRings: true });
    const { classes } = await bandsightJson(['sensor', 'library', imagery, '--imagery']);
    expect(classes).toEqual((await api('sensor/libraries/1?field=')).classes);

    await done('prediction/train', { name: 'MUCAD', sceneIds, settings: { grids: 'paper' } });
    const out = join(scratchFolder(), 'model.bsmodel');
    await bandsightJson(['train', imagery, '--grid', 'paper', '--out', out]);
    await api('prediction/import', { path: out });
    const [theirs, ours] = (await api('prediction/models')).map(({ groups }) =>
      groups.toSorted((a, b) => a.group.localeCompare(b.group)),
    );
    expect(theirs).toEqual(ours);
  });

  test('on a model trained on a raw card', { timeout: 400_000 }, async () => {
    const { api, done } = await startEngine();
    const card = scratchFolder();
    cpSync(sharedData('micasense-raw'), card, {
      recursive: true,
      filter: (path) => !path.includes('IMG_0000'),
    });
    const targets = [200, 500, 800].flatMap((x) =>
      [200, 450, 700].map((y) => ({ className: 'found', outline: rectangle(x, y, 30, 30) })),
    );
    const labels = join(scratchFolder(), 'targets.geojson');
    writeLabels(labels, targets);
    await done('scenes/import', { path: card });
    const [{ id }] = await api('scenes');
    await api(`targets/${id}`, { remove: [], save: targets.map((target) => ({ ...target, note: '' })) });
    await done('prediction/train', {
      name: 'Card',
      sceneIds: [id],
      settings: { grids: 'paper', contextBand: 'green', split: 'random' },
    });
    const out = join(scratchFolder(), 'model.bsmodel');
    await bandsightJson([
      'train',
      card,
      '--targets',
      labels,
      '--grid',
      'paper',
      '--split',
      'random',
      '--context-band',
      'green',
      '--out',
      out,
    ]);
    await api('prediction/import', { path: out });
    const [theirs, ours] = (await api('prediction/models')).map(({ groups }) => groups);
    expect(theirs).toEqual(ours);
  });

  test('--as-stored leaves a raw capture’s bands out of register', async () => {
    const validPixels = async (...options) => {
      const out = join(scratchFolder(), 'out.tif');
      await bandsightJson([
        'calc',
        sharedData('micasense-raw'),
        '--scene',
        'IMG_0001',
        '--expr',
        'nir',
        '--out',
        out,
        ...options,
      ]);
      return (await bandsightJson(['info', out])).scenes[0].bands[0].validPixels;
    };
    expect(await validPixels('--as-stored')).toBe(1280 * 960);
    expect(await validPixels()).toBeLessThan(1280 * 960);
  });
});

describe.skipIf(NO_SHARED)(
  onRealData('a report on two flights, whose targets are exposed only in the later'),
  () => {
    const report = (folder) =>
      bandsightJson([
        'report',
        sharedData(`../cases/grades/${folder}`),
        '--out',
        join(scratchFolder(), 'report.html'),
      ]);

    test('orders them by the dates in their folders’ names', async () => {
      const { grades, html } = await report('dmy');
      expect(grades.length).toBeGreaterThan(0);
      for (const { grade, was, flight } of grades)
        expect([flight, grade > was]).toEqual([expect.stringContaining('03.06.2026'), true]);
      expect(readFileSync(html, 'utf8')).toContain('was A');
    });

    test('claims no order where none is known, and lets the worst decide', async () => {
      const { grades, html, warnings } = await report('ba');
      expect(grades.length).toBeGreaterThan(0);
      for (const asset of grades)
        expect(asset).toMatchObject({ flight: 'ba/after', was: null, isOrderUnknown: true });
      expect(warnings.join()).toContain('is not known');
      expect(readFileSync(html, 'utf8')).not.toMatch(/was [A-F]\b/);
    });
  },
);
