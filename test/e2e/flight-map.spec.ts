import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeBandFile } from '#main/formats/cameras/write-band-file';
import { renderRawCapture } from '#main/sample/card';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { expect, test } from './app';

/** A synthetic card of a panel's shot and six captures, the last of which has no fix. */
function writeCard(folder) {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index <= 6; index++)
    for (const [name, band] of renderRawCapture({ ...SAMPLE_CARD, lines: 2, perLine: 3, bands: 4 }, index))
      writeFileSync(join(folder, name), encodeBandFile(index === 6 ? { ...band, position: null } : band));
  return folder;
}

test('a card is mapped, moved onto an orthophoto, and opened as one scene', async ({ app }, info) => {
  const page = await app.start(writeCard(info.outputPath('card')));
  await expect(page.getByText('Imported 7 scenes')).toBeVisible({ timeout: 120_000 });
  await app.showScreen('Flights');
  const cover = page.getByRole('region', { name: 'Cover' });
  await expect(cover).toContainText('5 captures placed by matching');
  await expect(cover).toContainText('IMG_0000: it shows a calibration panel');
  await expect(cover).toContainText('IMG_0006: it has no GPS position');
  await expect.poll(async () => (await app.mapPixels()).spread).toBeGreaterThan(15);

  const map = page.locator('.map');
  async function click(right, down) {
    const { width, height } = await app.mapBox();
    await map.click({ position: { x: width / 2 + right, y: height / 2 + down } });
  }
  await click(-60, 0);
  await expect(
    page.getByRole('region', { name: 'Views of this spot' }).getByRole('row').first(),
  ).toContainText('IMG_0002');
  await page.keyboard.press('f');
  await app.expectAccessible();
  await app.look('flight-map');

  const older = info.outputPath('older.tif');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await app.choosePath(() => page.getByRole('menuitem', { name: 'GeoTIFF' }).click(), older, true);
  await expect.poll(() => existsSync(older), { timeout: 60_000 }).toBe(true);
  await app.import(older, 'Single');
  await expect(page.getByText('Imported 1 scene')).toBeVisible();
  await app.showScreen('Flights');
  await page.getByRole('button', { name: /7 scenes/ }).click();
  await page.getByLabel('Orthophoto underneath').first().click();
  await page.getByRole('option', { name: 'older' }).click();
  await page.getByRole('button', { name: 'Move the flight onto it' }).click();
  for (const [step, right] of [-150, -110, 100, 140].entries()) {
    await expect(page.getByText(`Step ${step + 1} of 4`)).toBeVisible();
    if (step === 1) await app.look('flight-moving');
    await click(right, 0);
  }
  await expect(page.getByRole('button', { name: /^Undo moving the flight/ })).toBeEnabled();
  await app.look('flight-moved');

  await page.getByRole('button', { name: 'Open as a scene' }).click();
  await expect(page.getByRole('navigation').getByRole('button', { name: 'Review' })).toHaveAttribute(
    'aria-current',
    /./,
    { timeout: 60_000 },
  );
  await expect(page.getByTestId('cursor-readout')).toHaveAttribute('data-placed');
  // The picture of the scene that was open before fills only a corner.
  await expect.poll(async () => (await app.mapPixels()).colour, { timeout: 30_000 }).toBeGreaterThan(30);
  await app.look('mosaic-scene');
});
