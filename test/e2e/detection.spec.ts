import { cpSync, readFileSync } from 'node:fs';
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
  await expect(page.getByText('Candidate 1 of 20')).toBeVisible();

  await page.getByRole('combobox', { name: 'Class' }).fill('tarpaulin');
  await page.getByRole('button', { name: 'Confirm' }).click();
  const confirmed = () => page.getByRole('region', { name: 'Confirmed: 1. tarpaulin' });
  await expect(confirmed()).toContainText(/[DEF] (Visible|Exposed|Glaring).*Best band \w+, TVI 0\.0[1-9]/);
  for (const key of ['x', 'x']) await page.keyboard.press(key);
  await expect(page.getByText('17 to review')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('Candidate 3 of 20')).toBeVisible();
  await app.expectAccessible();
  await app.look('detect');

  await page.getByRole('button', { name: 'Export' }).click();
  const csv = await app.download(() =>
    page.getByRole('menuitem', { name: 'Candidates as CSV', exact: true }).click(),
  );
  expect(readFileSync(csv, 'utf8')).toMatch(/,1,confirmed,tarpaulin,.*\s+.*,2,rejected,/);

  await page.getByRole('button', { name: 'Find more like this' }).click();
  await expect(page.getByText(/ACE score, from/)).toBeVisible();
  await app.look('detect-ace');

  page = await app.start();
  await app.showScreen('Detect');
  await expect(page.getByText('18 to review')).toBeVisible();
  await expect(confirmed()).toBeVisible();
  await page.getByText('Compare', { exact: true }).click();
  await page.getByRole('button', { name: 'Compare on 1 labelled scene' }).click();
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
  await page.getByRole('button', { name: 'Search this scene' }).click();
  await expect(page.getByText(/Candidate \d+ of/)).toBeVisible();
  await settings.click();
  await page.getByLabel('Three recommended bands').uncheck();
  await settings.click();
  await expect(page.getByText(/^Recommended here/)).toBeHidden();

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
  await expect(hint).toBeVisible();
  await app.look('detect-large-preview');
  await page.getByRole('button', { name: 'Search this scene' }).click();
  await expect(page.getByText(/Candidate \d+ of/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/Default score, from/)).toBeVisible();
  await expect(hint).toBeHidden();
  await app.look('detect-large');
});
