import { writeFlight } from '../support/captures';
import { expect, test } from './app';

test('a form keeps its edits and the settings of its result, and lends neither to the next flight', async ({
  app,
}, info) => {
  await writeFlight(info.outputPath('card/2026-06-03'), ['wood_0']);
  await writeFlight(info.outputPath('card/2026-06-10'), ['heath_0', 'heath_1']);
  const page = await app.start(info.outputPath('card'));
  await expect(page.getByText('Imported 3 scenes')).toBeVisible();
  const detector = page.getByRole('combobox', { name: 'Detector', exact: true });
  const note = page.getByText('was made with other settings');

  await app.showScreen('Detect');
  await page.getByRole('button', { name: 'Search the flight' }).click();
  const notice = await page.getByText(/objects? on the short list/).textContent();
  await expect(
    page.getByText(`Short list ${/: (\d+) object/.exec(notice)[1]}`, { exact: true }),
  ).toBeVisible();
  await detector.click();
  await page.getByRole('option', { name: 'Global RX' }).click();
  for (const screen of ['Review', 'Detect']) await app.showScreen(screen);
  await expect(note).toBeVisible();
  await expect(detector).toHaveValue('Global RX');
  await page.keyboard.press('n');
  await expect(detector).toHaveValue('Default');

  await page.getByText('Evaluate', { exact: true }).click();
  await page.getByRole('combobox', { name: 'Detectors' }).press('Backspace');
  await page.getByRole('button', { name: /^Evaluate on/ }).click();
  await expect(page.getByRole('row')).toHaveCount(3);
  await page.reload();
  await page.getByText('Evaluate', { exact: true }).click();
  await expect(page.locator('.mantine-Pill-label')).toHaveText(['Default', 'Global RX']);
  await expect(note).toBeHidden();
});

test('targets are marked by keyboard alone, in one class over scene after scene', async ({ app }, info) => {
  const page = await app.start(await writeFlight(info.outputPath('card'), ['wood_0', 'wood_1']));
  await expect(page.getByText('Imported 2 scenes')).toBeVisible();
  await page.getByRole('tab', { name: 'Mark' }).click();
  const className = page.getByRole('combobox', { name: 'Class of new targets' });
  await className.fill('tent');
  await page.keyboard.press('Enter');
  await expect(className).not.toBeFocused();
  await page.keyboard.press('r');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('button', { name: /^wood_1/ })).toHaveAttribute('aria-current', 'true');
  await page.waitForLoadState('networkidle');
  for (const key of ['Space', 'Shift+ArrowRight', 'Shift+ArrowDown', 'Space'])
    await page.keyboard.press(key, { delay: 300 });
  await expect(page.getByRole('region', { name: 'Targets' }).locator('.row').last()).toHaveText('tent');
});

test('two pictures of one flight are the pair to compare, and a date is never compared with itself', async ({
  app,
}, info) => {
  const page = await app.start(await writeFlight(info.outputPath('card'), ['wood_0', 'wood_1']));
  await expect(page.getByText('Imported 2 scenes')).toBeVisible();
  await app.showScreen('Change');
  const after = page.getByRole('combobox', { name: 'After' });
  await expect(page.getByRole('combobox', { name: 'Before' })).toHaveValue('wood_0');
  await expect(after).toHaveValue('wood_1');
  await expect(page.getByText('“wood_0” is taken as the earlier')).toBeVisible();
  await after.click();
  await page.getByRole('option', { name: 'wood_0' }).click();
  await expect(page.getByText('Before and after are the same')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Find changes' })).toBeDisabled();
});
