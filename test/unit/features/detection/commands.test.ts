import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { inTarget, SIDE, writeFlight } from '../../../support/captures';
import { bandsight, bandsightJson } from '../../../support/cli';
import { scratchFolder } from '../../../support/scratch';

const flight = (names = ['a_0']) => writeFlight(scratchFolder(), names);

it.each([
  ['default', []],
  ['rx', []],
  ['local-rx', ['--windows', '13,25']],
  ['sam', ['--like', 'car']],
  ['mf', ['--like', 'car']],
  ['ace', ['--like', 'Car']],
])('%s puts the car first in each scene of a flight', async (method, options) => {
  const { scenes } = await bandsightJson([
    'detect',
    await flight(['a_0', 'b_0']),
    '--method',
    method,
    ...options,
  ]);
  expect(scenes.map(({ name }) => name)).toEqual(['a_0', 'b_0']);
  for (const { candidates } of scenes) {
    expect(inTarget(candidates[0].x, candidates[0].y)).toBe(true);
    expect(candidates).toEqual(candidates.toSorted((a, b) => b.score - a.score));
  }
});

it('writes the score map and the candidates', async () => {
  const imagery = await flight();
  const folder = scratchFolder();
  const [out, csv, geojson] = ['scores.tif', 'found.csv', 'found.geojson'].map((name) => join(folder, name));
  const { scenes, shortList } = await bandsightJson(['detect', imagery, '--out', out, '--export', csv]);
  const [{ candidates }] = scenes;
  expect((await bandsightJson(['info', out])).scenes[0]).toMatchObject({
    width: SIDE,
    bands: [{ max: expect.closeTo(candidates[0].score, 4) }],
  });
  expect(readFileSync(csv, 'utf8').trim().split('\n')).toHaveLength(1 + shortList);
  const live = await bandsightJson(['detect', imagery, '--export', geojson, '--export-all']);
  expect(live.scenes[0].candidates).toEqual(candidates);
  expect(JSON.parse(readFileSync(geojson, 'utf8')).features).toHaveLength(candidates.length);
});

it('seeks a library’s reflectance in 8-bit imagery by angle only', async () => {
  const library = join(scratchFolder(), 'library.csv');
  writeFileSync(library, 'class,500,560,670,780,900\npaint,0.14,0.14,0.12,0.4,0.4\n');
  const command = ['detect', await flight(), '--spectrum', library];
  expect(await bandsight(command)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('spectral angle'),
  });
  const [{ x, y }] = (await bandsightJson([...command, '--method', 'sam'])).scenes[0].candidates;
  expect(inTarget(x, y)).toBe(true);
});

it.each([
  [['--out', 'scores.tif'], 'holds 2 scenes'],
  [['--like', 'tank'], 'no target of class "tank"'],
  [['--export', 'found.doc'], 'ends in one of .pdf, .kmz'],
  [['--windows', '41,21'], 'two odd sides'],
  [['--evaluate', '--export', 'found.csv'], 'cannot be used with'],
])('refuses %j', async (options, cause) => {
  expect(await bandsight(['detect', await flight(['a_0', 'b_0']), ...options])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});
