import { readFileSync } from 'node:fs';
import { expect, test } from './app';

test('a first start leads from a card to a findings report, and the palette finds what came of it', async ({
  app,
}) => {
  const page = await app.start(undefined, null);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const guide = page.getByRole('complementary', { name: 'First steps' });
  await expect(button('Flights')).toHaveAttribute('aria-current', 'page');
  await app.look('first-start');
  await button('Map the card').dblclick();
  await button('Make its short list').click({ timeout: 120_000 });
  await expect(guide).toContainText('Press C', { timeout: 120_000 });
  await expect(page.getByText(/^\d+ to review/)).toBeVisible();
  await page.keyboard.press('c');
  await expect(guide).toContainText('Step 4');
  await app.look('first-start-review');
  const report = await app.download(() => page.keyboard.press('Control+s'));
  expect(readFileSync(report, 'latin1')).toMatch(/^%PDF/);
  await expect(guide).toContainText('That is the whole way');

  await page.reload();
  await expect(button('Detect')).toHaveAttribute('aria-current', 'page');
  await expect(page.getByRole('alert').filter({ hasText: 'Exported' })).toHaveCount(0);
  await button('Skip these steps').click();
  await expect(guide).toBeHidden();

  async function find(text) {
    await page.keyboard.press('Control+k');
    await page.getByRole('textbox', { name: 'Find anything' }).fill(text);
  }
  await find('flights synthetic-card');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^synthetic-card/ })
    .click();
  await expect(page.getByRole('region', { name: 'Flights' })).toContainText(/synthetic-card.*Next: Re/);
  await app.look('flights-next');
  await find('card confirmed');
  await expect(page.getByRole('dialog').getByRole('button')).toHaveText([/^Object \d+, target/]);
  await app.look('palette');
  await page.keyboard.press('Enter');
  await expect(button('Detect')).toHaveAttribute('aria-current', 'page');
  await find('go video');
  await page.keyboard.press('Enter');
  await expect(button('Open clip')).toBeVisible();
});
