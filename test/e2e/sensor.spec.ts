import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

async function addLibrary(app, path) {
  const { page } = app;
  await app.showScreen('Sensor');
  await page.getByRole('button', { name: 'Add a library' }).click();
  await app.choosePath(() => page.getByRole('menuitem', { name: 'From a file…' }).click(), sharedData(path));
}

async function design(page, channels) {
  await page.getByRole('textbox', { name: 'Channels' }).fill(`${channels}`);
  await page.getByRole('button', { name: 'Design', exact: true }).click();
  await expect(page.getByText(`Chose ${channels} channels.`)).toBeVisible({ timeout: 60_000 });
}

test('KLUM goes from import to a design sheet', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const page = await app.start();
  await addLibrary(app, 'spectra/klum/KLUM_spectra.csv');
  await expect(page.getByRole('button', { name: /KLUM_spectra\s*181/ })).toBeVisible({ timeout: 30_000 });
  await app.look('sensor-library');

  await design(page, 4);
  await design(page, 6);
  await expect(page.getByRole('table', { name: 'Accuracy' })).toContainText(
    /Equidistant.*largest class24.9 %/,
  );
  await expect(page.getByRole('button', { name: /^\d\. (Mahalanobis|Evenly)/ })).toHaveCount(2);
  await app.expectAccessible();
  await app.look('sensor-design');

  const save = async (name) => {
    await page.getByRole('button', { name: 'Use this design' }).click();
    return app.download(() => page.getByRole('menuitem', { name }).click());
  };
  const sheet = execFileSync('pdftotext', [await save('Design sheet as PDF'), '-'], { encoding: 'utf8' });
  expect(sheet).toContain('Sensor design: 6 channels for KLUM_spectra');
  expect(sheet).toContain('0.111 MP');
  expect(
    readFileSync(await save('Channels as CSV'), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(7);
});

test('the sample has a library to design for, and its marked regions make another', async ({ app }) => {
  const page = await app.start();
  await app.showScreen('Sensor');
  await expect(page.getByRole('button', { name: /^synthetic materials/ })).toBeVisible({ timeout: 120_000 });
  await design(page, 5);
  await expect(page.getByRole('table', { name: 'Accuracy' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0, { timeout: 20_000 });
  await app.look('sensor-sample');

  await page.getByRole('button', { name: 'Add a library' }).click();
  await page.getByRole('menuitem', { name: 'From marked regions…' }).click();
  await page.getByRole('button', { name: 'Collect', exact: true }).click();
  await expect(page.getByText('the design chooses among those')).toBeVisible({ timeout: 30_000 });
  await page.getByRole('combobox', { name: 'Judged by' }).click();
  await page.getByRole('option', { name: 'Random forest' }).click();
  await design(page, 2);
  await app.look('sensor-bands');

  await app.showScreen('Review');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undid a sensor design.')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Accuracy' })).toBeHidden();
  await page.keyboard.press('Control+Shift+z');
  await expect(page.getByRole('table', { name: 'Accuracy' })).toBeVisible();
});

test('a design is previewed on a cube, as a new scene', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const page = await app.start(sharedData('muufl-panels/scene.hdr'));
  await expect(page.getByText('Imported 1 scene')).toBeVisible();
  await addLibrary(app, 'muufl-panels/spectra.csv');
  await design(page, 4);
  await page.getByRole('button', { name: 'Use this design' }).click();
  await page.getByRole('menuitem', { name: /^Preview on/ }).click();
  await expect(page.getByText(/Added the scene .*simulated in 4 channels/)).toBeVisible();
});
