// `npm run screenshots` follows the manual on the synthetic sample, and takes each of its pictures again.
import { readdirSync } from 'node:fs';
import { expect, test } from '../e2e/app';

const IMAGES = 'docs/images';
/** Tiles and chips arrive after the text that announces them. */
const DRAWING_MS = 2500;

test('every picture of the manual is taken again', async ({ app }) => {
  const page = await app.start(undefined, null);
  page.setDefaultTimeout(120_000);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const seen = (text) => page.getByText(text).first().waitFor();
  const taken = [];
  async function take(name) {
    await app.jobsEnded();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(DRAWING_MS);
    const style = '.mantine-Notifications-root { display: none }';
    await page.screenshot({ path: `${IMAGES}/${name}.jpg`, quality: 80, style });
    taken.push(`${name}.jpg`);
  }
  async function showScene(name) {
    await app.showScreen('Review');
    await page.getByPlaceholder('Search').fill(name);
    await page
      .getByRole('button', { name: new RegExp(name) })
      .first()
      .click();
    await page.getByPlaceholder('Search').fill('');
    await page.getByPlaceholder('Search').blur();
  }

  await app.jobsEnded();
  await app.showScreen('Review');
  await button('Skip these steps').click();
  await take('visibility');
  await app.showScreen('Grades');
  await page.getByRole('region', { name: 'Targets' }).getByRole('button').first().click();
  await take('grading');
  await app.showScreen('Reports');
  await page.frameLocator('iframe').getByText('Camouflage report').first().waitFor();
  await take('reports');

  await app.showScreen('Training');
  await page.getByRole('button', { name: /^Train on/ }).click();
  await seen('(used)');
  await take('prediction');

  await showScene('orthophoto');
  await page.getByRole('tab', { name: 'Mark' }).click();
  await take('targets');
  await app.showScreen('Classify');
  await seen('Overall accuracy');
  await take('classification');

  await app.showScreen('Sensor');
  await button('Design').click();
  await page.getByRole('table', { name: 'Accuracy' }).waitFor();
  await take('sensor');
  await app.showScreen('Video');
  await button('Next track').click();
  await take('video');

  await app.showScreen('Change');
  await button('Try two synthetic dates').click();
  await page.getByRole('region', { name: 'History' }).waitFor();
  await take('change');

  await app.showScreen('Flights');
  await button('Try a synthetic card').click();
  await seen('placed by matching');
  await take('flights');
  await button('Find targets').click();
  await seen(/^\d+ to review/);
  await page.keyboard.press('c');
  await take('detection');

  expect(readdirSync(IMAGES).sort()).toEqual(taken.sort());
});
