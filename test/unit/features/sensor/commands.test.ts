import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bandsight, bandsightJson } from '../../../support/cli';
import { libraryCsv, madeUpLibrary, scratchFile, TELLING_NM } from '../../../support/spectra';

const libraryFile = (count = 160) => scratchFile('made-up.csv', libraryCsv(madeUpLibrary({ count })));

it('finds the ranges in which classes differ, and beats equidistant channels', async () => {
  const design = await bandsightJson(['sensor', 'select', libraryFile(), '--channels', '3']);
  expect(design.channels.map(({ centreNm }) => centreNm).sort((a, b) => a - b)).toEqual(TELLING_NM);
  expect(design.accuracy.selected).toBeGreaterThan(0.95);
  expect(design.accuracy.equidistant).toBeLessThan(0.3);
  expect(design.accuracy.majority).toBe(1 / 8);
  expect(design.judgement.enough).toBe(3);
});

it('chooses among the user’s own filters, judged by a forest', async () => {
  const filters = scratchFile(
    'filters.csv',
    'nm,A,B\n530,0,0\n550,90,0\n570,0,0\n680,0,0\n700,0,90\n720,0,0',
  );
  const options = ['--channels', '1', '--filters', filters, '--classifier', 'forest'];
  const { channels } = await bandsightJson(['sensor', 'select', libraryFile(), ...options]);
  expect(channels).toEqual([{ name: 'A', centreNm: 550, widthNm: 20, cost: 1 }]);
});

it('finishes with a class too small for five folds and a filter out of range, and names both', async () => {
  const options = ['--channels', '2', '--to', '1900', '--count', '16'];
  const { warnings } = await bandsightJson(['sensor', 'select', libraryFile(39), ...options]);
  expect(warnings).toContain('Too few spectra for five folds: kind 7 (4).');
  expect(warnings).toContain('Filters left out, outside the range of the spectra: 1800 nm, 1900 nm.');
});

it.each([
  [() => ['--channels', '53'], /53 channels .* only 52 usable filters/],
  [
    () => ['--labels', scratchFile('labels.csv', 'id,class\nelm,leaf')],
    /labels.csv: the labels match no spectrum/,
  ],
  [() => ['--field', 'colour'], /no field "colour"/],
])('refuses bad input with its cause: %#', async (options, cause) => {
  const { status, stderr } = await bandsight(['sensor', 'select', libraryFile(), ...options()]);
  expect(stderr).toMatch(cause);
  expect(status).toBe(2);
});

it('never writes over an input', async () => {
  const library = libraryFile();
  const labels = library.replace('.csv', '_labels.csv');
  const curves = scratchFile('lamp.csv', 'nm,lamp\n300,1\n900,1\n1800,1');
  writeFileSync(labels, 'id,class\ns0,a\ns1,b');
  for (const input of [library, labels, curves]) {
    const before = readFileSync(input, 'utf8');
    const { status } = await bandsight([
      'sensor',
      'select',
      library,
      '--illumination',
      curves,
      '--csv',
      input,
    ]);
    expect([status, readFileSync(input, 'utf8')]).toEqual([2, before]);
  }
});
