// The built desktop host runs on a stand-in for Electron. So this shows nothing of a real window, dialog or menu, of the
// sandbox, of app:// as an origin, or of Windows and macOS.
import { EventEmitter, once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { encodeBandFile } from '#main/formats/cameras/write-band-file';
import { renderRawCapture } from '#main/sample/card';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { writeFlight } from '../support/captures';
import { bandsight } from '../support/cli';
import { forkHost, launchOnStandIn } from '../support/electron/launch';
import { libraryCsv, madeUpLibrary } from '../support/spectra';
import { trialOf, writeClip } from '../support/video';
import { expect, test } from './app';

/** A synthetic project that has something to save on every screen. */
const WHOLE_PROJECT = resolve('test/fixtures/format-1/whole.zip');
const PROJECT_MENU = /^Project:/;
const TIFF = /^II[*+]/;

/**
 * Each step goes to `screen` and presses controls by name. Its dialogs must be of the kinds in `asks`, and get those
 * paths, or it offers to save what is named in `saves`, which is `kept` for a later step. Then the page `shows` a text or
 * `offers` a control, or the file `holds` a pattern.
 */
// biome-ignore format: A table.
const STEPS = [
  { press: [PROJECT_MENU, /^Import an exported/], asks: { file: WHOLE_PROJECT, new: 'whole' }, shows: '13 scenes' },
  { press: [PROJECT_MENU, /^New project/], asks: { new: 'fresh' }, offers: /^Choose a card/ },
  { screen: 'Review', menu: 'Open project…', asks: { folder: 'whole' }, shows: '13 scenes' },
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

const kindOf = ({ name, properties }) =>
  name === 'showSaveDialog' ? 'new' : { openFile: 'file', openDirectory: 'folder' }[properties?.[0]];
const contentOf = (file) => (existsSync(file) ? readFileSync(file, 'latin1') : '');
const at = (name) => resolve(test.info().outputPath(), name);

/** Gives the page, and what a user does outside it. */
async function start(app, path, settings = {}) {
  app.launch = (home, options) => launchOnStandIn(home, { ...options, ...settings });
  await app.start(path, settings.screen ?? null);
  return app.running;
}

const showsProject = (page, name) =>
  expect(page.getByRole('button', { name: `Project: ${name}` })).toBeVisible();

test('every screen saves and opens its files through the host’s dialogs, its menu and a drop', async ({
  app,
}) => {
  await writeInputs(at);
  const { page, call, answers, dialogs, drop } = await start(app, at('wood'), { screen: 'Review' });

  function control(name) {
    const named = (role) => page.getByRole(role, { name, exact: true });
    const choice = page.locator('label').getByText(name, { exact: true });
    return ['button', 'menuitem', 'tab', 'option'].reduce((any, role) => any.or(named(role)), choice).last();
  }

  async function act({ menu, dropped, fill = {}, press = [] }) {
    for (const [label, text] of Object.entries(fill)) await page.getByLabel(label).fill(`${text}`);
    if (menu) await call('chooseFromMenu', menu);
    if (dropped) await drop(at(dropped));
    for (const name of press) await control(name).click();
  }

  for (const step of STEPS)
    await test.step(`${step.press ?? step.menu ?? step.dropped}`, async () => {
      const {
        screen,
        moved,
        saves,
        kept = `saved-${STEPS.indexOf(step)}.file`,
        shows,
        offers,
        holds,
      } = step as never;
      const asks = saves ? { new: kept } : (step.asks ?? {});
      await app.jobsEnded();
      if (moved) renameSync(at(moved[0]), at(moved[1]));
      // Notices may lie over the next control, and their words must not stand for this step's.
      await page
        .getByLabel('Dismiss')
        .evaluateAll((buttons: HTMLElement[]) => buttons.map((one) => one.click()));
      if (screen) await app.showScreen(screen);
      const paths = Object.values(asks).map(at);
      answers.push(...paths);
      await act(step as never);
      await expect.poll(() => answers).toEqual([]);
      const asked = dialogs.splice(0);
      expect(asked.map(kindOf)).toEqual(Object.keys(asks));
      if (saves) expect(basename(asked[0].defaultPath)).toMatch(saves);
      // A file is offered with a filter for its type, and a folder with none.
      for (const { defaultPath, filters } of asked.filter((dialog) => kindOf(dialog) === 'new'))
        expect(filters.map(({ extensions }) => `.${extensions[0]}`).join()).toBe(extname(defaultPath));
      if (saves) await expect.poll(() => existsSync(paths[0])).toBe(true);
      if (shows) await expect(page.getByText(shows).first()).toBeVisible();
      if (offers) await expect(control(offers)).toBeVisible();
      if (holds) await expect.poll(() => contentOf(paths.at(-1))).toMatch(holds);
    });
  await app.jobsEnded();
  const jobs = await page.evaluate(async () => (await fetch('/api/jobs')).json());
  expect(jobs.filter(({ state }) => state === 'failed')).toEqual([]);
  // The scenes that were moved are rightly refused until they are found again.
  app.faults = app.faults.filter((fault) => !/status of 400.*api\/(layers|scenes|visibility)\//.test(fault));
});

test('Undo and Redo in the menu act on typing while there is some, and otherwise on the project', async ({
  app,
}) => {
  await writeFlight(at('wood'), ['wood_0']);
  const { page, call, answers, dialogs } = await start(app, at('wood'), { screen: 'Flights' });
  await app.jobsEnded();
  const weather = page.getByRole('textbox', { name: 'Weather' });
  await weather.fill('fog');
  await weather.press('Enter');
  await expect(weather).toHaveAttribute('data-saved');
  await call('chooseFromMenu', 'Undo');
  await expect(weather).toHaveValue('');
  await call('chooseFromMenu', 'Redo');
  await expect(weather).toHaveValue('fog');

  await weather.press('End');
  await weather.pressSequentially('gy');
  await call('chooseFromMenu', 'Undo');
  await expect(weather).toHaveValue('fog');
  await call('chooseFromMenu', 'Redo');
  await expect(weather).toHaveValue('foggy');
  await weather.press('Enter');
  await expect(weather).toHaveAttribute('data-saved');

  // Behind a file dialog nothing is undone.
  const user = new EventEmitter();
  answers.push(once(user, 'cancel').then(() => null));
  const chosen = page.evaluate(() => window.desktop.choosePath({ title: 'Any', kind: 'file' }));
  await expect.poll(() => dialogs).toMatchObject([{ defaultPath: homedir() }]);
  await call('chooseFromMenu', 'Undo');
  user.emit('cancel');
  await chosen;
  await page.reload();
  await app.showScreen('Flights');
  await expect(weather).toHaveValue('foggy');
});

test('a session from a double click to quitting, with second launches, saves, faults and the log', async ({
  app,
}) => {
  // The names hold a place and its coordinates, none of which may reach the log.
  const [heath, moor] = ['Heide 52.5163N 13.3777E', 'Moor 33UUU8918'];
  const database = (name) => at(`${name}/project.bandsight`);
  await Promise.all(
    [heath, moor].map((name) => bandsight(['project', 'import', WHOLE_PROJECT, '--out', at(name)])),
  );
  await writeFlight(at('Gatow'), ['Gatow_0']);
  const desktop = await start(app, pathToFileURL(database(heath)).href, { platform: 'win32' });
  const { page, call, answers, dialogs, drop } = desktop;
  const launchAgain = (...args) => once(forkHost(at('home'), args, { cwd: at('.') }), 'exit');
  const save = (...given) => {
    answers.push(...given);
    return page.evaluate(() => window.desktop.saveFile('a/b.csv', new TextEncoder().encode('new')));
  };
  await showsProject(page, heath);

  await test.step('the window asks to be remembered, fits the screen, and is shut in', async () => {
    expect(await call('state')).toMatchObject({
      appId: parse(readFileSync('electron-builder.yml', 'utf8')).appId,
      window: {
        windowStatePersistence: true,
        ...{ width: 1280, height: 672, minHeight: 672 },
        webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
      },
      dictionaries: [],
      checksSpelling: false,
      cancelled: expect.arrayContaining(['*://*/*']),
      switches: {
        'no-proxy-server': '',
        'host-resolver-rules': 'MAP * ~NOTFOUND',
        'enable-unsafe-swiftshader': '',
      },
    });
    expect(Object.values(await call('allowed'))).toEqual([false, false, false, false]);
    expect(await call('invoke', 'choose-path', [{ title: 'From a frame', kind: 'file' }], false)).toBeNull();
    expect(dialogs).toEqual([]);
  });

  await test.step('a second launch ends, and the first window comes forward with what it named', async () => {
    await call('minimize');
    expect(await launchAgain('--no-sandbox', `${moor}/project.bandsight`)).toEqual([0, null]);
    await showsProject(page, moor);
    expect(await call('state')).toMatchObject({ isMinimized: false, isFocused: true });
    await launchAgain('Gatow');
    await expect(page.getByText('Imported 1 scene')).toBeVisible();
  });

  await test.step('a copy of a database is refused, and a dropped project opens', async () => {
    cpSync(database(heath), at(`${heath}/copy.bandsight`));
    await drop(at(`${heath}/copy.bandsight`));
    await expect
      .poll(() => dialogs)
      .toMatchObject([{ detail: expect.stringContaining('name it project.bandsight') }]);
    await drop(at(heath));
    await showsProject(page, heath);
  });

  await test.step('a save gets its extension, asks before it replaces, and spares the project', async () => {
    dialogs.length = 0;
    mkdirSync(at('out'));
    await save(null);
    await save(at('out/list 1.5'));
    expect(contentOf(at('out/list 1.5.csv'))).toBe('new');
    expect(dialogs[0].properties).toEqual(['createDirectory', 'showOverwriteConfirmation']);
    writeFileSync(at('out/old.csv'), 'old');
    await save(at('out/old'), 'Cancel');
    expect(dialogs[2].defaultPath).toBe(at('out/a-b.csv'));
    expect(contentOf(at('out/old.csv'))).toBe('old');
    await save(at('out/old'), 'Replace');
    expect(contentOf(at('out/old.csv'))).toBe('new');
    await save(database(heath));
    expect(dialogs.at(-1).message).toBe('Saving failed');
    expect(contentOf(database(heath))).toMatch(/^SQLite/);
  });

  await test.step('the menu reaches the page, and a cancelled dialog changes nothing', async () => {
    dialogs.length = 0;
    mkdirSync(at('card/Gatow empty'), { recursive: true });
    answers.push(null, at('card/Gatow empty'));
    await call('chooseFromMenu', 'New project…');
    await call('chooseFromMenu', 'Import imagery…');
    await expect(page.getByRole('alert').filter({ hasText: 'Gatow empty' })).toBeVisible();
    expect(dialogs.map(kindOf)).toEqual(['new', 'folder']);
    await showsProject(page, heath);
    await call('chooseFromMenu', 'Keyboard shortcuts');
    await expect(page.getByRole('dialog')).toContainText('Undo');
  });

  await test.step('a page that crashes is shown again', async () => {
    answers.push('Show it again');
    await Promise.all([page.waitForEvent('load'), call('crashPage')]);
    await showsProject(page, heath);
  });

  await test.step('the log says what failed and where in the code, and holds no name or position', async () => {
    await page.evaluate(() => fetch('/api/scenes/5251630?near=Gatow'));
    await Promise.all([
      page.waitForEvent('pageerror'),
      page.evaluate("setTimeout(() => sendToPage('menu', ['Gatow']))"),
    ]);
    await call('chooseFromMenu', 'Show the log');
    const { shownInFolder } = await call('state');
    await page.close();
    void call('close');
    expect(await desktop.exited).toBe(0);
    const log = contentOf(shownInFolder);
    expect(log).toMatch(/Z info Bandsight [\d.]+ started/);
    expect(log).toMatch(/job import done.*job import failed: bad input/s);
    expect(log).toMatch(/GET \/api\/scenes\/:id\S* failed: bad input\s+at out\/main\/\S+js:\d+/);
    expect(log).toMatch(/error in the page\s+at out\/renderer\/assets\//);
    expect(log).toMatch(/Renderer process gone: oom.*Bandsight quit\s*$/s);
    expect(log).not.toMatch(/Heide|Moor|Gatow|5163|3777|33UUU|test-results/);
    expect(log).not.toContain(dirname(resolve('.')) + sep);
    // Closing the database folds its journal in.
    expect(existsSync(`${database(heath)}-wal`)).toBe(false);
  });

  await test.step('told that it is on macOS, it opens what the Finder names, before and after it is ready', async () => {
    const mac = await start(app, undefined, { platform: 'darwin', openFile: database(moor) });
    await showsProject(mac.page, moor);
    await mac.call('openFile', database(heath));
    await showsProject(mac.page, heath);
    const { menu } = await mac.call('state');
    expect(Object.keys(menu)).toEqual(['appMenu', '&File', '&Edit', '&View', 'windowMenu', 'help']);
    await mac.call('chooseFromMenu', 'Open project…');
    await expect.poll(() => mac.dialogs).toMatchObject([{ defaultPath: at('card') }]);
  });

  await test.step('a damaged project is named, the last one opens, and quitting stops a job', async () => {
    writeFileSync(database(moor), 'not a database');
    const last = await start(app, database(moor), { platform: 'linux' });
    await showsProject(last.page, heath);
    expect(last.dialogs).toMatchObject([
      { name: 'showErrorBox', detail: expect.stringContaining('damaged') },
    ]);
    await last.page.getByRole('button', { name: PROJECT_MENU }).click();
    await last.page.getByRole('menuitem', { name: 'Open the synthetic sample' }).click();
    await expect.poll(() => app.runningJobs()).toMatchObject([{ kind: 'sample' }]);
    await last.page.close();
    void last.call('chooseFromMenu', 'quit');
    expect(await last.exited).toBe(0);
    expect(contentOf(at('home/logs/bandsight.log'))).toMatch(/job sample cancelled.*Bandsight quit\s*$/s);
  });
  // Two faults were made for the log, and opening a project rightly cancels the reads of the last.
  app.faults = app.faults.filter((fault) => !/near=Gatow|is not a function|status of 409/.test(fault));
});
