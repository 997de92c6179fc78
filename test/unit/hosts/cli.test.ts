import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFlight } from '../../support/captures';
import { bandsight, bandsightJson } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';

it('reports stored values', async () => {
  const { scenes } = await bandsightJson(['info', await writeFlight(scratchFolder(), ['a'])]);
  expect(scenes).toMatchObject([{ name: 'a', width: 32, height: 32, epsg: null, transform: null }]);
  expect(scenes[0].bands[2]).toMatchObject({
    name: 'nir',
    wavelengthNm: null,
    validPixels: 1024,
    min: 50,
    max: 200,
  });
});

it('finishes with a warning when one capture of several is bad', async () => {
  const flight = await writeFlight(scratchFolder(), ['a', 'b']);
  rmSync(join(flight, 'captures/b_red.png'));
  const { status, stdout, stderr } = await bandsight(['tvi', flight, '--json']);
  expect([status, stderr]).toEqual([0, expect.stringContaining('b_red.png: missing')]);
  expect(JSON.parse(stdout)).toMatchObject({
    scenes: [{ name: 'a', ranking: ['nir', 'green', 'red'] }],
    warnings: [expect.any(String)],
  });
});

it.each([
  [['tvi', 'no-such-folder'], 'no-such-folder: no such file or folder'],
  [['tvi'], 'missing required argument'],
  [['tvi', '.', '--range', 'nir=9:1'], 'BAND=LOW:HIGH'],
  [['nonsense'], 'unknown command'],
])('ends %j with status 2 and the cause', async (args, cause) => {
  expect(await bandsight(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

it('writes a sample with targets of all three groups', async () => {
  const folder = scratchFolder();
  await bandsightJson(['sample', folder]);
  const { scenes } = await bandsightJson(['tvi', join(folder, 'flights')]);
  const groups = scenes.flatMap((scene) => scene.targets).map((target) => target.class.split(' ')[0]);
  expect([scenes.length, [...new Set(groups)].sort()]).toEqual([24, ['green', 'grey', 'yellow']]);
});
