import { readFileSync } from 'node:fs';
import { seededRandom } from '../../src-main/shared/random';
import { writeEnvi } from '../support/envi';
import { syntheticSource } from '../support/rasters';

import { expect, test } from './app';

// Noise, since bands whose patterns are shifted copies of each other would be taken as out of register.
const random = seededRandom(1);
const field = (grass, sand) => (x) => (x < 200 ? grass : sand) + 13 * random();

test('regions are drawn, the scene is classified, and the accuracy is read', async ({ app }, info) => {
  const scene = await writeEnvi(
    info.outputPath('field.img'),
    syntheticSource(400, 400, { green: field(70, 110), red: field(45, 120), nir: field(160, 130) }),
  );
  let page = await app.start(scene);
  await expect(page.getByText('No targets in this scene')).toBeVisible();
  await app.showScreen('Classify');
  await page.getByRole('button', { name: 'Rectangle' }).click();
  const { x, y, width, height } = await app.mapBox();
  for (const [name, left] of [
    ['grass', -170],
    ['sand', 90],
  ]) {
    await page.getByRole('combobox', { name: 'Class of new regions' }).fill(name);
    for (const top of [-160, 60]) {
      for (const step of [0, 70]) {
        await page.mouse.click(x + width / 2 + left + step, y + height / 2 + top + step);
        await page.waitForTimeout(400);
      }
    }
  }
  await expect(page.getByTestId('headline')).toHaveText('Overall accuracy 100.0 %, kappa 1.000');
  await expect(page.getByTitle('Regions')).toHaveText(['2', '2']);
  // The click that leaves a field counts too.
  await page.getByRole('tab', { name: 'Method' }).click();
  await page.getByLabel('Sieve, pixels').fill('2');
  await page.getByRole('button', { name: 'Classify the scene' }).click({ delay: 100 });
  await page.getByRole('tab', { name: 'Accuracy' }).click();
  await expect(page.getByRole('row', { name: /^sand 80,000/ })).toContainText('50.0 %');
  await page.getByRole('button', { name: /^grass mapped as grass/ }).click();
  await expect(page.getByText('grass, mapped as grass')).toBeVisible();
  await app.expectAccessible();

  page = await app.start();
  await app.showScreen('Classify');
  await page.getByRole('button', { name: 'Save…' }).click();
  await app.choosePath(
    () => page.getByRole('menuitem', { name: 'Areas' }).click(),
    info.outputPath('areas.csv'),
    true,
  );
  await expect(() =>
    expect(readFileSync(info.outputPath('areas.csv'), 'utf8')).toContain('grass,80000'),
  ).toPass();
});

test('the sample orthophoto is previewed, ruled and compared', async ({ app }) => {
  const page = await app.start();
  await page.getByPlaceholder('Search').fill('orthophoto');
  await page.getByRole('button', { name: /^orthophoto/ }).click({ timeout: 90_000 });
  await page.getByRole('tab', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('table', { name: 'Band offsets' })).toContainText('0.0 px');
  await app.look('tools');
  await app.showScreen('Classify');
  await expect(page.getByTestId('headline')).toContainText('Overall accuracy');
  await app.expectAccessible();
  await app.look('classify');
  await page.getByRole('button', { name: 'Classify the scene' }).click();
  await page.getByRole('tab', { name: 'Accuracy' }).click();
  await expect(page.getByRole('columnheader', { name: 'Hectares' })).toBeVisible();
  await app.look('classify-accuracy');

  await page.getByRole('tab', { name: 'Method' }).click();
  await page.getByRole('combobox', { name: 'Method' }).click();
  await page.getByRole('option', { name: 'Decision rules' }).click();
  for (const [name, condition] of [
    ['ground', 'red > 0'],
    ['trees', 'ndvi > 0.75'],
  ]) {
    await page.getByRole('textbox', { name: 'Class of the new rule' }).fill(name);
    await page.getByRole('textbox', { name: 'Condition of the new rule' }).fill(condition);
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await expect(page.getByTestId('rule').last().getByRole('textbox').first()).toHaveValue(name);
  }
  await expect(page.getByTestId('rule').last()).toContainText('0.0 %');
  await page.getByRole('button', { name: 'Move rule 2 up' }).click();
  await expect(page.getByTestId('rule').first()).toContainText(/(?<!\d)\d?[1-9]0?\.\d %|[1-9]0\.\d %/);
  await app.expectAccessible();
  await app.look('classify-rules');

  await page.getByText('Evaluate', { exact: true }).click();
  await page.getByRole('button', { name: 'Evaluate 6 runs' }).click();
  await expect(page.getByRole('row', { name: /^Random forest/ })).toContainText('MB');
  await app.expectAccessible();
  await app.look('classify-compare');
});
