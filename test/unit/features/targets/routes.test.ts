import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { writeEnvi } from '../../../support/envi';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';

async function marked() {
  const folder = scratchFolder();
  const engine = await startEngine();
  for (const east of [0, 8]) {
    const header = `map info = {UTM, 1, 1, ${600_000 + east}, 5400000, 0.1, 0.1, 32, North, WGS-84}`;
    const path = await writeEnvi(
      join(folder, `${east}.img`),
      syntheticSource(64, 48, { red: (x) => x, nir: (_, y) => y }),
      { header },
    );
    await engine.job('scenes/import', { path });
  }
  await engine.api('targets/1', {
    remove: [],
    save: [{ className: 'net', note: 'by the road', outline: rectangle(5, 6, 10, 8) }],
  });
  return { folder, ...engine };
}

/** What a file gives when it is imported into scene 1 in place of its targets. */
async function imported(api, path) {
  await api('targets/1', { remove: (await api('scenes/1')).targets.map(({ id }) => id), save: [] });
  await api('targets/1/import', { path });
  return (await api('scenes/1')).targets;
}

test('a neighbour lies where its transform puts it', async () => {
  const { neighbours } = await (await marked()).api('scenes/1/place');
  expect(neighbours[0].corners[2]).toEqual([expect.closeTo(144, 3), expect.closeTo(48, 3)]);
});

test('targets come back from a label raster and a GeoPackage, and neither replaces the imagery', async () => {
  const { folder, api, app, job } = await marked();
  const path = join(folder, 'labels.tif');
  await job('targets/1/raster', { path });
  const corners = (await imported(api, path))[0].outline[0][0];
  expect(new Set(corners.map(String))).toEqual(new Set(rectangle(5, 6, 10, 8)[0][0].map(String)));
  await api('history/undo', {});
  await api('history/undo', {});
  const response = await app.request('/api/targets/1/export', {
    method: 'POST',
    body: '{"format":"gpkg"}',
    headers: { 'content-type': 'application/json' },
  });
  writeFileSync(join(folder, 'a.gpkg'), new Uint8Array(await response.arrayBuffer()));
  expect((await api('targets/1/import', { path: join(folder, 'a.gpkg') })).added).toBe(0);
  expect(await imported(api, join(folder, 'a.gpkg'))).toMatchObject([
    { className: 'net', note: 'by the road' },
  ]);
  await expect(api('targets/1/raster', { path: join(folder, '0.img') })).rejects.toThrow('one of the inputs');
});

test('COCO polygons are read in pixels', async () => {
  const { folder, api } = await marked();
  const annotations = [{ image_id: 1, category_id: 7, segmentation: [[1, 1, 9, 1, 9, 9]] }];
  const path = join(folder, 'coco.json');
  writeFileSync(
    path,
    JSON.stringify({
      images: [{ id: 1, file_name: '0.png' }],
      categories: [{ id: 7, name: 'car' }],
      annotations,
    }),
  );
  expect(await imported(api, path)).toMatchObject([
    {
      className: 'car',
      outline: [
        [
          [
            [1, 1],
            [9, 1],
            [9, 9],
            [1, 1],
          ],
        ],
      ],
    },
  ]);
});

test('importing again keeps the band table', async () => {
  const { folder, api, job } = await marked();
  const table = ['green', 'lwir'].map((name) => ({
    name,
    wavelengthNm: null,
    widthNm: null,
    unit: 'kelvin',
    bad: false,
  }));
  await api('scenes/1/bands', { to: table }, 'PUT');
  await job('scenes/import', { path: join(folder, '0.img') });
  expect((await api('scenes/1')).layer.bands).toMatchObject(table);
});
