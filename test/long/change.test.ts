import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { metresFrom } from '#main/shared/georeference';
import { moveMucadTargets } from '../support/change';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

/** The sites that the default method was tuned on. */
const TUNING = /^(grey_green_netir|netgb_car|hedge)_\d/;

/** A folder of some of a card's files. */
function partOf(card, keep) {
  const folder = join(scratchFolder(), 'card');
  mkdirSync(folder);
  for (const file of readdirSync(sharedData(card)).filter(keep))
    symlinkSync(sharedData(`${card}/${file}`), join(folder, file));
  return folder;
}

describe.skipIf(NO_SHARED)(onRealData('change, at length'), () => {
  test('a net or hedge of MUCAD that is moved is the first change, nine times in ten', async () => {
    const outcomes = [];
    for (const isTuning of [true, false]) {
      const own = await moveMucadTargets(({ name }) => TUNING.test(name) === isTuning);
      console.info(
        isTuning ? 'Tuning sites' : 'Others',
        own.map((outcome) => `\n  ${Object.values(outcome).join(' ')}`).join(''),
      );
      outcomes.push(...own);
    }
    expect(outcomes.filter(({ isFirst }) => isFirst).length).toBeGreaterThanOrEqual(0.9 * outcomes.length);
    // Its old place gets a patch of other ground, which is a thing itself, so only the new place has a right kind.
    expect(outcomes.filter(({ to }) => to === 'appeared').length).toBeGreaterThanOrEqual(11);
  });

  test('a lone capture with only its tags is registered to an orthophoto, and takes its positions from that', async () => {
    const orthophoto = join(scratchFolder(), 'early.tif');
    await bandsightJson(['mosaic', sharedData('cards/garfield/early'), '--out', orthophoto, '--gsd', '0.15']);
    const capture = partOf('cards/garfield/late', (file) => file.includes('_0137_'));
    const { changes: there } = await bandsightJson(['change', orthophoto, capture]);
    const { changes: back } = await bandsightJson(['change', capture, orthophoto]);
    const placeOf = ({ longitude, latitude }) => [longitude, latitude];
    const gone = there.find(({ kind }) => kind === 'gone');
    const same = back.find((one) => Math.hypot(...metresFrom(placeOf(gone), placeOf(one))) < 1.5);
    expect(same).toMatchObject({ kind: 'appeared', errorM: gone.errorM });
  });

  test.each([
    ['cards/garfield/early', /_000[012]_/],
    ['cards/garfield/early', /_00(00|02|91)_/],
    ['cards/garfield/late', /_01(36|37|68)_/],
    ['cards/brighton', /[02468]\.JPG/i],
  ])(
    'the captures of %s that match %s differ from the others in at most three places',
    async (card, pattern) => {
      const halves = [true, false].map((isFirst) => partOf(card, (file) => pattern.test(file) === isFirst));
      const { changes } = await bandsightJson(['change', ...halves]);
      console.info(
        card,
        pattern,
        changes.map(({ kind, score, x, y }) => `${kind} ${score.toFixed(1)} at ${x | 0}, ${y | 0}`),
      );
      expect(changes.length).toBeLessThanOrEqual(3);
    },
  );
});
