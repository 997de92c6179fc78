import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './app';

const SIDE = 2400;

/** Four unnamed bands in UTM 32N at 10 cm, with a 30 m square in the middle that shows only in the last. */
function writeOrthophoto(folder) {
  const samples = new Uint16Array(4 * SIDE * SIDE).map((_, at) => {
    const x = at % SIDE;
    const y = Math.floor(at / SIDE) % SIDE;
    const band = Math.floor(at / SIDE ** 2);
    const isTarget = band === 3 && Math.abs(x - SIDE / 2) < 150 && Math.abs(y - SIDE / 2) < 150;
    return (isTarget ? 6000 : 2000) + 500 * Math.sin(x / (30 + band)) * Math.cos(y / 40) + ((x * y) % 97);
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'range.img'), samples);
  writeFileSync(
    join(folder, 'range.hdr'),
    `ENVI\nsamples = ${SIDE}\nlines = ${SIDE}\nbands = 4\ndata type = 12\nmap info = {UTM, 1, 1, 499880, 5400120, 0.1, 0.1, 32, North, WGS-84}`,
  );
  return join(folder, 'range.hdr');
}

test('opens a large orthophoto, draws a target, reads its TVI and exports it', async ({ app }, info) => {
  const page = await app.start(writeOrthophoto(info.outputPath('flown')));
  await page.getByRole('button', { name: 'Name the bands' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByLabel('Name of band 4')).toHaveValue('nir');
  await app.look('band-table');
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.getByRole('tab', { name: 'Mark' }).click();
  const { x, y, width, height } = await app.mapBox();
  const at = (dx, dy) => [x + width / 2 + dx, y + height / 2 + dy];
  async function click(dx, dy) {
    await page.mouse.move(...at(dx, dy));
    await page.mouse.click(...at(dx, dy));
    await page.waitForTimeout(500);
  }
  await page.getByRole('button', { name: 'Rectangle' }).click();
  await click(-25, -25);
  await click(25, 25);
  const tvi = page.getByTestId('target-tvi');
  await expect(tvi).toContainText(/^TVI: NIR 0\.0[1-9]\d+ · \w+ 0\.000/);
  await expect(page.getByTestId('cursor-readout')).toContainText(/48\.75\d+° N, 9\.000\d+° E32U NU/);

  const drawn = await tvi.textContent();
  await page.getByRole('button', { name: 'Select and reshape' }).click();
  await page.mouse.move(...at(25, 25));
  await page.waitForTimeout(500);
  await page.mouse.down();
  await page.mouse.move(...at(27, 27));
  await page.mouse.move(...at(90, 90), { steps: 5 });
  await page.mouse.up();
  await expect(tvi).not.toHaveText(drawn);
  await app.look('marking');
  await app.expectAccessible();
  await page.keyboard.press('Control+z');
  await expect(tvi).toHaveText(drawn);

  await page.getByRole('button', { name: 'Save as' }).click();
  const saved = await app.download(() => page.getByRole('menuitem', { name: 'GeoJSON' }).click());
  const [{ geometry, properties }] = JSON.parse(readFileSync(saved, 'utf8')).features;
  expect(geometry.coordinates[0][0][0][0]).toBeCloseTo(9, 3);
  expect(properties.best_band).toBe('nir');

  await page.getByRole('button', { name: 'Grow from a click' }).click();
  await click(0, 0);
  await expect(page.getByRole('region', { name: 'Targets' }).locator('.row')).toHaveCount(2);

  await page.getByRole('button', { name: 'Jobs' }).click();
  await expect(page.locator('[data-job=overviews]')).toHaveAttribute('data-state', 'done');

  renameSync(info.outputPath('flown'), info.outputPath('moved'));
  const again = await app.start();
  await app.choosePath(
    () => again.getByRole('button', { name: 'Find its files' }).click(),
    info.outputPath('moved'),
  );
  await expect(again.locator('.map')).toBeVisible();
  // The browser logs the requests that found the files gone.
  app.faults = app.faults.filter((fault) => !fault.includes('400'));
});

test('measures on the sample orthophoto, beside its neighbour, and goes to a position', async ({ app }) => {
  const page = await app.start();
  await page.getByLabel('Search scenes').fill('survey orthophoto');
  await expect(page.getByTestId('cursor-readout')).toContainText('1024 × 1024', { timeout: 60_000 });
  await page.getByRole('tab', { name: 'Mark' }).click();
  await page.getByRole('button', { name: 'Measure' }).click();
  const { x, y, width, height } = await app.mapBox();
  for (const dx of [-100, 100]) {
    await page.mouse.click(x + width / 2 + dx, y + height / 2);
    await page.waitForTimeout(500);
  }
  const metres = Number.parseFloat(await page.getByTestId('measurement').textContent());
  expect(metres).toBeCloseTo((200 * 102.4) / (0.97 * height), 0);
  await page.getByRole('button', { name: 'Zoom out' }).click();
  await page.addStyleTag({ content: '.mantine-Notification-root { display: none }' });
  await page.mouse.move(x + width / 2 + 50, y + height / 2 + 90);
  await app.look('sample-orthophoto');
  await page.getByLabel('Position').fill('600020 5399980');
  await page.keyboard.press('Enter');
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await expect(page.getByTestId('cursor-readout')).toContainText(/x (199|200), y (199|200)/);
});
