import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { bandsightJson } from '../support/cli';
import { expect, test } from './app';

test('opens a clip, steps to a detection, tunes, studies and exports', async ({ app }, info) => {
  const page = await app.start();
  const button = (name) => page.getByRole('button', { name, exact: true });
  await app.showScreen('Video');
  await expect(button('synthetic-sky.y4m')).toBeVisible({ timeout: 90_000 });

  // Opened by the user, even this clip leaves the sample project.
  const clip = info.outputPath('home/Sample project/imagery/video/synthetic-sky.y4m');
  await app.choosePath(() => button('Open clip').click(), clip);
  await expect(page.getByText('Found 2 tracks in 180 frames.')).toBeVisible();
  await expect(page.getByText('My project').first()).toBeVisible();
  await button('Next track').click();
  await expect(page.getByText('Frame 30 of 0–179 · 1.000 s')).toBeVisible();
  await expect(page.locator('.map-label')).toHaveText(['Track 1']);
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('Frame 29 of')).toBeVisible();
  await expect(page.locator('.map-label')).toHaveCount(0);
  await button('Track 2: frames 75–169').click();
  await expect(page.locator('.map-label')).toHaveCount(2);

  await page.getByRole('slider', { name: 'Frame' }).press('End');
  await expect(page.getByText('Frame 179 of')).toBeVisible();
  // At a third of a second each, the 180 frames of this six-second clip would take a minute.
  await page.route('**/frame', (route) => setTimeout(() => route.continue(), 333));
  await button('Play').click();
  await expect(page.getByText(/^Frame \d\d? of/)).toBeVisible();
  await expect(page.getByText('Frame 179 of')).toBeVisible({ timeout: 20_000 });
  await expect(button('Play')).toBeVisible();
  await page.unroute('**/frame');
  await button('Track 2: frames 75–169').click();

  await page.getByRole('combobox', { name: 'Algorithm' }).selectOption('NONE');
  await page.getByLabel('Threshold', { exact: true }).fill('1');
  await expect.poll(async () => (await app.mapPixels()).colour).toBeGreaterThan(100);
  await page.getByRole('combobox', { name: 'Algorithm' }).selectOption('MOG2');
  await expect.poll(async () => (await app.mapPixels()).colour).toBeLessThan(20);
  await page
    .locator('.mantine-Notification-closeButton')
    .evaluateAll((all) => all.map((close) => close.click()));
  await app.look('video');
  await app.expectAccessible();

  const csv = readFileSync(await app.download(() => button('Export CSV').click()), 'utf8');
  const { detections } = await bandsightJson(['video', 'detect', clip]);
  expect(csv.trim().split('\n')).toHaveLength(detections.length + 1);

  await page.getByRole('tab', { name: 'Tune' }).click();
  await button('Start tuning').click();
  await expect(button('Use these settings')).toBeVisible({ timeout: 60_000 });
  await app.look('video-tune');
  await page.getByRole('tab', { name: 'Study' }).click();
  for (const name of ['GMG', 'GSOC', 'MOG', 'KNN', 'MOG2'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await button('Start the study').click();
  await expect(page.getByRole('img', { name: 'Fitness against noise' })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByRole('row')).toHaveCount(4);
  await app.look('video-study');
  await app.expectAccessible();

  const second = info.outputPath('second.y4m');
  writeFileSync(second, readFileSync(clip).fill(0, statSync(clip).size - 100));
  await app.choosePath(() => button('Open clip').click(), second);
  await page.getByRole('tab', { name: 'Detect' }).click();
  await expect(button('second.y4m')).toHaveAttribute('aria-current', 'true');
  await page.getByRole('button', { name: /^Remove the clip/ }).dblclick({ delay: 150 });
  await expect(button('second.y4m')).toBeHidden();
  await expect(button('synthetic-sky.y4m')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(button('second.y4m')).toBeVisible();
});
