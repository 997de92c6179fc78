import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

test('MUCAD goes from import, through grades, to a saved report', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const page = await app.start(sharedData('mucad'));
  await expect(page.getByText('Imported 23 scenes')).toBeVisible();
  await app.showScreen('Grades');
  await page.getByRole('button', { name: 'grey_green_netir_0' }).first().click();
  await page.getByRole('region', { name: 'Targets' }).getByRole('button', { name: /^grey/ }).click();
  const details = page.getByRole('region', { name: 'grey, 198 px' });
  await expect(details).toContainText(/(E Exposed|F Glaring)Score/);
  await expect(details).toContainText(/it is far (colder|brighter)/);
  const advice = page.getByRole('region', { name: 'What to change' });
  await expect(advice).toContainText('Change to a');
  await advice.getByLabel('One of ours').click();
  await expect(advice).toContainText('Only our own objects get advice');
  await page.keyboard.press('Control+z');
  await expect(advice.getByLabel('One of ours')).toBeChecked();
  await app.expectAccessible();
  await app.look('grades');

  await page.keyboard.press('p');
  await expect(page.getByText('The grade that grey would earn')).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await app.look('grades-siting');

  await page.keyboard.press('3');
  for (const [index, position] of [
    { x: 180, y: 220 },
    { x: 600, y: 400 },
  ].entries()) {
    await page.locator('.map').click({ position });
    await expect(page.getByLabel(`Name of Ground ${index + 1}`)).toBeVisible();
  }
  await expect(page.getByRole('region', { name: 'Ranking' }).getByRole('row')).toHaveCount(2 * 4);
  await app.look('grades-compare');
  await page.getByRole('button', { name: 'Find weights' }).click();
  await page
    .getByRole('button', { name: /^Move .* down/ })
    .first()
    .click();
  await page.getByLabel('Name of the weight set').fill('ours');
  await app.look('grades-delphi');
  await page.getByRole('button', { name: 'Save and use' }).click();
  await expect(page.getByText('Weights: ours.')).toBeVisible();

  await page.getByText('Table', { exact: true }).click();
  await expect(page.getByText('10 objects, 10 ours, 51 views')).toBeVisible({ timeout: 90_000 });
  await expect(page.getByText('It has not been graded yet.')).toHaveCount(0);
  for (const capture of [0, 1]) await page.getByLabel(`Select grass in grass_${capture}`).check();
  await page.getByRole('combobox', { name: 'Object’s name' }).fill('<b>=1+1');
  await page.getByRole('button', { name: 'Link 2 views' }).click();
  await expect(page.getByRole('cell', { name: '<b>=1+1', exact: true })).toHaveCount(5);
  await app.look('grades-table');

  await app.showScreen('Reports');
  await expect(page.getByRole('button', { name: 'Import', exact: true })).toBeHidden();
  await page.getByLabel('Handling banner').fill('EXERCISE <i>ONLY</i>');
  // Straight from the field, while the draft without the banner is still being drawn up.
  page.setDefaultTimeout(90_000);
  const pdf = await app.download(() => page.keyboard.press('Control+s'));
  await expect(page.frameLocator('iframe').getByText('EXERCISE <i>ONLY</i>').first()).toBeVisible();
  await app.look('report');
  const text = execFileSync('pdftotext', [pdf, '-'], { encoding: 'utf8' });
  for (const expected of ['Of 10 assets', 'EXERCISE <i>ONLY</i>', '<b>=1+1', '“ours”'])
    expect(text).toContain(expected);

  await page.getByLabel('Title').fill('Changed');
  await page.keyboard.press('Enter');
  await page
    .getByRole('region', { name: 'Saved reports' })
    .getByRole('button', { name: 'Camouflage report' })
    .click();
  const again = await app.download(() => page.getByRole('button', { name: 'Save as PDF' }).click());
  expect(readFileSync(again).equals(readFileSync(pdf))).toBe(true);
});
