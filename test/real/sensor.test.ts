import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('sensor design on published libraries'), () => {
  it.each([
    ['spectra/klum/KLUM_spectra.csv', 181, 12, 350],
    ['spectra/berlin/library_berlin.sli', 75, 6, 460],
    ['spectra/ecostress', 3, 3, 350],
    // Six of its 39 rows repeat others.
    ['muufl-panels/spectra.csv', 33, 6, 367.7],
  ])('opens %s as it is', async (path, spectra, classCount, firstNm) => {
    const { spectrumCount, classes, wavelengthsNm } = await bandsightJson([
      'sensor',
      'library',
      sharedData(path),
    ]);
    expect([spectrumCount, classes.length, wavelengthsNm[0]]).toEqual([spectra, classCount, firstNm]);
    const brightest = Math.max(...classes.flatMap(({ mean }) => mean));
    expect(brightest).toBeGreaterThan(0.2);
    expect(brightest).toBeLessThan(1.1);
  });

  it('beats the largest class on KLUM, and names the filters in its gaps', async () => {
    const labels = ['--labels', sharedData('spectra/klum/KLUM_metadata.csv'), '--field', 'class'];
    const library = sharedData('spectra/klum/KLUM_spectra.csv');
    const { channels, accuracy, warnings } = await bandsightJson([
      'sensor',
      'select',
      library,
      ...labels,
      '--channels',
      '12',
    ]);
    expect(channels).toHaveLength(12);
    expect(accuracy.majority).toBeCloseTo(45 / 181);
    expect(accuracy.selected).toBeGreaterThan(0.42);
    expect(warnings).toContainEqual(expect.stringMatching(/in a gap of the spectra: 961 nm/));
  });

  it('shows a cube as the designed sensor would see it', async () => {
    const view = join(scratchFolder(), 'view.tif');
    const preview = ['--preview', sharedData('muufl-panels/scene.hdr'), '--preview-out', view];
    const library = sharedData('muufl-panels/spectra.csv');
    const { channels } = await bandsightJson(['sensor', 'select', library, '--channels', '4', ...preview]);
    const {
      scenes: [{ bands }],
    } = await bandsightJson(['info', view]);
    expect(bands.map(({ wavelengthNm }) => wavelengthNm).sort()).toEqual(
      channels.map(({ centreNm }) => centreNm).sort(),
    );
  });

  it('chooses among the measured bands of marked captures', async () => {
    const options = ['--imagery', '--channels', '3', '--classifier', 'forest'];
    const { channels, accuracy } = await bandsightJson(['sensor', 'select', sharedData('mucad'), ...options]);
    expect(channels).toHaveLength(3);
    expect(accuracy.selected).toBeGreaterThan(accuracy.majority);
  });
});
