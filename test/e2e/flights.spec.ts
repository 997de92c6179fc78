import { join } from 'node:path';
import { writeFlight, writePicture } from '../support/captures';
import { expect, test } from './app';

/** Two synthetic flights of two captures, one in a folder whose date can be read in two ways. */
async function writeFlights(root) {
  for (const [at, name] of ['03-06-2026', 'second look'].entries()) {
    await writeFlight(join(root, name), ['wood_0', 'wood_1']);
    for (const n of [0, 1])
      await writePicture(
        join(root, name, `captures/wood_${n}_blue.png`),
        (x, y) => 40 + ((x * y + at + 2 * n) % 11),
      );
  }
  return root;
}

test('flights are dated, noted, merged and split, and undo shows what it undid after a restart', async ({
  app,
}, info) => {
  let page = await app.start(await writeFlights(info.outputPath('card')));
  await expect(page.getByText('Imported 4 scenes')).toBeVisible();
  await app.showScreen('Flights');
  await expect(page.getByText('Which date is meant?')).toBeVisible();
  await app.expectAccessible();
  await app.look('flights');
  await page.getByRole('button', { name: '3 June 2026' }).click();
  await expect(page.getByLabel('Start')).toHaveValue('2026-06-03');

  await page.getByLabel('Name', { exact: true }).fill(' ');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This cannot be empty.')).toBeVisible();
  await page.getByLabel('Name', { exact: true }).press('Escape');
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue(/03-06-2026/);

  await page.getByLabel('Height above the ground').click();
  await app.tabThrough(['60', 'low sun', 'dry']);
  const flights = page.getByRole('region', { name: 'Flights' });
  for (const box of await flights.getByRole('checkbox').all()) await box.check();
  await page.getByRole('button', { name: 'Merge ticked' }).click();
  await expect(flights).toContainText('4 scenes');
  for (const [label, value] of [
    ['Height above the ground', '60'],
    ['Light', 'low sun'],
    ['Weather', 'dry'],
  ])
    await expect(page.getByRole('textbox', { name: label })).toHaveValue(value);
  await page.getByLabel('Tick second look/wood_1').check();
  await page.getByRole('button', { name: 'Split off 1 scene' }).click();
  await expect(flights).toContainText('3 scenes');

  page = await app.start();
  await page.getByRole('button', { name: /^Undo splitting/ }).click();
  await expect(page.getByText('Undid splitting the flight')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Flights' })).toContainText('4 scenes');
});

test('quick tabbing through the band table loses nothing, and a window that is left behind changes nothing', async ({
  app,
}, info) => {
  const page = await app.start(await writeFlights(info.outputPath('card')));
  await expect(page.getByText('Imported 4 scenes')).toBeVisible();
  await page.getByRole('button', { name: 'Band table', exact: true }).click();
  await page.getByLabel('Wavelength of band 1').fill('470');
  await app.tabThrough(['', '21', '', '', '', '555', '22']);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: /^Undo the band table/ })).toBeEnabled();
  await page.reload();
  await page.getByRole('button', { name: 'Band table', exact: true }).click();
  for (const [label, value] of [
    ['Wavelength of band 1', '470'],
    ['Width of band 1', '21'],
    ['Wavelength of band 2', '555'],
    ['Width of band 2', '22'],
  ])
    await expect(page.getByLabel(label)).toHaveValue(value);
  await page.getByLabel('Unit of band 2').press('Control+z');
  await expect(page.getByLabel('Width of band 2')).not.toHaveValue('22');
  await expect(page.getByText('Undid the band table')).toBeVisible();
  await page.keyboard.press('Escape');

  // As another tab would.
  await page.evaluate(
    (folder) =>
      fetch('/api/project/open', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ folder, create: true }),
      }),
    info.outputPath('other'),
  );
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Another window has opened a different project')).toBeVisible();
  await app.look('left-behind');
  await page.getByRole('button', { name: 'Go back to My project' }).click();
  await expect(page.getByRole('button', { name: /^Undo the band table/ })).toBeEnabled();
});

test('a grade is withheld once its file is overwritten, until the scene is imported again', async ({
  app,
}, info) => {
  const folder = await writeFlight(info.outputPath('card'), ['wood_0']);
  const page = await app.start(folder);
  const best = page.getByRole('region', { name: 'Targets and their best bands' });
  await expect(best).toContainText('NIR');
  await writePicture(join(folder, 'captures/wood_0_nir.png'), (x, y) => 50 + ((x + y) % 9));
  await app.showScreen('Grades');
  await expect(page.getByText('the file has changed since its import')).toBeVisible();
  await app.look('changed');
  await page.getByRole('button', { name: 'Import it again' }).click();
  await app.showScreen('Review');
  await expect(best).toContainText('Green');
  app.faults = app.faults.filter((fault) => !fault.includes('400'));
});

test('the sample has its flights in order, and nothing to undo', async ({ app }) => {
  const page = await app.start();
  await app.showScreen('Flights');
  const flights = page.getByRole('region', { name: 'Flights' });
  await expect(flights.getByText(/· \d+ scenes/)).toHaveText(
    [/05-12 · 6/, /08-04 · 6/, /08-05 · 6/, /10-27 · 6/, /Undated · 2/],
    { timeout: 120_000 },
  );
  await expect(page.getByRole('button', { name: 'Jobs' })).toHaveText('Jobs', { timeout: 120_000 });
  await expect(page.getByRole('button', { name: 'Undo', exact: true })).toBeDisabled();
  await app.look('flights-sample');
});
