import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { openDatabase } from '#main/formats/sqlite';
import { zipFiles } from '#main/formats/zip';
import { countPixels, pixelIndices, rasterise } from '#main/raster/mask';
import { readOutlineOptions } from '#main/raster/read-features';
import { readLabels } from '#main/raster/read-labels';
import { encodeFeatures, placeFeatures, VECTOR_FORMATS } from '#main/raster/write-features';
import { frameChange } from '#main/scenes/frame-change';
import { applyTransform } from '#main/shared/geotransform';
import { AS_STORED } from '#main/shared/preparation';
import { wholeWindow } from '#main/shared/window';
import { writeFlight, writePicture } from '../../support/captures';
import { bandsight, bandsightJson } from '../../support/cli';
import { startEngine } from '../../support/engine';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { twoLayers, writeShapefile } from '../../support/vectors';

const PLACED = { width: 32, height: 32, bands: [], epsg: 32632, transform: [691000, 1, 0, 5330000, 0, -1] };
const UNPLACED = { ...PLACED, epsg: null, transform: null };
const FROM_CAMERA = { ...UNPLACED, camera: { position: { longitude: 11, latitude: 48 } } };
const SITE_GRID = { ...PLACED, epsg: null };
const car = (properties, x = 8) => ({ outline: rectangle(x, 10, 6, 5), properties });

function saved(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(
    path,
    content instanceof Uint8Array || typeof content === 'string' ? content : JSON.stringify(content),
  );
  return path;
}

const read = (labelsPath, info = PLACED, more = {}) =>
  readLabels({ labelsPath, palettePath: null, name: 'field', ...more }, info);
const pixelsOf = (outline) => [...pixelIndices(rasterise(outline, wholeWindow(PLACED)), wholeWindow(PLACED))];
const summary = async (...args) =>
  (await read(...args)).targets.map(
    ({ className, outline }) => `${className} ${countPixels(rasterise(outline, wholeWindow(PLACED)))}`,
  );

// The stored picture is 3 x 2 px, numbered from 1 in reading order. These are EXIF's eight ways to show it.
const SHOWN = ['123 456', '321 654', '654 321', '456 123', '14 25 36', '41 52 63', '63 52 41', '36 25 14'];

test.each(['png', 'jpg', 'webp'])(
  'a .%s is turned as its EXIF says, and keeps its place and its outlines',
  async (ending) => {
    const SCALE = 8;
    const raw = { width: 3 * SCALE, height: 2 * SCALE, channels: 1 };
    const numberAt = (x, y) => 1 + Math.floor(x / SCALE) + 3 * Math.floor(y / SCALE);
    const samples = Uint8Array.from(
      { length: 6 * SCALE ** 2 },
      (_, at) => 40 * numberAt(at % raw.width, Math.floor(at / raw.width)),
    );
    for (const [index, shown] of SHOWN.entries()) {
      const path = join(scratchFolder(), `a.${ending}`);
      await sharp(samples, { raw })
        .withMetadata({ orientation: index + 1 })
        .toFile(path);
      writeFileSync(`${path}.wld`, '1 0 0 1 0.5 0.5');
      const source = await openRasterFile(path);
      const stored = await openRasterFile(path, { isUnturned: true });
      const { width, transform } = source.info;
      const [values] = await source.read(wholeWindow(source.info), 0, [0]);
      const move =
        frameChange(...[stored, source].map(({ info }) => ({ info, preparation: AS_STORED }))) ??
        ((point) => point);
      expect(width).toBe(SCALE * shown.indexOf(' '));
      for (const [row, numbers] of shown.split(' ').entries()) {
        for (const [column, number] of [...numbers].map(Number).entries()) {
          const pixel = [column, row].map((at) => SCALE * (at + 0.5));
          expect(Math.round(values[pixel[1] * width + pixel[0]] / 40)).toBe(number);
          expect(numberAt(...applyTransform(transform, pixel))).toBe(number);
          expect(move(applyTransform(transform, pixel))).toEqual(pixel);
        }
      }
    }
  },
);

const coco = (image, segmentation = [[4, 5, 7, 5, 7, 8, 4, 8]]) =>
  saved('a.json', {
    images: [{ id: 1, ...image }],
    categories: [{ id: 1, name: 'car' }],
    annotations: [{ image_id: 1, category_id: 1, segmentation }],
  });

test('COCO drawn on a smaller copy is scaled, and that of another picture is refused', async () => {
  const on = (file_name, width, height, name = 'field') =>
    summary(coco({ file_name, width, height }), UNPLACED, { name });
  expect(await on('field.jpg', 32, 32)).toEqual(['car 9']);
  expect(await on('copies/Field_small.png', 16, 16)).toEqual(['car 36']);
  await expect(on('field.jpg', 32, 24)).rejects.toThrow(
    'drawn on field.jpg of 32 x 24 px, and not on field of 32 x 32',
  );
  await expect(on('wood.jpg', 16, 16)).rejects.toThrow('drawn on wood.jpg');
  await expect(on('DJI_0002.JPG', 32, 32, 'DJI_0001')).rejects.toThrow('and not on DJI_0001');
  const renamed = await read(coco({ file_name: 'export.jpg', width: 32, height: 32 }), UNPLACED);
  expect(renamed.warnings).toEqual([expect.stringContaining('taken to be field')]);
});

test('a run-length mask marks exactly its pixels', async () => {
  const image = { file_name: 'field.png', width: 32, height: 32 };
  const marked = async (counts) =>
    pixelsOf((await read(coco(image, { counts, size: [32, 32] }), UNPLACED)).targets[0].outline);
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(1023), { minLength: 2, maxLength: 30 }), async (changes) => {
      const edges = [0, ...changes.sort((a, b) => a - b), 1024];
      const isSet = (at) => changes.filter((edge) => edge <= (at % 32) * 32 + (at >> 5)).length % 2 === 1;
      expect(await marked(edges.slice(1).map((edge, at) => edge - edges[at]))).toEqual(
        [...Array(1024).keys()].filter(isSet),
      );
    }),
  );
  // As pycocotools encodes these two boxes.
  expect(await marked('Z85k0000000000:MI000\\>')).toEqual([
    ...pixelsOf(rectangle(8, 10, 6, 5)),
    ...pixelsOf(rectangle(14, 20, 3, 2)),
  ]);
  await expect(marked([5, 5])).rejects.toThrow('do not add up');
});

test.each([
  [{ shx: (bytes) => bytes.subarray(0, -8) }, '.shx is truncated'],
  [{ dbf: (bytes) => bytes.subarray(0, -200) }, '.dbf is truncated'],
  [{ shp: (bytes) => bytes.subarray(0, -136), shx: null }, '.shp is truncated'],
  [{ dbf: (bytes) => bytes.fill(1, 4, 5) }, '2 shapes, but 1 rows'],
  [{ dbf: null }, '.dbf, which holds the classes, is missing'],
])('a damaged Shapefile is refused (%#)', async (damage, cause) => {
  const features = placeFeatures([car({ class: 'car' }), car({ class: 'net' }, 20)], PLACED);
  await expect(read(await writeShapefile(scratchFolder(), features, damage))).rejects.toThrow(cause);
});

test('a Shapefile with no .cpg is read by its header, or else as UTF-8', async () => {
  const classOf = async (text, driver) => {
    const dbf = (bytes) => bytes.fill(driver, 29, 30).fill(text, 66, 66 + text.length);
    return summary(
      await writeShapefile(scratchFolder(), placeFeatures([car({ class: 'x' })], PLACED), { cpg: null, dbf }),
    );
  };
  expect(await classOf(Buffer.from('grün'), 0)).toEqual(['grün 30']);
  expect(await classOf(Buffer.from('gru\u0308n\0\0\0\0'), 0)).toEqual(['grün 30']);
  expect(await classOf(Buffer.from('grün', 'latin1'), 87)).toEqual(['grün 30']);
  expect(await classOf(Buffer.of(0xeb, 0xb3, 0xf1), 201)).toEqual(['ліс 30']);
  await expect(classOf(Buffer.of(0xeb, 0xb3, 0xf1), 0)).rejects.toThrow('Add a .cpg');
});

test('the only text attribute is the class, and any other can be chosen', async () => {
  const file = async (properties) =>
    saved('a.geojson', await encodeFeatures(placeFeatures([car(properties)], PLACED), 'geojson'));
  expect(await summary(await file({ id: 7, Klasse: 'Netz' }))).toEqual(['Netz 30']);
  const two = await file({ Klasse: 'Netz', Trupp: 'B' });
  expect((await read(two)).warnings).toEqual([expect.stringContaining('any of Klasse, Trupp')]);
  expect(await summary(two, PLACED, { labelChoice: { field: 'trupp' } })).toEqual(['B 30']);
  await expect(read(two, PLACED, { labelChoice: { field: 'Art' } })).rejects.toThrow(
    'Its fields are: Klasse, Trupp',
  );
  expect((await readOutlineOptions(two, PLACED, { name: '' })).isSure).toBe(false);
});

test('layers are never merged unasked', async () => {
  const path = join(scratchFolder(), 'a.gpkg');
  await twoLayers(path, PLACED, 'name');
  expect(await summary(path)).toEqual(['car 30']);
  expect((await read(path)).warnings).toEqual([
    expect.stringContaining('read the layer outlines, and not boundary'),
  ]);
  const db = openDatabase(path);
  db.exec('ALTER TABLE boundary RENAME name TO class').close();
  await expect(read(path)).rejects.toThrow('several layers: outlines, boundary');
  expect(await summary(path, PLACED, { labelChoice: { layers: ['Boundary', 'outlines'] } })).toEqual([
    'range 784',
    'car 30',
  ]);
  await expect(read(path, PLACED, { labelChoice: { layers: ['roads'] } })).rejects.toThrow(
    'no layer is named roads',
  );
});

test('a command takes --layer and --field, and the app imports the scene while its layer is unchosen', async () => {
  const folder = scratchFolder();
  await writePicture(join(folder, 'field.png'), (x, y) => (x * y) % 200);
  await twoLayers(join(folder, 'field_labels.gpkg'), UNPLACED, 'class');
  expect(await bandsight(['tvi', folder])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--layer'),
  });
  const chosen = await bandsightJson(['tvi', folder, '--layer', 'outlines', '--field', 'unit']);
  expect(JSON.stringify(chosen)).toContain('"class":"B company"');
  const { api, done } = await startEngine();
  expect((await done('scenes/import', { path: folder })).warnings).toEqual([
    expect.stringContaining('several layers'),
  ]);
  expect((await api('scenes/1')).targets).toEqual([]);
});

test('KML as Google Earth writes it is read, zipped or not, and refused when cut short', async () => {
  const [{ outline }] = placeFeatures(
    [{ outline: [[rectangle(8, 10, 6, 5)[0][0], rectangle(9, 11, 2, 2)[0][0]]], properties: {} }],
    PLACED,
  );
  const ring = (points) =>
    `<LinearRing><coordinates>\n\t${points.map((point) => `${point},0`).join(' ')} \n</coordinates></LinearRing>`;
  const kml = `<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>a.kmz</name><Folder><name>Day 1</name>
    <Placemark><name><![CDATA[net & poles]]></name><Polygon><outerBoundaryIs>${ring(outline[0][0])}</outerBoundaryIs>
    <innerBoundaryIs>${ring(outline[0][1])}</innerBoundaryIs></Polygon></Placemark></Folder></Document></kml>`;
  expect(await summary(saved('a.kml', kml))).toEqual(['net & poles 26']);
  expect(await summary(saved('a.KMZ', await zipFiles({ 'doc.kml': Buffer.from(kml) })))).toEqual([
    'net & poles 26',
  ]);
  await expect(read(saved('a.kml', kml.slice(0, -30)))).rejects.toThrow('cannot be read');
});

test.each(VECTOR_FORMATS)('what is written as %s is read back the same, placed or not', async (format) => {
  const text = fc
    .string({ unit: fc.constantFrom(...'aü森<&"=1 ;#'), minLength: 1, maxLength: 12 })
    .map((inner) => `x${inner}x`);
  const box = fc.tuple(
    fc.nat(20),
    fc.nat(20),
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 9 }),
  );
  const targets = fc.array(
    fc.record({ className: text, note: text, outline: box.map((sides) => rectangle(...sides)) }),
    { minLength: 1, maxLength: 3 },
  );
  const scenes = fc.constantFrom(PLACED, FROM_CAMERA, { ...SITE_GRID, camera: FROM_CAMERA.camera });
  const comparable = ({ className, note, outline }) => [className, note, pixelsOf(outline)];
  await fc.assert(
    fc.asyncProperty(targets, scenes, async (written, info) => {
      const features = written.map(({ className, note, outline }) => ({
        outline,
        properties: { scene: 'field', class: className, note },
      }));
      const labels = await read(
        saved(`a.${format}`, await encodeFeatures(placeFeatures(features, info), format)),
        info,
      );
      expect([labels.targets.map(comparable), labels.warnings]).toEqual([written.map(comparable), []]);
    }),
  );
});

test('a file of all targets gives each scene its own, and no GIS takes its pixels for degrees', async () => {
  const scenes = { 'day1/field': PLACED, 'day2/field': PLACED, wood: UNPLACED, heath: UNPLACED };
  const all = Object.entries(scenes).flatMap(([scene, info]) =>
    placeFeatures([car({ scene, class: scene })], info),
  );
  const path = saved('all.geojson', await encodeFeatures(all, 'geojson'));
  for (const [name, info] of Object.entries(scenes))
    expect(await summary(path, info, { name })).toEqual([`${name} 30`]);
  expect(await summary(path, PLACED, { name: 'field', path: '/card/day2/field.tif' })).toEqual([
    'day2/field 30',
  ]);
  await expect(read(path, UNPLACED, { name: 'moor' })).rejects.toThrow('cannot be placed');
  const { features } = JSON.parse(readFileSync(path, 'utf8'));
  expect(features.map(({ geometry }) => geometry?.type)).toEqual([
    'MultiPolygon',
    'MultiPolygon',
    undefined,
    undefined,
  ]);
  const pixels = saved('wood.geojson', { type: 'FeatureCollection', features: features.slice(2) });
  await expect(read(pixels, UNPLACED, { name: 'moor' })).rejects.toThrow(
    'in the pixels of wood and other scenes',
  );
});

test('outlines in degrees are not taken for the pixels of a scene with no position', async () => {
  const path = saved('a.geojson', {
    type: 'MultiPolygon',
    coordinates: rectangle(11.4999, 20.4999, 0.0002, 0.0002),
  });
  await expect(read(path, UNPLACED)).rejects.toThrow('EPSG:4326 cannot be placed');
});

test('a label raster that we saved keeps its class names', async () => {
  const { api, done } = await startEngine();
  await done('scenes/import', { path: await writeFlight(scratchFolder(), ['a']) });
  await api('targets/1', {
    remove: [],
    save: [{ className: 'Netz & Pfosten', note: '', outline: rectangle(20, 20, 4, 4) }],
  });
  const path = join(scratchFolder(), 'labels.tif');
  await done('targets/1/raster', { path });
  expect(await summary(path, UNPLACED)).toEqual(['car 30', 'Netz & Pfosten 16']);
});
