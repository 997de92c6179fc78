import { join } from 'node:path';
import { writePicture } from '../support/captures';
import { field, panelScene, writeBandFile, writeCapture } from '../support/cards';
import { expect, test } from './app';

test('asks for a panel’s albedos, says what values are, and sets no-data', async ({ app }, info) => {
  const card = info.outputPath('card');
  writeCapture(card, 0, await panelScene('RP04-1234567-OB'));
  writeCapture(card, 1, field);
  const shot = join(card, 'ortho', 'DJI_20260603120000_0001');
  const isFill = (x, y) => Math.abs(x - 96) + Math.abs(y - 72) > 110;
  for (const band of ['G', 'R', 'NIR'])
    writeBandFile(`${shot}_MS_${band}.TIF`, (x, y) => (isFill(x, y) ? 0 : 9e4 * field(x, y)));
  await writePicture(`${shot}_D.JPG`, (x, y) => [8 * x, 8 * y, 90]);
  const page = await app.start(card);
  const scenes = page.getByRole('list', { name: 'Scenes' });
  await expect(scenes).toContainText('No targets · relative');
  await scenes.getByText('IMG_0000').click();
  await page.getByRole('tab', { name: 'Tools' }).click();
  await app.look('panel-found');

  await page.getByRole('button', { name: 'Enter the albedos' }).click();
  for (const band of ['Blue', 'Green', 'Red']) await page.getByRole('dialog').getByLabel(band).fill('0,5');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/^NIR.*the albedo is missing/)).toBeVisible();
  await page.getByRole('dialog').getByLabel('NIR').fill('50');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByText('Expected a number above 0 up to 1')).toBeVisible();
  await app.look('albedos');
  await app.expectAccessible();
  await page.getByRole('dialog').getByLabel('NIR').fill('0.5');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Enter the albedos' })).toBeHidden();
  await scenes.getByText('IMG_0001').click();
  const calibration = page.getByRole('region', { name: 'Calibration' });
  await expect(calibration).toContainText('Values are reflectance, by the panel.');
  await calibration.getByLabel('Light', { exact: true }).selectOption('none');
  await expect(calibration).toContainText('Values are radiance');
  await app.look('calibration');

  await scenes.getByText('0001_MS').click();
  await page.getByRole('button', { name: 'Band table' }).click();
  await page.getByRole('textbox', { name: 'No-data' }).fill('1e');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Expected a number.')).toBeVisible();
  await page.getByRole('textbox', { name: 'No-data' }).press('Escape');
  await expect(page.getByRole('textbox', { name: 'No-data' })).toHaveValue('0');
  await app.look('no-data');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Keep those pixels' }).click();
  await expect(page.getByRole('textbox', { name: 'No-data' })).toHaveValue('');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Add as a scene' }).click();
  await expect(scenes).toContainText('0001_D');
  await app.look('other-lenses');
});
