import { readFileSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { fromFile } from 'geotiff';
import { expect, test } from 'vitest';
import { openRasterFile } from '#main/formats/raster-file';
import { encodeTile } from '#main/formats/tiff/encode-tile';
import { TiffWriter } from '#main/formats/tiff/tiff-writer';
import { sampleTags } from '#main/formats/tiff/write-tags';
import { wholeWindow } from '#main/shared/window';
import { writeFlight, writePicture } from '../../support/captures';
import { bandsight, bandsightJson } from '../../support/cli';
import { planeOf } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const fixture = (name) => join('test/fixtures/rasters', name);
const infoOf = async (path) => (await bandsightJson(['info', path])).scenes[0];

test('alpha, mask and no-data must all agree, band by band, and bands bind by name', async () => {
  const { bands } = await infoOf(fixture('odm.tif'));
  expect(bands.map(({ name, validPixels, mean }) => [name, validPixels, mean])).toEqual([
    ['red', 13, 3000],
    ['green', 14, 2000],
    ['blue', 14, 1000],
    ['nir', 14, 1500],
    ['eir', 14, 4095],
  ]);
});

test('an index of unsigned bands may be negative, and keeps the place', async () => {
  const out = join(scratchFolder(), 'ndvi.tif');
  await bandsightJson(['calc', fixture('odm.tif'), '--expr', '(nir - red) / (nir + red)', '--out', out]);
  expect(await infoOf(out)).toMatchObject({
    epsg: 32632,
    transform: [691000, 0.5, 0, 5330000, 0, -0.5],
    bands: [{ validPixels: 13, mean: expect.closeTo(-1 / 3, 6) }],
  });
});

test('no-data is compared as float32, what is not finite is invalid, and an empty band has no mean', async () => {
  expect((await infoOf(fixture('float.tif'))).bands).toMatchObject([
    { validPixels: 13, mean: expect.closeTo(1e-5, 10) },
    { validPixels: 0, min: null, max: null, mean: null },
  ]);
});

test('a sparse TIFF of 20,480 px a side gives a small picture', async () => {
  const source = await openRasterFile(fixture('sparse.tif'), { draft: true });
  const [plane] = await source.read({ x: 0, y: 0, width: 160, height: 160 }, 7, [0]);
  expect([source.info.width, plane.length, new Set(plane).size]).toEqual([20480, 160 ** 2, 1]);
});

test.each([
  ['a.png', 'a.pgw', '0.5\n0\n0\n-0.5\n691000.25\n5329999.75\n', [691000, 0.5, 0, 5330000, 0, -0.5]],
  [
    'a.JPG',
    'a.JGW',
    '\ufeff0,5\r\n0\r\n0\r\n-0,5\r\n691000,25\r\n5329999,75\r\n\r\n',
    [691000, 0.5, 0, 5330000, 0, -0.5],
  ],
  ['a.png', 'a.wld', '2\n1\n3\n-4\n100\n200', [97.5, 2, 3, 201.5, 1, -4]],
])(
  '%s is placed by %s, whose numbers are those of a pixel centre',
  async (picture, world, text, transform) => {
    const folder = scratchFolder();
    await writePicture(join(folder, picture), (x) => x);
    writeFileSync(join(folder, world), text);
    writeFileSync(
      join(folder, 'a.prj'),
      'PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]',
    );
    expect((await openRasterFile(join(folder, picture))).info).toMatchObject({ transform, epsg: 32632 });
    writeFileSync(join(folder, world), '1 2 3');
    await expect(openRasterFile(join(folder, picture))).rejects.toThrow(`${world}: expected the six numbers`);
  },
);

test("a DJI P4's card falls into captures by their XMP, though one file is damaged", async () => {
  const folder = scratchFolder();
  const template = readFileSync(fixture('dji.tif'), 'latin1');
  const bands = Object.entries({ Blue: 450, Green: 560, Red: 650, RedEdge: 730, NIR: 840 });
  for (const capture of [1, 2]) {
    for (const [at, [name, nm]] of bands.entries()) {
      const tiff = template
        .replace('"ID"', `"c${capture}"`)
        .replace('BAND___"', `${name}"`.padEnd(8))
        .replace('NM_', `${nm}`);
      writeFileSync(join(folder, `DJI_00${capture}${at + 1}.TIF`), tiff, 'latin1');
    }
  }
  writeFileSync(join(folder, 'DJI_0031.TIF'), template.slice(0, 20), 'latin1');
  const { scenes, warnings } = await bandsightJson(['info', folder]);
  const seen = ['blue 450', 'green 560', 'red 650', 'eir 730', 'nir 840'];
  expect(
    scenes.map((scene) => [scene.name, scene.bands.map((band) => `${band.name} ${band.wavelengthNm}`)]),
  ).toEqual([
    ['DJI_0011', seen],
    ['DJI_0021', seen],
  ]);
  expect(warnings).toEqual([expect.stringContaining('DJI_0031.TIF')]);
});

test("a Mavic 3's card falls into captures by their names", async () => {
  const folder = scratchFolder();
  for (const capture of ['DJI_20260804101500_0001', 'DJI_20260804101502_0002']) {
    for (const band of ['G', 'R', 'RE', 'NIR'])
      await writePicture(join(folder, `${capture}_MS_${band}.png`), (x) => x);
    await writePicture(join(folder, `${capture}_D.JPG`), (x, y) => [x, y, 0]);
  }
  const { scenes, warnings } = await bandsightJson(['info', folder]);
  expect([scenes.map(({ bands }) => bands.map(({ name }) => name).join()).sort(), warnings]).toEqual([
    ['green,red,eir,nir', 'green,red,eir,nir'],
    [],
  ]);
});

test('--scene picks one capture of a flight for a command that takes one', async () => {
  const folder = await writeFlight(scratchFolder(), ['a_0', 'a_1']);
  const calc = ['calc', folder, '--expr', 'nir - red', '--out', join(scratchFolder(), 'a.tif')];
  expect((await bandsight(calc)).stderr).toContain('--scene a_0');
  expect((await bandsight([...calc, '--scene', 'a_1'])).status).toBe(0);
  expect((await bandsight([...calc, '--scene', 'b'])).stderr).toContain('no scene is named b');
});

test('a BigTIFF is read back, by geotiff.js too', async () => {
  const path = join(scratchFolder(), 'big.tif');
  const size = { width: 32, height: 16 };
  const plane = planeOf(32, 16, (x, y) => 100 * x + y);
  const coding = { sampleType: 'uint16', noData: null, compress: true, tileSide: 16 };
  const file = await open(path, 'w');
  const writer = new TiffWriter(file, true);
  for (const index of [1, 0]) {
    const bytes = encodeTile(
      plane,
      wholeWindow(size),
      { x: 16 * index, y: 0, width: 16, height: 16 },
      coding,
    );
    await writer.addTiles({ bytes, indices: [index], lengths: [bytes.length] });
  }
  await writer.endLevel(size, sampleTags(1, coding));
  await file.close();
  expect(await (await openRasterFile(path)).read(wholeWindow(size), 0, [0])).toEqual([plane]);
  const theirs = await fromFile(path);
  expect([theirs.bigTiff, (await (await theirs.getImage()).readRasters())[0]]).toEqual([
    true,
    Uint16Array.from(plane),
  ]);
  await theirs.close();
});
