import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

async function train(app, scenes) {
  const { page } = app;
  await app.showScreen('Training');
  await page.getByRole('combobox', { name: 'Grids' }).click();
  await page.getByRole('option', { name: 'Quick' }).click();
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await page.getByRole('textbox', { name: 'Error that is ignored' }).fill('0,005 0.001');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Error that is ignored' })).toHaveValue('0.005; 0.001');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: `Train on ${scenes} scenes` }).click();
  await expect(page.getByText('(used)')).toBeVisible({ timeout: 90_000 });
}

test('trains on MUCAD, reads the dashboard and gets a recommendation', async ({ app }) => {
  test.skip(Boolean(NO_SHARED), NO_SHARED);
  const page = await app.start(sharedData('mucad'));
  await expect(page.getByRole('alert').filter({ hasText: 'Imported' })).toBeVisible({ timeout: 60_000 });
  await train(app, 23);
  await expect(page.getByRole('columnheader', { name: 'Sites held out: Top-1' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Random split: Top-1' })).toBeVisible();
  await expect(page.getByRole('alert').filter({ hasText: 'Tuned' })).toBeHidden();
  await app.look('training-mucad');
  await app.expectAccessible();
  await page
    .getByRole('region', { name: /^Misses/ })
    .getByRole('button')
    .first()
    .click();
  await page.getByRole('tab', { name: 'Predict' }).click();
  await expect(
    page.getByRole('region', { name: 'Recommended bands' }).getByRole('button', { name: /^\d\. / }),
  ).toHaveCount(6);
  await app.look('predict-mucad');
});

test('trains on the sample, and shows an optimised index as a layer', async ({ app }) => {
  const page = await app.start();
  await app.jobsEnded();
  await page.setViewportSize({ width: 1024, height: 700 });
  await train(app, 24);
  const form = await page.getByRole('region', { name: 'Data' }).boundingBox();
  const notices = await page.locator('.notices[data-position=bottom-left]').boundingBox();
  expect(notices.x).toBeGreaterThan(form.x + form.width);
  await page.setViewportSize({ width: 1366, height: 768 });
  await expect(page.getByRole('alert').filter({ hasText: 'Tuned' })).toBeHidden();
  await app.look('training');
  await page.reload();
  await expect(page.getByText('(used)')).toBeVisible();
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await expect(page.getByRole('textbox', { name: 'Error that is ignored' })).toHaveValue('0.005; 0.001');
  await page.keyboard.press('Escape');
  await expect(page.getByText('was made with other settings')).toBeHidden();
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Undid adding the model')).toBeVisible();
  await expect(page.getByText('(used)')).toBeHidden();
  await page.keyboard.press('Control+Shift+z');
  await expect(page.getByText('(used)')).toBeVisible();
  await page.getByRole('button', { name: 'Optimise' }).click();
  await expect(page.getByText('Held-out TVI')).toBeVisible({ timeout: 90_000 });
  await app.showScreen('Review');
  await page.getByRole('tab', { name: 'Predict' }).click();
  await page.getByRole('combobox', { name: 'Show on the map' }).click();
  await page.getByRole('option', { name: 'Linear ratio, group any' }).click();
  await expect(page.getByRole('figure').filter({ hasText: 'Linear ratio' })).toBeVisible();
  await expect(page.getByRole('alert').filter({ hasText: 'ready' })).toBeHidden();
  await app.look('index-layer');
  await app.expectAccessible();
});
