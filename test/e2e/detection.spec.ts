import { cpSync } from 'node:fs';
import { writePicture } from '../support/captures';
import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

test('an unlabelled capture goes through detect, confirm and grade', async ({ app }, info) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const flight = info.outputPath('flight');
  for (const band of ['vis', 'blue', 'green', 'red', 'eir', 'nir', 'lwir']) {
    cpSync(sharedData(`mucad/captures/grey_green_netir_0_${band}.png`), `${flight}/${band}.png`);
  }
  let page = await app.start(flight);
  await expect(page.getByText('No targets in this scene')).toBeVisible();
  await app.showScreen('Detect');
  await expect(page.getByText(/Default score, from/)).toBeVisible();
  await page.keyboard.press('d');
  const object = (number) => page.getByRole('region', { name: `Object ${number}`, exact: true });
  await expect(object(1)).toBeVisible();

  await page.getByRole('combobox', { name: 'Class' }).fill('tarpaulin');
  await page.getByRole('button', { name: 'Confirm (C)' }).click();
  await page.getByRole('button', { name: 'Object 1: Confirmed' }).click();
  const confirmed = () => page.getByRole('region', { name: 'Confirmed as tarpaulin' });
  await expect(confirmed()).toContainText(/[DEF] (Visible|Exposed|Glaring).*Highest TVI: \w+, 0\.0[1-9]/);

  // The keys work after a click on a switch of views, and an undo shows its object wherever that is.
  await page.getByText(/^The rest \d+$/).click();
  for (const key of ['x', 'ArrowLeft', 'ArrowRight', 'x']) await page.keyboard.press(key);
  const rejected = page.getByRole('button', { name: /: Rejected$/ });
  await expect(rejected).toHaveCount(2);
  await page.keyboard.press('l');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('radio', { name: /^The rest/ })).toBeChecked();
  await expect(rejected).toHaveCount(1);
  await app.expectAccessible();
  await app.look('detect');

  await page.getByText('Confirmed 1', { exact: true }).click();
  await page.getByRole('button', { name: 'Find more like this' }).click();
  await expect(page.getByText('on the short list').last()).toBeVisible();
  await expect(page.locator('[data-job=detect]')).toBeHidden();
  await page.keyboard.press('o');
  await expect(page.getByText(/ACE score, from/)).toBeVisible();
  await app.look('detect-ace');

  page = await app.start();
  await app.showScreen('Detect');
  await expect(page.getByRole('combobox', { name: 'Detector' })).toHaveValue('ACE');
  await page.getByText('Confirmed 1', { exact: true }).click();
  await page.keyboard.press('c');
  await expect(confirmed()).toBeVisible();
  await page.getByText('Evaluate', { exact: true }).click();
  await page.getByRole('button', { name: 'Evaluate on 1 labelled scene' }).click();
  await expect(page.getByRole('row', { name: /^Default/ })).toContainText('1 of 1');
  await app.look('detect-compare');
});

test('the sample is searched on recommended bands and for a library spectrum', async ({ app }) => {
  const page = await app.start();
  await expect(page.locator('.map')).toBeVisible({ timeout: 60_000 });
  await app.showScreen('Training');
  await page.getByRole('combobox', { name: 'Grids' }).click();
  await page.getByRole('option', { name: 'Quick' }).click();
  await page.getByRole('button', { name: /^Train on/ }).click();
  await expect(page.getByText('(used)')).toBeVisible({ timeout: 90_000 });

  await app.showScreen('Detect');
  const settings = page.getByRole('button', { name: 'Detector settings' });
  await settings.click();
  await page.getByLabel('Three recommended bands').check();
  await expect(page.getByText(/^Recommended here: \w+, \w+, \w+\.$/)).toBeVisible();
  await app.look('detect-recommended');
  await settings.click();
  await page.getByRole('button', { name: 'Search the flight' }).click();
  await expect(page.getByText(/^Searched \d/)).toBeVisible();
  await page.keyboard.press('o');
  await settings.click();
  await page.getByLabel('Three recommended bands').uncheck();
  await settings.click();
  await expect(page.getByText(/^Recommended here/)).toBeHidden();
  await expect(page.getByText('The list was made with other settings.')).toBeVisible();

  await page.getByRole('combobox', { name: 'Detector' }).click();
  await page.getByRole('option', { name: 'Spectral angle' }).click();
  await page.getByRole('combobox', { name: 'Find more like' }).click();
  await app.look('detect-library');
  await page
    .getByRole('group', { name: /^Library/ })
    .getByRole('option')
    .first()
    .click();
  await expect(page.getByText(/Spectral angle score, from/)).toBeVisible();
});

test('a large scene keeps its scores once it has been searched', async ({ app }, info) => {
  const path = info.outputPath('large.png');
  const isTarget = (x, y) => Math.hypot(x - 1000, y - 1000) < 12;
  await writePicture(path, (x, y) => (isTarget(x, y) ? 220 : 60 + ((x * 7 + y * y) % 23)), { side: 1400 });
  const page = await app.start(path);
  await expect(page.getByText('No targets in this scene')).toBeVisible();
  await app.showScreen('Detect');
  const hint = page.getByText('Zoom in to preview the scores');
  // The default detector works on an overview, which is small enough to score whole.
  await expect(page.getByText(/Default score, from/)).toBeVisible();
  await expect(hint).toBeHidden();
  await page.getByRole('combobox', { name: 'Detector' }).click();
  await page.getByRole('option', { name: 'Global RX' }).click();
  await expect(hint).toBeVisible();
  await app.look('detect-large-preview');
  await page.getByRole('button', { name: 'Search the flight' }).click();
  await expect(page.getByText(/^Searched \d/)).toBeVisible({ timeout: 60_000 });
  await page.keyboard.press('o');
  await expect(page.getByText(/Global RX score, from/)).toBeVisible();
  await expect(hint).toBeHidden();
  await app.look('detect-large');
});
