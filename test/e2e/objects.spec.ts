import { execFileSync } from 'node:child_process';
import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

test('a real card goes from import to a findings report', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const page = await app.start(sharedData('cards/garfield/early'));
  await expect(page.getByText('Imported 6 scenes.')).toBeVisible({ timeout: 120_000 });
  await app.showScreen('Detect');
  await expect(page.getByText('Search the flight (D)')).toBeVisible();
  await page.keyboard.press('d');
  await expect(page.getByText(/^Searched [\d.]+ ha in 6 scenes/)).toBeVisible({ timeout: 120_000 });
  const first = page.getByRole('region', { name: 'Object 1', exact: true });
  await expect(first).toContainText(/\d\d[A-Z] [A-Z]{2} \d{5} \d{5} ± \d m/);
  const [reference] = /\d\d[A-Z] [A-Z]{2} \d{5} \d{5}/.exec(await first.textContent());

  await page.keyboard.press('t');
  await page.keyboard.type('Beside the path, facing east');
  await page.keyboard.press('Enter');
  await page.keyboard.press('k');
  await page.keyboard.type('car');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('combobox', { name: 'Class' })).not.toBeFocused();
  for (const key of ['c', 'c', 'x']) await page.keyboard.press(key);
  await expect(page.getByText('Confirmed 2', { exact: true })).toBeVisible();
  await app.expectAccessible();
  await app.look('objects');

  await page.getByRole('button', { name: 'Export' }).click();
  const report = await app.download(() => page.getByRole('button', { name: 'Findings report' }).click());
  const text = execFileSync('pdftotext', ['-layout', report, '-'], { encoding: 'utf8' });
  expect(text).toContain('Beside the path, facing east');
  expect(text).toContain(reference);

  await page.setViewportSize({ width: 1024, height: 700 });
  await page
    .getByRole('button', { name: 'Light theme' })
    .or(page.getByRole('button', { name: 'Dark theme' }))
    .click();
  await page.keyboard.press('m');
  await page.keyboard.press('o');
  await expect(page.getByText(/Default score, from/)).toBeVisible();
  const overflowing = await page
    .locator('.bar, .legend-bar')
    .evaluateAll((bars) =>
      bars.filter((bar) => bar.scrollWidth > bar.clientWidth).map((bar) => bar.textContent),
    );
  expect(overflowing).toEqual([]);
});
