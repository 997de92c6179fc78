import { describe, it } from 'vitest';
import { openProject } from '#main/store/project';
import { addScene, listScenes, readScene } from '#main/store/scenes';
import { launchChromium, startBrowserHost } from '../../support/launch';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED } from '../../support/shared';
import { mucadCopies } from '../inputs';
import { median, record } from '../measure';
import { peakMegabytes, pictureDrawn, timeToPicture, watchDrawing } from '../screen';

/** From starting the host to the first picture, in a browser that is already open. */
async function start(browser, home, args) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(watchDrawing);
  const began = performance.now();
  const host = await startBrowserHost(home, args);
  await page.goto(host.url);
  await page.getByRole('navigation').getByRole('button', { name: 'Review' }).click();
  await pictureDrawn(page);
  return {
    page,
    host,
    began,
    ms: performance.now() - began,
    stop: () => page.close().then(() => host.stop()),
  };
}

/** Pads a project with records that repeat its first scene. */
function padProject(folder, count) {
  const project = openProject(folder);
  const first = readScene(project, 1);
  project.history.housekeeping(() => {
    for (let at = listScenes(project).length; at < count; at++)
      addScene(project, { ...first, name: `padding ${at}` });
  });
  project.db.close();
}

const scrollFrames = (list) =>
  new Promise((done) => {
    const times = [];
    const frame = (now) => {
      list.parentElement.scrollTop += 900;
      if (times.push(now) > 120) done(times.slice(1).map((time, index) => time - times[index]));
      else requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  });

describe.skipIf(NO_SHARED)('Review screen', () => {
  it('start, import and stepping', async () => {
    const browser = await launchChromium();
    const first = await start(browser, scratchFolder());
    record('First start to first picture', 'sample, generated meanwhile', first);
    await first.stop();

    const home = scratchFolder();
    const importing = await start(browser, home, [await mucadCopies(853)]);
    await importing.page.getByText('Imported 853').waitFor({ timeout: 600_000 });
    record('Import, with TVI', '853 captures', {
      ms: performance.now() - importing.began,
      mb: peakMegabytes(importing.host.pid),
    });
    await importing.stop();

    for (const count of [853, 10_000]) {
      if (count > 853) padProject(`${home}/My project`, count);
      const { page, host, ms, stop } = await start(browser, home);
      const name = `${count} captures`;
      record('Start to first picture', name, { ms });
      record('Next band', name, await timeToPicture(page, () => page.keyboard.press('ArrowRight'), 5));
      const next = await timeToPicture(page, () => page.keyboard.press('ArrowDown'));
      record('Next capture', name, { ...next, mb: peakMegabytes(host.pid) });
      record('Gallery scrolling, per frame', name, {
        ms: median(await page.getByRole('list', { name: 'Scenes' }).evaluate(scrollFrames)),
      });
      await stop();
    }
    await browser.close();
  });
});
