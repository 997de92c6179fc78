import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePicture } from '../support/captures';
import { twoLayers } from '../support/vectors';
import { expect, test } from './app';

test('a damaged last project, a file of two layers and a killed engine are each met on screen', async ({
  app,
}, info) => {
  const last = info.outputPath('Last project');
  for (const folder of [last, info.outputPath('home')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(last, 'project.bandsight'), '');
  writeFileSync(info.outputPath('home/recent.json'), JSON.stringify([last]));
  const picture = info.outputPath('card/field.png');
  await writePicture(picture, (x, y) => (x * y) % 200);
  const page = await app.start(picture);
  const notice = page.getByRole('alert').filter({ hasText: 'could not be opened' });
  await expect(notice).toContainText('database is damaged');
  await app.look('damaged-project');
  await notice.getByRole('button').click();

  const outlines = info.outputPath('survey.gpkg');
  await twoLayers(outlines, undefined, 'name');
  await page.getByRole('tab', { name: 'Mark' }).click();
  await app.choosePath(() => page.getByRole('button', { name: 'From a file' }).click(), outlines);
  const dialog = page.getByRole('dialog', { name: 'Choose what to import' });
  await expect(dialog.getByRole('checkbox', { checked: true })).toHaveAccessibleName('outlines (1 outline)');
  await dialog.getByRole('combobox').click();
  await page.getByRole('option', { name: 'unit, such as' }).click();
  await app.look('choose-layer');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('region', { name: 'Targets' }).locator('.row')).toHaveText([/B company/]);

  if (app.enginePid === null) return;
  // The engine is killed with a job that seems to be under way.
  const job = {
    id: 99,
    kind: 'detect',
    title: 'Search',
    state: 'running',
    progress: 0.62,
    message: '',
    warnings: [],
  };
  await page.route('**/api/jobs', (route) => route.fulfill({ json: [job] }));
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  const jobs = page.getByRole('button', { name: 'Jobs' });
  await expect(jobs).toHaveText('62 %');
  process.kill(app.enginePid, 'SIGKILL');
  await page.unroute('**/api/jobs');
  await expect(page.getByRole('heading', { name: 'Bandsight has stopped' })).toBeVisible();
  await expect(jobs).toHaveText('Jobs');
  await app.look('engine-stopped');
  await app.stop();
  app.faults = app.faults.filter((fault) => !/ERR_(CONNECTION|EMPTY)/.test(fault));
});

test('a screen whose first answer was on its way during a change shows the project after it', async ({
  app,
}, info) => {
  const picture = info.outputPath('card/field.png');
  await writePicture(picture, (x, y) => (x * y) % 200);
  const page = await app.start(picture, null);
  await expect(page.getByText('Imported 1 scene')).toBeVisible();
  const saved = page.getByRole('button', { name: /^Undo .*(dry|flight)/ });
  // The first answer is that of a flight that is still being placed, and it arrives after an edit.
  await page.route(
    '**/api/flights/*/map*',
    async (route) => {
      const draft = { ...(await (await route.fetch()).json()), isDraft: true };
      await page.getByRole('textbox', { name: 'Weather' }).fill('dry');
      await page.keyboard.press('Enter');
      await saved.waitFor();
      await route.fulfill({ json: draft });
    },
    { times: 1 },
  );
  await page.reload();
  await saved.waitFor();
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Find targets', exact: true })).toBeEnabled();
});
