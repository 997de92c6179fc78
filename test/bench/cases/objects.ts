import { describe, it } from 'vitest';
import { positionOf } from '#main/analysis/detection/ground-views';
import { searchKey } from '#main/features/detection/in-project/candidates';
import { saveObjects } from '#main/features/detection/in-project/save-objects';
import { seededRandom } from '#main/shared/random';
import { scaledRevision } from '#main/shared/scene';
import { openProject } from '#main/store/project';
import { listScenesOfFlight } from '#main/store/scenes';
import { launchChromium, startBrowserHost } from '../../support/launch';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { median, record, timeBandsight } from '../measure';
import { peakMegabytes } from '../screen';

const OBJECTS = 5000;

/** Gives a project's first flight a short list of made-up objects, each of three views of its real captures. */
function padList(folder) {
  const project = openProject(folder);
  const scenes = listScenesOfFlight(project, 1);
  const random = seededRandom(1);
  const viewIn = (scene, score) => {
    const [x, y] = [scene.info.width, scene.info.height].map((side) =>
      Math.floor(40 + random() * (side - 120)),
    );
    const contrasts = Object.fromEntries(scene.info.bands.map(({ name }) => [name, 10 * random() - 5]));
    const candidate = {
      x,
      y,
      score,
      outline: rectangle(x, y, 24, 16),
      pixels: 384,
      sizeM: 3,
      band: 'nir',
      contrasts,
    };
    const search = { method: 'default', bands: null, key: searchKey(project, scaledRevision(scene), null) };
    return { sceneId: scene.id, search, candidate: () => candidate };
  };
  const objects = Array.from({ length: OBJECTS }, (_, at) => ({
    ...{ score: OBJECTS - at, falseAlarmsPerHectare: 1, isShortListed: true, looks: 3, moved: false },
    ...positionOf([]),
    views: [0, 1, 2].map((step) => viewIn(scenes[(at + step) % scenes.length], OBJECTS - at)),
  }));
  const sceneIds = scenes.map(({ id }) => id);
  project.history.housekeeping(() => saveObjects(project, null, sceneIds, objects));
  project.db.close();
}

/** In the page: the time from the next key until another view's pictures are in it, ms. */
function untilNextView() {
  const shown = () => document.querySelector('[data-view]')?.dataset.view;
  const before = shown();
  window.untilNext = new Promise((done) =>
    addEventListener(
      'keydown',
      ({ timeStamp }) => {
        const look = () =>
          shown() && shown() !== before ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
      },
      { once: true, capture: true },
    ),
  );
}

describe.skipIf(NO_SHARED)('objects', () => {
  it.each([
    ['garfield', 12],
    ['brighton', 18],
  ])('from the raw card %s to its short list', (card, captures) => {
    const ours = timeBandsight(['detect', sharedData(`cards/${card}`), '--json']);
    record('Raw card to short list', `${card}, ${captures} captures`, ours);
    record('Raw card to short list, CPU time a capture', card, { ms: ours.cpuMs / captures });
  });

  it('review', async () => {
    const browser = await launchChromium();
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    const home = scratchFolder();
    const importing = await startBrowserHost(home, [sharedData('cards/garfield')]);
    await page.goto(importing.url);
    await page.getByText('Imported 12 scenes').waitFor({ timeout: 300_000 });
    await page.goto('about:blank');
    await importing.stop();
    padList(`${home}/My project`);

    const host = await startBrowserHost(home);
    await page.goto(host.url);
    await page.locator('.map').waitFor();
    const name = `${OBJECTS.toLocaleString('en')} objects of three views`;
    const began = performance.now();
    await page.getByRole('navigation').getByRole('button', { name: 'Detect' }).click();
    await page.locator('[data-view]').waitFor({ timeout: 120_000 });
    record('Detect: open', name, { ms: performance.now() - began });
    await page.waitForTimeout(5000);
    for (const [task, keys] of [
      ['Next object, by arrow', ['ArrowRight']],
      ['Next object, after a verdict', ['x', 'x', 'c']],
    ]) {
      const times = [];
      for (let repeat = 0; repeat < 21; repeat++) {
        await page.waitForTimeout(700);
        await page.evaluate(untilNextView);
        await page.keyboard.press(keys[repeat % keys.length]);
        times.push(await page.evaluate(() => window.untilNext));
      }
      record(task, name, { ms: median(times), mb: peakMegabytes(host.pid) });
    }
    await browser.close();
    await host.stop();
  });
});
