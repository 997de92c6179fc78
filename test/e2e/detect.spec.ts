import { cpSync } from 'node:fs';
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
