import { NO_SHARED, sharedData } from '../support/shared';
import { expect, test } from './app';

async function train(app, scenes) {
  const { page } = app;
  await app.showScreen('Training');
  await page.getByRole('combobox', { name: 'Grids' }).click();
  await page.getByRole('option', { name: 'Quick' }).click();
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
