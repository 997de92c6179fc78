import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { inTarget, writeFlight, writePicture } from '../../../support/captures';
import { startEngine } from '../../../support/engine';
import { scratchFolder } from '../../../support/scratch';

const CAR = { name: 'car', colour: '#ffcc33', group: 'grey' };

async function imported(names = ['a_0']) {
  const path = await writeFlight(scratchFolder(), names);
  const started = await startEngine();
  const importAgain = () => started.job('scenes/import', { path });
  await importAgain();
  return { ...started, path, importAgain };
}

it('names each bad file, imports the other captures, and leaves nothing half done', async () => {
  const path = await writeFlight(scratchFolder(), ['good', 'lacking', 'cut', 'resized', 'odd']);
  rmSync(join(path, 'captures/lacking_nir.png'));
  truncateSync(join(path, 'captures/cut_red.png'), 110);
  await writePicture(join(path, 'targets/resized.png'), () => 0, { side: 16 });
  await writePicture(join(path, 'targets/odd.png'), (x, y) => (inTarget(x, y) ? [1, 2, 3] : [0, 0, 0]));
  const { api, job } = await startEngine();
  const { state, warnings } = await job('scenes/import', { path });
  expect(state).toBe('done');
  expect(warnings.sort()).toEqual([
    expect.stringMatching(/cut_red\.png: the picture is truncated/),
    expect.stringMatching(/lacking_nir\.png: missing/),
    expect.stringMatching(/odd\.png: unknown label colour #010203 \(30 px\)/),
    expect.stringMatching(/resized\.png: the mask is 16 x 16 px, but its scene is 32 x 32/),
  ]);
  expect(await api('scenes')).toMatchObject([
    { name: 'good', targetCount: 1 },
    { name: 'odd', targetCount: 0 },
  ]);
});

it('makes no duplicates, and keeps edits, when a flight is imported again', async () => {
  const { api, importAgain } = await imported(['a_0', 'a_1']);
  await api('classes/class', { from: CAR, to: { ...CAR, name: 'lorry', group: 'urban' } });
  await importAgain();
  expect(await api('scenes')).toMatchObject(
    Array(2).fill({ site: 'a', targetCount: 1, classNames: ['lorry'] }),
  );
  expect(await api('classes')).toMatchObject({
    classes: [{ name: 'lorry', group: 'urban' }],
    groups: ['green', 'grey', 'yellow', 'urban'],
  });
});

it('follows a corrected mask', async () => {
  const { api, path, importAgain } = await imported();
  await writePicture(join(path, 'targets/a_0.png'), (x, y) =>
    inTarget(x, y) && x > 8 ? [255, 204, 51] : [0, 0, 0],
  );
  await importAgain();
  expect((await api('visibility/scenes/1')).targets).toMatchObject([{ pixels: 25 }]);
});

it("measures again under the user's own range", async () => {
  const { api } = await imported();
  const before = await api('visibility/scenes/1');
  await api('visibility/settings', { to: { indices: true, ranges: { red: [50, 60] } } }, 'PUT');
  const after = await api('visibility/scenes/1');
  expect(after.tvi.red).toBeGreaterThan(10 * before.tvi.red);
  expect(after).toMatchObject({
    tvi: { nir: before.tvi.nir, ndvi: expect.any(Number) },
    ranges: { red: [50, 60] },
  });
});

it('exports a name that looks like a formula as text', async () => {
  const { api } = await imported();
  await api('classes/class', { from: CAR, to: { ...CAR, name: '=1+1' } });
  expect(await api('visibility/export', { sceneIds: [1], format: 'csv' })).toContain(`"'=1+1",30,nir,1,`);
});

it('serves tiles of stored values, under a strict content security policy', async () => {
  const { api, app } = await imported();
  const { layer } = await api('scenes/1');
  const tile = await app.request(`/api/layers/${layer.id}/tile?x=0&y=0&level=0&bands=2`);
  expect(new Float32Array(await tile.arrayBuffer())[10 * 32 + 8]).toBe(200);
  expect(tile.headers.get('content-security-policy')).toMatch(/default-src 'none'.*script-src 'self';/);
  await expect(api(`layers/${layer.id}/tile?x=9&y=0&level=0&bands=2`)).rejects.toThrow('no such place');
});
