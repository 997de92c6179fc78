import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { seededRandom } from '#main/shared/random';
import { writeEnvi } from '../support/envi';
import { syntheticSource } from '../support/rasters';
import { expect, test } from './app';

const HEADER = 'map info = {UTM, 1, 1, 500000, 5300000, 0.25, 0.25, 32, North, WGS-84}';

/** Synthetic noise with two bright spots. */
function writeField(folder) {
  mkdirSync(folder, { recursive: true });
  const random = seededRandom(1);
  const isSpot = (x, y) => Math.hypot(x - 30, y - 30) < 5 || Math.hypot(x - 90, y - 80) < 5;
  const bands = {
    red: (x, y) => 40 + 5 * random() + 100 * Number(isSpot(x, y)),
    nir: () => 120 + 5 * random(),
  };
  return writeEnvi(`${folder}/field.img`, syntheticSource(128, 128, bands), { header: HEADER });
}

test('findings are exported under an author, and another station’s are merged and decided', async ({
  app,
}, info) => {
  const page = await app.start(await writeField(info.outputPath('flight')));
  const button = (name) => page.getByRole('button', { name, exact: true });
  await expect(page.getByText('Imported 1 scene')).toBeVisible();
  await app.showScreen('Detect');
  await page.getByRole('button', { name: /^Search/ }).click();
  await expect(page.getByText('2 to review')).toBeVisible();
  await page.keyboard.press('c');
  await expect(page.getByText('1 to review')).toBeVisible();

  await page.getByText(/^Short list/).hover({ position: { x: 20, y: 8 } });
  await expect(page.getByRole('tooltip')).toContainText('stand out from its plain ground');

  // The palette offers any button of the screen.
  await page.keyboard.press('Control+k');
  await page.getByRole('textbox', { name: 'Find anything' }).fill('export');
  await page.keyboard.press('Enter');
  await page.getByLabel('Author, or station').fill('Station A');
  await app.look('findings-export');
  const csv = readFileSync(await app.download(() => button('CSV').dblclick()), 'utf8');
  expect(csv.trim().split('\n')).toEqual([expect.any(String), expect.stringContaining('Station A')]);

  const theirs = info.outputPath('theirs.csv');
  writeFileSync(
    theirs,
    csv.replace('Station A', 'Station B').replace(',confirmed,target,', ',confirmed,tent,'),
  );
  await button('Merge').click();
  await app.choosePath(() => button('Merge a file…').click(), theirs);
  await expect(page.getByText('Merged 1 finding: 1 for you to decide.')).toBeVisible();
  await app.expectAccessible();
  await app.look('findings-merge');
  await button('Take theirs').click();
  await expect(page.getByRole('row').last()).toContainText(/tent.*tent.*Theirs taken/);
  await page.getByRole('button', { name: /^Show no/ }).click();
  await page.keyboard.press('Control+z');
  await expect(page.getByRole('button', { name: /^Merge\s*1$/ })).toBeVisible();
});
