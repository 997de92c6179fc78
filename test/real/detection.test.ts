import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { evaluateDetectors } from '#main/features/detection/evaluate-detectors';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { bandsightJson } from '../support/cli';
import { MUUFL_MIDDLES, MUUFL_PANELS, MUUFL_TRUTH, withoutWavelengths } from '../support/muufl';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

/** The sites that the default detector was tuned on. */
const TUNING = /^(grey_green_netir|netgb_car|person|hedge)_\d/;

/** A MUCAD folder of the captures that `keep` accepts. */
function mucadPart(keep) {
  const folder = scratchFolder();
  copyFileSync(sharedData('mucad/labels.yaml'), join(folder, 'labels.yaml'));
  for (const part of ['captures', 'targets']) {
    mkdirSync(join(folder, part));
    for (const file of readdirSync(sharedData(`mucad/${part}`)).filter(keep))
      copyFileSync(sharedData(`mucad/${part}/${file}`), join(folder, part, file));
  }
  return folder;
}

function print(title, evaluations) {
  const lines = evaluations.map(
    ({ label, meanAuc, auc, foundInTopTen, targets, foundAgainstFalseAlarms: curve }) =>
      `${label}: AUC ${meanAuc.toFixed(3)}, worst ${Math.min(...Object.values<number>(auc)).toFixed(3)}, ` +
      `${foundInTopTen} of ${targets} in the top ten, ${curve.findLast(([alarms]) => alarms <= 4)[1]} at 4 false alarms per megapixel`,
  );
  console.info([title, ...lines].join('\n  '));
  return evaluations;
}

describe.skipIf(NO_SHARED)(onRealData('detection'), { timeout: 180_000 }, () => {
  const evaluate = async (title, folder, ...options) =>
    print(title, (await bandsightJson(['detect', folder, '--evaluate', ...options])).evaluations);

  it('finds MUCAD’s targets with no settings, and learns across sites', async () => {
    const [found, rx, learned] = await evaluate('MUCAD', sharedData('mucad'), 'default,rx,learned');
    expect(found.targets).toBe(51);
    expect(found.meanAuc).toBeGreaterThanOrEqual(0.98);
    expect(Math.min(...Object.values<number>(found.auc))).toBeGreaterThan(0.93);
    expect(found.foundInTopTen).toBeGreaterThanOrEqual(46);
    // Global RX has no settings, so its known figure checks the scoring itself.
    expect(rx.meanAuc).toBeCloseTo(0.755, 2);
    expect(learned.foundInTopTen).toBeGreaterThanOrEqual(46);
  });

  it('holds on the sites that it was not tuned on, also on three recommended bands', async () => {
    const model = join(scratchFolder(), 'model');
    await bandsightJson([
      'train',
      mucadPart((file) => TUNING.test(file)),
      '--out',
      model,
      '--grid',
      'paper',
      '--groups',
      'any',
    ]);
    const heldOut = mucadPart((file) => !TUNING.test(file));
    const [all, three] = await evaluate('Held-out sites', heldOut, 'default', '--model', model);
    const [fixed] = await evaluate('Red, NIR and LWIR', heldOut, 'default', '--use', 'red,nir,lwir');
    expect(all.targets).toBe(27);
    expect(all.meanAuc).toBeGreaterThanOrEqual(0.98);
    expect(all.foundInTopTen).toBeGreaterThanOrEqual(25);
    expect(three.foundInTopTen).toBeGreaterThanOrEqual(25);
    expect(three.foundInTopTen).toBeGreaterThan(fixed.foundInTopTen);
  });

  describe.each([
    ['detect', MUUFL_TRUTH],
    ['panels', MUUFL_MIDDLES],
    ['panels', MUUFL_PANELS],
  ])('MUUFL %s', (name, targets) => {
    it.each(['with', 'without'])(
      'is searched at least as well as by global RX, %s wavelengths',
      async (kind) => {
        const path = kind === 'with' ? sharedData(`muufl-panels/${name}.img`) : withoutWavelengths(name);
        const variants = ['default', 'rx'].map((method) => ({
          label: method,
          settingsFor: async () => ({ ...DEFAULT_DETECTOR, method }),
        }));
        const scenes = [{ site: name, source: describeFile(path), targets }];
        const [found, rx] = print(
          `MUUFL ${name}, ${targets.length} targets, ${kind} wavelengths`,
          await evaluateDetectors(scenes, variants, 1, new Work(inlineRunner)),
        );
        expect(found.meanAuc).toBeGreaterThanOrEqual(rx.meanAuc);
      },
    );
  });

  it('finds MUUFL’s panel from its library spectrum', async () => {
    const library = [
      '--spectrum',
      sharedData('muufl-panels/spectra.csv'),
      '--like',
      'Blue Calibration Panel',
    ];
    const { scenes } = await bandsightJson(['detect', sharedData('muufl-panels/panels.hdr'), ...library]);
    const [{ x, y }] = scenes[0].candidates;
    expect(Math.hypot(x - 4.5, y - 9)).toBeLessThan(3);
  });
});
