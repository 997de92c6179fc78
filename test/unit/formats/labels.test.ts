import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findScenes } from '#main/formats/captures/find-scenes';
import { readLabelMask } from '#main/raster/label-mask';
import { countPixels, rasterise } from '#main/raster/mask';
import { openFiles } from '#main/raster/open-files';
import { readFeatures } from '#main/raster/read-features';
import { readLabels } from '#main/raster/read-labels';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import { userMessage } from '#main/shared/input-error';
import { wholeWindow } from '#main/shared/window';
import { inTarget, writePicture } from '../../support/captures';
import { writeEnvi } from '../../support/envi';
import { rectangle, syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const photograph = (x, y) => [x, y, 9];
const PLACED = { width: 32, height: 32, bands: [], epsg: 32632, transform: [691000, 1, 0, 5330000, 0, -1] };

/** Each scene's targets, as "class pixels". */
async function targetsIn(imagery, options = {}) {
  const found = {};
  for (const scene of (await findScenes(imagery, options)).scenes) {
    const { info } = await openFiles(scene.source.settings);
    found[scene.name] = (await readLabels(scene, info)).targets.map(
      ({ className, outline }) => `${className} ${countPixels(rasterise(outline, wholeWindow(info)))}`,
    );
  }
  return found;
}

test("CVAT's export gives its pictures as scenes, and its masks as their targets", async () => {
  const folder = scratchFolder();
  await writePicture(join(folder, 'JPEGImages/field.jpg'), photograph);
  for (const [masks, colour] of Object.entries({ Class: [250, 50, 83], Object: [128, 0, 0] }))
    await writePicture(join(folder, `Segmentation${masks}/field.png`), (x, y) =>
      inTarget(x, y) ? colour : [0, 0, 0],
    );
  writeFileSync(
    join(folder, 'labelmap.txt'),
    '# label:color_rgb:parts:actions\r\nbackground:0,0,0::\r\ncamo net:250,50,83::\r\n',
  );
  expect(await targetsIn(folder)).toEqual({ 'JPEGImages/field': ['camo net 30'] });
  expect(await targetsIn(join(folder, 'JPEGImages/field.jpg'))).toEqual({ field: ['camo net 30'] });
});

test('a mask that is named after the VIS picture marks its capture', async () => {
  const folder = scratchFolder();
  for (const band of ['vis', 'nir']) await writePicture(join(folder, `a_${band}.png`), (x) => x);
  await writePicture(join(folder, 'masks/a_vis.png'), (x, y) => (inTarget(x, y) ? 255 : 0));
  expect(await targetsIn(folder)).toEqual({ a: ['target 30'] });
});

test('outlines beside a raster are used, whether the file or its folder is named', async () => {
  const folder = scratchFolder();
  await writePicture(join(folder, 'field.png'), photograph);
  const geometry = { type: 'MultiPolygon', coordinates: rectangle(8, 10, 6, 5) };
  writeFileSync(
    join(folder, 'Field_labels.geojson'),
    JSON.stringify({ type: 'Feature', geometry, properties: { Class: 'car' } }),
  );
  for (const imagery of [folder, join(folder, 'field.png')])
    expect(await targetsIn(imagery)).toEqual({ field: ['car 30'] });
});

test('COCO marks many scenes, with polygons or boxes, and tells namesakes apart by their folders', async () => {
  const folder = scratchFolder();
  const names = ['north/a.png', 'south/a.png'];
  for (const name of names) await writePicture(join(folder, name), photograph);
  const coco = {
    images: names.map((file_name, id) => ({ id, file_name })),
    categories: [{ id: 1, name: 'car' }],
    annotations: [
      { image_id: 0, category_id: 1, segmentation: [[0, 0, 4, 0, 4, 4, 0, 4]], bbox: [0, 0, 9, 9] },
      { image_id: 1, category_id: 1, segmentation: [], bbox: [8, 10, 6, 5] },
    ],
  };
  const targets = join(folder, 'instances.json');
  writeFileSync(targets, JSON.stringify(coco));
  expect(await targetsIn(folder, { targets })).toEqual({ 'north/a': ['car 16'], 'south/a': ['car 30'] });
  expect(await targetsIn(join(folder, names[1]), { targets })).toEqual({ a: ['car 30'] });
  await writePicture(join(folder, 'east/a.png'), photograph);
  await expect(targetsIn(join(folder, 'east/a.png'), { targets })).rejects.toThrow('could both be a');
  writeFileSync(targets, JSON.stringify({ ...coco, images: coco.images.slice(0, 1) }));
  await expect(targetsIn(folder, { targets })).rejects.toThrow('mark one scene');
});

test.each([null, 'n/a'])('a coordinate of %j is refused, and never read as 0', async (x) => {
  const path = join(scratchFolder(), 'a.geojson');
  const coordinates = rectangle(691008, 5329980, 6, 5);
  coordinates[0][0][1][0] = x;
  writeFileSync(path, JSON.stringify({ type: 'MultiPolygon', coordinates }));
  await expect(readFeatures(path, PLACED)).rejects.toThrow('expected a position of two numbers');
});

test('a mask of the right size on other ground, curves and DXF are each refused by name', async () => {
  const folder = scratchFolder();
  const read = (name, info = PLACED) =>
    readLabels({ labelsPath: join(folder, name), palettePath: null, name: '' }, info);
  await writeEnvi(
    join(folder, 'mask'),
    syntheticSource(32, 32, { class: (x, y) => Number(inTarget(x, y)) }),
    {
      header: 'map info = {UTM, 1, 1, 691000, 5330000, 1, 1, 32, North, WGS-84}',
    },
  );
  expect((await read('mask')).targets).toHaveLength(1);
  await expect(read('mask', { ...PLACED, transform: [691020, 1, 0, 5330000, 0, -1] })).rejects.toThrow(
    'lies 20 px from',
  );

  const placed = placeFeatures([{ outline: rectangle(8, 10, 6, 5), properties: { class: 'car' } }], PLACED);
  const curved = Buffer.from(await encodeFeatures(placed, 'gpkg'));
  curved[curved.indexOf('GP\0\x01', 0, 'latin1') + 9] = 12;
  writeFileSync(join(folder, 'a.gpkg'), curved);
  await expect(read('a.gpkg')).rejects.toThrow('curved geometries');
  await expect(read('a.dxf')).rejects.toThrow('not a kind of labels');
});

test('any JSON is read or refused as bad input', async () => {
  const path = join(scratchFolder(), 'a.json');
  const anything = fc.jsonValue({ maxDepth: 3 });
  const type = fc.constantFrom('Point', 'MultiPoint', 'Polygon', 'MultiPolygon', 'GeometryCollection');
  const geometry = fc.record({ type, coordinates: anything, geometries: anything });
  const feature = fc.oneof(anything, fc.record({ geometry, properties: anything }));
  const documents = fc.oneof(
    anything,
    geometry,
    fc.record({ type: fc.constant('FeatureCollection'), features: fc.array(feature), crs: anything }),
    fc.record({ images: anything, categories: anything, annotations: anything }),
  );
  await fc.assert(
    fc.asyncProperty(documents, async (document) => {
      writeFileSync(path, JSON.stringify(document));
      await readFeatures(path, PLACED).catch((error) =>
        expect(userMessage(error), error.stack).toContain(path),
      );
    }),
  );
});

test('a 16-bit mask whose class numbers do not fit a byte is refused', async () => {
  const mask = join(scratchFolder(), 'mask.png');
  await writePicture(mask, (x) => (x < 8 ? 256 : 0), { deep: true });
  await expect(readLabelMask(mask, null, { width: 32, height: 32 })).rejects.toThrow('above 255');
});
