import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import sharp from 'sharp';
import { NO_SHARED, reference, sharedData } from '../support/shared';
import { expect, test } from './app';

test('a first start shows the synthetic sample, in every layout', async ({ app }) => {
  const page = await app.start();
  await expect(page.getByText('Synthetic', { exact: true })).toBeVisible();
  await expect.poll(async () => (await app.mapPixels()).colour).toBeGreaterThan(15);
  await expect(page.getByRole('button', { name: 'Jobs' })).toHaveText('Jobs', { timeout: 120_000 });
  await app.expectAccessible();
  await app.look('review');

  await page.keyboard.press('2');
  await expect(page.locator('[data-pane-title]')).toHaveCount(6);
  await app.look('review-panes');
  await page.keyboard.press('3');
  await expect(page.getByRole('slider', { name: 'Swipe position' })).toBeVisible();
  await app.look('review-swipe');
  await page.keyboard.press('4');
  await expect(page.locator('[data-pane-title]')).toHaveText('True colour');
  await expect(page.locator('[data-pane-title]')).not.toHaveText('True colour');

  for (const key of ['1', 'o', 'o']) await page.keyboard.press(key);
  await expect(page.getByText('Best band (clear where TVI is low)')).toBeVisible();
  await app.look('review-best-band');
  for (const key of ['o', 't', 'z', 'b']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Light theme' }).click();
  await page.getByRole('button', { name: 'Stretch and colours' }).click();
  await app.look('review-light');
  await page.keyboard.press('Escape');
  await app.expectAccessible();

  await page.getByRole('button', { name: /^Project/ }).click();
  await page.getByRole('menuitem', { name: 'Classes and groups' }).click();
  await page.getByLabel('Name of green net').fill('=1+1 <b>');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Name of =1+1 <b>')).toBeVisible();
  await app.look('classes');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByLabel('Name of green net')).toBeVisible();
});

test('an analyst imports MUCAD, reviews it, exports, and finds it again after a restart', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const [{ tvi }] = reference('mucad-tvi.json').grass_0;
  let page = await app.start();
  await app.import(sharedData('mucad'));
  await expect(page.getByText('23 scenes', { exact: true })).toBeVisible();
  await expect(page.getByText('Synthetic', { exact: true })).toBeHidden();

  const ranking = () => page.getByRole('region', { name: 'Band ranking' }).locator('.row');
  await expect(ranking().first()).toContainText(`NIR near-infrared${tvi.nir.toFixed(4)}`);
  await expect(ranking().nth(1)).toHaveText(new RegExp(`^EIR \\D+${tvi.eir.toFixed(4)}`));
  await expect.poll(async () => (await app.mapPixels()).colour).toBeGreaterThan(10);

  await page.keyboard.press('ArrowRight');
  await expect(page.locator('[data-pane-title]')).toHaveText('NIR');
  await expect.poll(async () => (await app.mapPixels()).colour).toBeLessThan(2);
  expect((await app.mapPixels()).spread).toBeGreaterThan(10);

  await page.locator('.map').hover();
  const readout = page.getByTestId('cursor-readout');
  await expect(readout).toContainText('NIR');
  const [x, y, shown] = /x (\d+), y (\d+).*NIR (\d+)/
    .exec(await readout.textContent())
    .slice(1)
    .map(Number);
  const stored = await sharp(sharedData('mucad/captures/grass_0_nir.png')).extractChannel(0).raw().toBuffer();
  expect(shown).toBe(stored[y * 512 + x]);

  await page.getByRole('button', { name: 'Overlay' }).click();
  await page.getByText('TVI map', { exact: true }).click();
  await expect(page.getByText('TVI map, NIR')).toBeVisible();
  await app.look('mucad-overlay');
  await page.keyboard.press('Escape');
  await expect.poll(async () => (await app.mapPixels()).colour).toBeGreaterThan(2);

  const exported = async (item) => {
    await page.getByRole('button', { name: 'Export' }).click();
    return app.download(() => page.getByRole('menuitem', { name: item, exact: true }).click());
  };
  const { data: rows } = Papa.parse(readFileSync(await exported('All TVI as CSV'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  expect(rows).toHaveLength(51 * 6);
  expect(Number(rows[0].tvi)).toBeCloseTo(tvi.nir, 9);
  expect(JSON.parse(readFileSync(await exported('All targets as GeoJSON'), 'utf8')).features).toHaveLength(
    51,
  );
  expect((await sharp(await exported('Map as PNG')).stats()).channels[1].stdev).toBeGreaterThan(25);

  await page.getByRole('button', { name: 'Flight summary' }).click();
  await expect(page.getByRole('dialog').getByRole('row')).toHaveCount(1 + 8);
  await app.look('mucad-summary');

  page = await app.start();
  await expect(page.getByText('23 scenes', { exact: true })).toBeVisible();
  await expect(ranking().first()).toContainText(`NIR near-infrared${tvi.nir.toFixed(4)}`);
  await page.getByLabel('Search scenes').fill('person');
  await expect(page.getByText('5 of 23 scenes')).toBeVisible();
});
