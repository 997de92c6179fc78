import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { encodeBandFile } from '#main/formats/cameras/write-band-file';
import { renderRawCapture } from '#main/sample/card';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { writeFlight } from '../support/captures';
import { HOST } from '../support/launch';
import { libraryCsv, madeUpLibrary } from '../support/spectra';
import { trialOf, writeClip } from '../support/video';
import { expect, test } from './app';

/** A synthetic project that has something to save on every screen. */
const WHOLE_PROJECT = resolve('test/fixtures/format-1/whole.zip');
const PROJECT_MENU = /^Project:/;
const TIFF = /^II[*+]/;

/**
 * Each step goes to `screen` and presses controls by name. Its dialogs must be of the kinds in `asks`, and get those
 * paths, or it downloads what is named in `saves`, which is `kept` for a later step. Then the page `shows` a text or
 * `offers` a control, or the file `holds` a pattern.
 */
// biome-ignore format: A table.
const STEPS = [
  { press: [PROJECT_MENU, /^Import an exported/], asks: { file: WHOLE_PROJECT, new: 'whole' }, shows: 'Import whole' },
  { press: [PROJECT_MENU, /^New project/], asks: { new: 'fresh' }, shows: 'No imagery yet' },
  { menu: 'open-project', asks: { folder: 'whole' }, shows: '13 scenes' },
  { press: [PROJECT_MENU, /^Export without/], asks: { new: 'project.zip' }, holds: /^PK/ },

  { press: [/^field/, 'Export', 'Map as PNG'], saves: 'field.png', holds: /^.PNG/ },
  { press: ['Export', 'TVI as CSV'], saves: 'field TVI.csv', holds: /Tarnnetz/ },
  { press: ['Mark', 'Save as', 'GeoJSON'], saves: 'field targets.geojson', holds: /FeatureCollection/ },
  { press: ['Save as', /^Label raster/], asks: { new: 'labels.tif' }, holds: TIFF },
  { press: ['From a file…'], asks: { file: 'bunker.geojson' }, shows: 'bunker' },
  { press: ['Tools', /^Save difference/], asks: { new: 'difference.tif' }, holds: TIFF },
  { fill: { 'Side, px': '48', 'Step, px': '48' }, press: ['Cut…'], asks: { new: 'captures' }, shows: /^Wrote \d+ capture/ },

  { screen: 'Classify', press: ['Save…', /^Class map/], asks: { new: 'classes.tif' }, holds: TIFF },
  { press: ['Save…', /^Model/], asks: { new: 'cover.model' }, holds: /./ },
  { press: ['Method', /^Apply a model/], asks: { file: 'cover.model' }, shows: 'flatters if the saved model' },
  { press: ['Regions', 'From a file…'], asks: { file: 'bunker.geojson' }, offers: 'Remove the regions of bunker' },

  { screen: 'Detect', press: ['Export', 'CSV'], saves: /findings\.csv$/, kept: 'findings.csv', holds: /tent/ },
  { press: ['Merge', /^Merge a file/], asks: { file: 'findings.csv' }, shows: /^Merged \d/ },
  { press: ['Close'] },
  { screen: 'Grades', press: ['Table', 'Export as CSV'], saves: 'grades.csv', holds: /Gun 1/ },
  { screen: 'Reports', press: [/^Exercise report/, 'Save as PDF'], saves: /^Exercise report.*pdf$/, holds: /^%PDF/ },

  { screen: 'Training', press: ['Export model'], saves: 'First model.bsmodel', kept: 'sent.bsmodel' },
  { press: ['Import model'], asks: { file: 'sent.bsmodel' }, offers: /^sent, / },

  { screen: 'Sensor', press: ['Use this design', /PDF/], saves: 'library sensor.pdf', holds: /^%PDF/ },
  { press: ['Use this design', /CSV/], saves: 'library sensor.csv', holds: /nm/ },
  { press: ['Illumination', 'From a file…'], asks: { file: 'lamp.csv' }, shows: 'made with other settings' },
  { press: ['Add a library', 'From a file…'], asks: { file: 'paints.csv' }, offers: /^paints/ },

  { screen: 'Video', press: ['Open clip'], asks: { file: 'dusk.y4m' }, offers: /^dusk/ },
  { press: ['Export CSV'], saves: /^dusk.*csv$/, holds: /frame,seconds/ },
  { press: ['Tune', 'Tune on my boxes'], asks: { file: 'boxes.csv' }, offers: 'Use these settings' },
  { press: [/^sky/, 'Study', 'Export CSV'], saves: /^sky.*study\.csv$/, holds: /NONE/ },

  { screen: 'Flights', press: [/^Choose a card/], asks: { folder: 'card' }, shows: 'Imported 3 scenes' },
  { press: ['Export', /GeoTIFF/], asks: { new: 'mosaic.tif' }, holds: TIFF },
  { press: ['Import', /^Single/], asks: { file: 'mosaic.tif' }, shows: '17 scenes' },
  { dropped: 'captures', shows: 'Import captures' },
  { moved: ['card', 'moved'], screen: 'Classify', press: [/^IMG_0002/, /^Find its files/], asks: { folder: 'moved' }, shows: 'Training regions' },
];

async function writeInputs(at) {
  mkdirSync(at('card'));
  for (const index of [0, 1, 2])
    for (const [name, band] of renderRawCapture({ ...SAMPLE_CARD, lines: 1, perLine: 2, bands: 4 }, index))
      writeFileSync(join(at('card'), name), encodeBandFile(band));
  await writeFlight(at('wood'), ['wood_0']);
  const ring = [
    [600012, 5399988],
    [600015, 5399988],
    [600015, 5399985],
    [600012, 5399985],
    [600012, 5399988],
  ];
  const bunker = {
    type: 'Feature',
    properties: { class: 'bunker' },
    geometry: { type: 'Polygon', coordinates: [ring] },
  };
  const crs = { type: 'name', properties: { name: 'EPSG:32632' } };
  writeFileSync(at('bunker.geojson'), JSON.stringify({ type: 'FeatureCollection', crs, features: [bunker] }));
  writeFileSync(at('lamp.csv'), 'wavelength,lamp\n400,0.2\n1000,1\n1700,0.5\n');
  writeFileSync(at('paints.csv'), libraryCsv(madeUpLibrary({ count: 24, stepNm: 40 })));
  writeClip(at('dusk.y4m'), trialOf({ side: 24, frames: 45, aircraft: { size: 4 } }));
  writeFileSync(at('boxes.csv'), 'frame,x,y,w,h\n35,10,10,4,4\n36,10,10,4,4\n');
}

/** Puts in the page what the desktop window's preload script does. */
function standInForPreload() {
  const host = window as never as Record<string, unknown>;
  host.desktop = {
    choosePath: host.answerDialog,
    pathOfDropped: (file) => file.name,
    onMenu: (listener) => Object.assign(host, { sendMenu: listener }),
  };
}

function drop(path) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([], path));
  window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
}

test('every screen saves and opens its files through the desktop bridge', async ({ app }, info) => {
  test.skip(HOST === 'Electron', 'There the other tests go through the real bridge.');
  const at = (name) => resolve(info.outputPath(), name);
  await writeInputs(at);
  const page = await app.start(at('wood'));
  const waiting = [];
  const asked = [];
  await page.exposeFunction('answerDialog', ({ kind }) => {
    asked.push(kind);
    return waiting.shift();
  });
  await page.addInitScript(standInForPreload);
  await page.reload();

  function control(name) {
    const named = (role) => page.getByRole(role, { name, exact: true });
    const choice = page.locator('label').getByText(name, { exact: true });
    return ['button', 'menuitem', 'tab', 'option'].reduce((any, role) => any.or(named(role)), choice).last();
  }

  async function act({ menu, dropped, fill = {}, press = [] }) {
    for (const [label, text] of Object.entries(fill)) await page.getByLabel(label).fill(`${text}`);
    if (menu) await page.evaluate(`sendMenu('${menu}')`);
    if (dropped) await page.evaluate(drop, at(dropped));
    for (const name of press) await control(name).click();
  }

  for (const step of STEPS)
    await test.step(`${step.press ?? step.menu ?? step.dropped}`, async () => {
      const { screen, moved, asks = {}, saves, kept = 'download', shows, offers, holds } = step as never;
      if (moved) await app.jobsEnded().then(() => renameSync(at(moved[0]), at(moved[1])));
      // Notices may lie over the next control, and their words must not stand for this step's.
      await page
        .getByLabel('Dismiss')
        .evaluateAll((buttons: HTMLElement[]) => buttons.map((one) => one.click()));
      if (screen) await app.showScreen(screen);
      const paths = Object.values(asks).map(at);
      waiting.push(...paths);
      const download = saves && page.waitForEvent('download');
      await act(step as never);
      await expect.poll(() => waiting).toEqual([]);
      expect(asked.splice(0)).toEqual(Object.keys(asks));
      if (download) {
        expect((await download).suggestedFilename()).toMatch(saves);
        await (await download).saveAs(at(kept));
      }
      if (shows) await expect(page.getByText(shows).first()).toBeVisible();
      if (offers) await expect(control(offers)).toBeVisible();
      const file = paths.at(-1) ?? at(kept);
      if (holds)
        await expect.poll(() => (existsSync(file) ? readFileSync(file, 'latin1') : '')).toMatch(holds);
    });
  await app.jobsEnded();
  const jobs = await page.evaluate(async () => (await fetch('/api/jobs')).json());
  expect(jobs.filter(({ state }) => state === 'failed')).toEqual([]);
  // The scenes that were moved are rightly refused until they are found again.
  app.faults = app.faults.filter((fault) => !/status of 400.*api\/(layers|scenes|visibility)\//.test(fault));
});
