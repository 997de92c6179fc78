import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ALBEDO, field, panelScene, writeBandFile, writeCapture } from '../../../support/cards';
import { bandsight, bandsightJson } from '../../../support/cli';
import { startEngine } from '../../../support/engine';
import { meanError, prepared } from '../../../support/prepared';
import { scratchFolder } from '../../../support/scratch';
import { flirJpeg } from '../../../support/thermal';

const SERIAL = 'RP04-1234567-OB';
const BANDS = ['blue', 'green', 'red', 'nir'];
const ALBEDOS = Object.fromEntries(BANDS.map((band) => [band, ALBEDO]));
const panel = await panelScene(SERIAL);

function expectReflectance(scene) {
  expect(scene.preparation.calibration.quantity).toBe('reflectance');
  for (const band of BANDS) expect(meanError(scene, band, field)).toBeLessThan(0.002);
}

test('the light is followed from one panel to the next', async () => {
  const card = scratchFolder();
  writeCapture(card, 0, panel, { irradiance: 1 });
  writeCapture(card, 1, field, { minute: 5, irradiance: 0.9 });
  writeCapture(card, 2, panel, { minute: 20, irradiance: 0.6 });
  const { scenes, warnings } = await prepared(card, { albedos: ALBEDO });
  expect([scenes.map(({ preparation }) => preparation.panel?.serial), warnings]).toEqual([
    [SERIAL, undefined, SERIAL],
    [],
  ]);
  expectReflectance(scenes[1]);
});

test('a light sensor follows a cloud, and the panel corrects its level', async () => {
  const card = scratchFolder();
  writeCapture(card, 0, panel, { irradiance: 1, sensed: 1.3, xmp: { Albedo: ALBEDO } });
  writeCapture(card, 1, field, { irradiance: 0.4, sensed: 1.3 * 0.4 });
  expectReflectance((await prepared(card)).scenes[1]);
  for (const [light, factor] of Object.entries({ sensor: 1 / 1.3, panel: 0.4, none: 0.4 / Math.PI })) {
    const [, scene] = (await prepared(card, { light })).scenes;
    expect(scene.at('green', 150, 20) / field(150, 20)).toBeCloseTo(factor, 3);
    expect(scene.info.bands[0].unit).toBe(light === 'none' ? 'radiance' : 'reflectance');
  }
});

test('each flight of a card has its own panel, and one that is hours from any has none', async () => {
  const card = scratchFolder();
  for (const [number, minute, irradiance] of [
    [0, 0, 1],
    [2, 45, 0.5],
  ]) {
    writeCapture(card, number, panel, { minute, irradiance });
    writeCapture(card, number + 1, field, { minute: minute + 10, irradiance });
  }
  writeCapture(card, 4, field, { minute: 240 });
  const { scenes, warnings } = await prepared(card, { albedos: ALBEDO });
  for (const at of [1, 3]) expectReflectance(scenes[at]);
  expect(scenes[4].preparation.calibration.quantity).toBe('radiance');
  expect(warnings).toEqual([expect.stringContaining('14:00: no sound shot of a panel')]);
});

test('a bare square is a panel on the ground or where the camera says so, and a roof from the air', async () => {
  const card = scratchFolder();
  const bare = await panelScene();
  writeCapture(card, 0, bare, { altitude: 100 });
  writeCapture(card, 1, field);
  writeCapture(card, 2, bare);
  writeCapture(card, 3, bare, {
    xmp: { CalibrationPicture: 2, ReflectArea: [120, 52, 160, 52, 160, 92, 120, 92] },
  });
  const { scenes } = await prepared(card, { albedos: ALBEDO });
  expect(scenes.map(({ preparation }) => Boolean(preparation.panel?.radiances))).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expectReflectance(scenes[1]);
});

test('a saturated panel, a shaded one and a truncated file are named, and the rest of the card works', async () => {
  const card = scratchFolder();
  writeCapture(card, 0, panel, { irradiance: 2 });
  writeCapture(card, 1, (x, y) => panel(x, y) * (x > 125 && y > 60 ? 0.3 : 1));
  writeCapture(card, 2, panel);
  truncateSync(writeCapture(card, 3, field)[2], 30_000);
  writeCapture(card, 4, (x, y) => (x < 10 && y < 10 ? 5 : field(x, y)));
  const out = scratchFolder();
  const { scenes, warnings } = await bandsightJson([
    'calibrate',
    card,
    '--out',
    out,
    '--albedo',
    'Blue=0.5,green=.5,R=0.5,NIR=0.5',
  ]);
  expect(scenes.map(({ name, isPanel, quantity }) => [name, isPanel, quantity])).toEqual(
    [0, 1, 2, 4].map((number) => [`IMG_000${number}`, number < 4, 'reflectance']),
  );
  expect(warnings).toEqual([
    expect.stringMatching(/^IMG_0000: the panel is saturated in/),
    expect.stringMatching(/^IMG_0001: the panel is (shaded|unevenly)/),
    expect.stringMatching(/IMG_0003_3.tif: the file is truncated/),
  ]);
  const [written] = (await prepared(join(out, 'IMG_0004.tif'))).scenes;
  expect(meanError(written, 'nir', field)).toBeLessThan(0.002);
  expect([written.info.bands[0].unit, written.at('green', 5, 5)]).toEqual(['reflectance', Number.NaN]);
});

test('commands take the panel from the rest of the card, leave it out of a search, and refuse bad albedos', async () => {
  const card = scratchFolder();
  writeCapture(card, 0, panel, { irradiance: 0.7 });
  writeCapture(card, 1, field, { irradiance: 0.7 });
  const out = join(scratchFolder(), 'red.tif');
  const calc = ['calc', card, '--scene', 'IMG_0001', '--expr', 'red', '--out', out];
  await bandsightJson([...calc, '--albedo', '0.5']);
  expect(meanError((await prepared(out)).scenes[0], 'result', field)).toBeLessThan(0.002);
  await bandsightJson([...calc, '--as-stored']);
  expect((await prepared(out)).scenes[0].at('result', 0, 0)).toBeGreaterThan(4800);
  expect((await bandsightJson(['detect', card])).scenes.map(({ name }) => name)).toEqual(['IMG_0001']);
  for (const [albedo, message] of Object.entries({
    'blue=67': 'got 67',
    'blue=0.5': 'No albedo was given for green, red, nir',
  }))
    expect(await bandsight([...calc, '--albedo', albedo])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
});

test('the app asks for albedos once, remembers them, and can undo a choice of light', async () => {
  const { engine, api, done } = await startEngine();
  const [panels, flown, later] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeCapture(flown, 1, field, { irradiance: 0.7 });
  writeCapture(panels, 0, panel, { irradiance: 0.7 });
  const listed = async () => (await api('scenes')).sort((a, b) => a.id - b.id);
  const green = async (id) =>
    (await api(`layers/${(await api(`scenes/${id}`)).layer.id}/pixel?x=90&y=70`))[1];
  await done('scenes/import', { path: flown });
  expect(await listed()).toMatchObject([{ quantity: 'radiance', isPanel: false }]);
  await done('scenes/import', { path: panels });
  expect(await listed()).toMatchObject([{ quantity: 'relative' }, { isPanel: true, needsAlbedos: true }]);

  await expect(api('scene-tools/2/albedos', { albedos: { blue: 0.5 } }, 'PUT')).rejects.toThrow('No albedo');
  await api('scene-tools/2/albedos', { albedos: ALBEDOS }, 'PUT');
  expect(await green(1)).toBeCloseTo(field(90, 70), 3);
  await api('scene-tools/1/light', { light: 'none' }, 'PUT');
  await engine.jobs.settled();
  expect(await green(1)).toBeCloseTo((0.7 * field(90, 70)) / Math.PI, 3);
  await api('history/undo', {});
  expect(await listed()).toMatchObject([{ quantity: 'reflectance' }, { needsAlbedos: false }]);

  writeCapture(later, 5, panel, { minute: 300, irradiance: 0.4 });
  writeCapture(later, 6, field, { minute: 301, irradiance: 0.4 });
  // Its two captures have one altitude, which is all that there is to say of them.
  expect((await done('scenes/import', { path: later })).warnings).toEqual([
    expect.stringContaining('taken on the ground'),
  ]);
  expect(await green((await listed()).find(({ name }) => name === 'IMG_0006').id)).toBeCloseTo(
    field(90, 70),
    3,
  );
});

test.each([
  [
    'DJI',
    {
      SensorGain: 2,
      ExposureTime: 500,
      SensorGainAdjustment: 1.05,
      Irradiance: 7000,
      BlackLevel: 3200,
      CalibratedOpticalCenterX: 96,
      CalibratedOpticalCenterY: 72,
      VignettingData: '1e-3, 2e-5',
    },
    'relative',
    (((20_000 - 3200) / 65536 / (2 * 500e-6)) * (1 + 0.05 + 0.05) * 1.05) / 7000,
  ],
  [
    'a Sequoia',
    {
      SensorModel: '3e6,5000,20',
      VignettingPolynomial2DName: '0,0,1,0,1,2',
      VignettingPolynomial2D: '0.7,0.3,-0.1',
    },
    'radiance',
    (2 ** 2 * (20_000 - 5000)) /
      (3e6 * 0.001 * 100 + 20) /
      (0.7 + (0.3 * 126) / 192 - ((0.1 * 126) / 192) * (112 / 144) ** 2),
  ],
  ['a file that was corrected already', { IsNormalized: 1 }, undefined, 20_000],
])('%s follows its maker’s model', async (_, xmp, quantity, value) => {
  const path = writeBandFile(join(scratchFolder(), 'a.tif'), () => 20_000, {
    xmp: { BandName: 'Red', ...xmp },
  });
  const [scene] = (await prepared(path)).scenes;
  expect(scene.preparation.calibration?.quantity).toBe(quantity);
  expect(scene.at('red', 126, 112) / value).toBeCloseTo(1, 5);
});

test('FLIR’s constants give degrees', async () => {
  const path = join(scratchFolder(), 'a.jpg');
  writeFileSync(path, await flirJpeg(new Uint16Array(32 * 24).fill(3300), 32));
  const [scene] = (await prepared(path)).scenes;
  expect(scene.info.bands).toMatchObject([{ name: 'lwir', unit: 'celsius' }]);
  expect(scene.at('lwir', 3, 3)).toBeCloseTo(1428 / Math.log(17000 / (0.05 * (3300 - 300)) + 1) - 273.15, 3);
});
