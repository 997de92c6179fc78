import { readFileSync } from 'node:fs';
import { expect, test } from './app';

test('the sample’s two dates are compared, reviewed by key and exported, and all outlasts a restart', async ({
  app,
}) => {
  let page = await app.start();
  await app.showScreen('Change');
  await page.getByRole('button', { name: 'Try two synthetic dates' }).click({ timeout: 120_000 });
  const objects = () => page.getByRole('region', { name: 'Objects' });
  await expect(objects()).toContainText('91 % of the earlier ground', { timeout: 120_000 });
  await expect(page.getByRole('group', { name: 'Before and after' }).locator('svg')).toHaveCount(14);
  await expect(page.getByRole('region', { name: 'History' }).locator('figcaption')).toHaveText([
    '2026-09-14',
    '2026-09-21',
  ]);
  await expect(page.getByRole('slider', { name: 'Swipe position' })).toBeVisible();
  await expect.poll(async () => (await app.mapPixels()).colour).toBeGreaterThan(15);
  await app.expectAccessible();
  await app.look('change');
  await app.jobsEnded();

  const titles = page.locator('[data-pane-title]');
  await page.keyboard.press('m');
  for (const date of [/^After/, /^Before/]) await expect(titles).toHaveText([date]);
  await page.getByText('Side by side').click();
  await expect(titles).toHaveText([/^Before/, /^After/]);
  await page.getByRole('button', { name: /^Object 1:/ }).click();
  for (const key of ['z', 'c', 'x']) await page.keyboard.press(key);
  await expect(page.getByRole('button', { name: 'Object 2: Rejected' })).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(page.getByRole('button', { name: 'Object 2: To review' })).toHaveAttribute(
    'aria-current',
    'true',
  );
  await app.look('change-side-by-side');

  await page.getByRole('button', { name: 'Export' }).click();
  const saved = await app.download(() => page.getByRole('button', { name: 'GeoJSON' }).click());
  expect(JSON.parse(readFileSync(saved, 'utf8')).features).toMatchObject([
    { properties: { number: 1, verdict: 'confirmed', change: expect.stringMatching(/./) } },
  ]);

  await page.getByRole('button', { name: 'Swap the two' }).click();
  await expect(page.getByText('The second was flown before the first')).toBeVisible();
  await page.keyboard.press('d');
  await expect(page.getByRole('group', { name: 'Before and after' }).locator('svg')).toHaveCount(14);
  await expect(page.locator('.chip-blank')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'History' })).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(objects()).toBeHidden();
  await page.getByLabel('After', { exact: true }).first().click();
  await page.getByRole('option').first().click();
  await page.keyboard.press('d');
  await expect(page.getByRole('main').getByText(/no place on the Earth|do not overlap/)).toBeVisible();
  await app.look('change-refused');

  page = await app.start();
  await app.showScreen('Change');
  await expect(page.getByRole('button', { name: 'Object 1: Confirmed' })).toBeVisible();
});
