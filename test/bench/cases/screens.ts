import { it } from 'vitest';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { startHost } from '../../support/host';
import { launchChromium } from '../../support/launch';
import { scratchFolder } from '../../support/scratch';
import { HAS_PEERS, record } from '../measure';
import { benchOrthophoto } from '../orthophoto';
import { peakMegabytes, timeToPicture, watchDrawing } from '../screen';

/** The app in a browser, once its first jobs are done. */
async function open(args) {
  const [host, browser] = await Promise.all([startHost(scratchFolder(), args), launchChromium()]);
  await host.settled();
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(watchDrawing);
  await page.goto(host.url);
  const button = (name) => page.getByRole('button', { name }).first();
  const screen = (name) => page.getByRole('navigation').getByRole('button', { name });
  const aside = async (name) => {
    await screen('More screens').click();
    return page.getByRole('menuitem', { name });
  };
  await screen('Review').click();
  return { host, page, button, screen, aside, close: () => browser.close().then(() => host.stop()) };
}

const PROGRESS = '[role=progressbar], .mantine-Loader-root, .mantine-Skeleton-root';

/** In the page: the times from the next click to the first frame with this text, and with it or a sign of progress. */
function watchFor([text, progress]) {
  window.answer = new Promise((done) => {
    let signMs = null;
    function look() {
      const ms = performance.now() - window.askedAt;
      const isThere = document.body.textContent.includes(text);
      if (isThere || document.querySelector(progress)) signMs ??= ms;
      if (isThere) done({ ms, signMs });
      else requestAnimationFrame(look);
    }
    addEventListener('click', () => requestAnimationFrame(look), { once: true, capture: true });
  });
}

async function timeToText(page, control, text) {
  await page.waitForTimeout(600);
  await page.evaluate(watchFor, [text, PROGRESS]);
  await control.click();
  return page.evaluate(() => window.answer);
}

it('every screen', async () => {
  const { page, button, screen, aside, close } = await open([]);
  async function time(task, control, text) {
    const { ms, signMs } = await timeToText(page, control, text);
    record(task, 'The sample', { ms });
    if (signMs < ms) record(`${task}, until progress shows`, 'The sample', { ms: signMs });
  }
  const picture = async (task, key) =>
    record(task, 'The sample', await timeToPicture(page, () => page.keyboard.press(key), 1));
  await page.getByText('Band ranking').waitFor();
  await picture('Review: all bands', '2');
  await page.keyboard.press('1');
  await time('Detect: open', screen('Detect'), 'Search the flight');
  await time('Grades: open', screen('Grades'), 'Score ');
  await time('Training: open', await aside('Training'), 'Train on');
  await time('Sensor: open', await aside('Sensor'), 'synthetic materials');
  await time('Sensor: design', page.getByRole('button', { name: 'Design', exact: true }), 'Chose ');
  await time('Video: open', await aside('Video'), 'Frame ');
  await screen('Review').click();
  await page.getByPlaceholder('Search').fill('orthophoto');
  await button(/^orthophoto/).click();
  await time('Classify: open, train and preview', await aside('Classify'), 'Overall accuracy');
  await time('Classify: map the scene', button('Classify the scene'), 'Mapped in');
  await time('Reports: open', screen('Reports'), 'Save as PDF');
  await time('Change: open', screen('Change'), 'Try two synthetic dates');
  await time('Change: generate and compare', button('Try two synthetic dates'), 'of the earlier ground');
  await time('Flights: open', screen('Flights'), 'Try a synthetic card');
  await time('Flights: generate and place a card', button('Try a synthetic card'), 'placed by matching');
  await time('Detect: search that card', button('Make its short list'), ' to review');
  await close();
});

it.skipIf(!HAS_PEERS).each(process.env.BENCH_FULL ? [8192, 24_740] : [8192])(
  'the map during a job, %i px',
  async (side) => {
    const { host, page, close } = await open([await benchOrthophoto(side)]);
    await page.locator('.map').waitFor();
    await host.settled();
    await host.api('classification/scenes/1/run', {
      ...DEFAULT_RECIPE,
      settings: { ...DEFAULT_RECIPE.settings, method: 'isodata' },
    });
    const next = await timeToPicture(page, () => page.keyboard.press('ArrowRight'), 3);
    await host.settled();
    record('Next band, while the scene is classified', `${side} px, 5 bands`, {
      ...next,
      mb: peakMegabytes(host.pid),
    });
    await close();
  },
);
