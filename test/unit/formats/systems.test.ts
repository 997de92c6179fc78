import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findScenes } from '#main/formats/captures/find-scenes';
import { askProj } from '#main/formats/georeferencing/proj/ask';
import { WGS84 } from '#main/formats/georeferencing/systems';
import { openRasterFile } from '#main/formats/raster-file';
import { georeference, groundSampleDistance, positionCaveat } from '#main/raster/georeference';
import { readFeatures } from '#main/raster/read-features';
import { metresFrom } from '#main/shared/georeference';
import { applyTransform } from '#main/shared/geotransform';
import { boundsOf, mapOutline } from '#main/shared/outline';
import { writePicture } from '../../support/captures';
import { centreMisses } from '../../support/centres';
import { bandsightJson } from '../../support/cli';
import { writeEnvi } from '../../support/envi';
import { rectangle, syntheticSource } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';
import { writeShapefile } from '../../support/vectors';

const SITE_GRID =
  'LOCAL_CS["Range 4",LOCAL_DATUM["gate",0],UNIT["foot",0.3048],AXIS["E",EAST],AXIS["N",NORTH]]';
const scene = (system, x, y, step = 1, side = 32) => ({
  width: side,
  height: side,
  bands: [],
  transform: [x, step, 0, y, 0, -step],
  ...system,
});
const centreOf = (info) => georeference(info).toLonLat([info.width / 2, info.height / 2]);
const blank = syntheticSource(8, 8, { a: () => 1 });

// Made by test/long/draw_systems.py: an old datum, south-west axes, a Paris meridian, feet, a pole and an oblique axis.
test('files that GDAL wrote lie where it reads them', async () => {
  const misses = await centreMisses('test/fixtures/systems');
  expect(misses).toHaveLength(18);
  expect(misses.filter(({ metres }) => metres === null || !(metres < 0.5))).toEqual([]);
});

test('`info` gives the centre, the scale and the error of the datum shift', async () => {
  const { scenes } = await bandsightJson(['info', 'test/fixtures/systems/31467-envi.img']);
  expect(scenes[0]).toMatchObject({
    epsg: 31467,
    errorM: 3,
    centre: [expect.any(Number), expect.any(Number)],
  });
  expect(scenes[0].gsd).toBeCloseTo(0.1, 3);
});

test.each([
  ['10 km of a national grid', scene({ epsg: 27700 }, 400000, 300000, 1, 10000)],
  ['the pole', scene({ epsg: 3413 }, -500, 500, 1, 1000)],
  ['the 180th meridian', scene({ epsg: 3460 }, 2132000, 4020000, 1, 1000)],
])('every pixel of a scene on %s is within a centimetre of PROJ, there and back', (_, info) => {
  const place = georeference(info);
  const along = fc.double({ min: 0, max: info.width, noNaN: true });
  const pixels = fc.sample(fc.tuple(along, along), 100);
  const own = [[info.width / 2, info.height / 2], ...pixels].map((pixel) =>
    applyTransform(info.transform, pixel),
  );
  const exact = askProj('convert', { epsg: info.epsg }, WGS84, own[0], own.slice(1), 1).answer.points;
  for (const [at, [x, y]] of pixels.entries()) {
    const back = place.fromLonLat(exact[at]);
    expect(Math.hypot(back[0] - x, back[1] - y)).toBeLessThan(0.01);
    expect(Math.hypot(...metresFrom(exact[at], place.toLonLat([x, y])))).toBeLessThan(0.01);
  }
});

test('a datum with no known shift carries the error of having none', () => {
  const xian = scene({ epsg: 2383 }, 500000, 3400000);
  expect(georeference(xian).errorM).toBe(505);
  expect(positionCaveat(xian)).toContain('505 m off');
  expect(georeference(scene({ epsg: 32632 }, 691000, 5330000)).errorM).toBe(0);
});

test.each([
  [scene({ epsg: 1234 }, 0, 0), 'EPSG:1234, and PROJ cannot'],
  [scene({ epsg: 2221 }, 0, 0), 'Unsupported conversion method'],
  [scene({ epsg: 4326 }, 691000, 5330000), 'the coordinates lie outside it'],
  [scene({ epsg: null, customSystem: { wkt: SITE_GRID } }, 0, 0), 'Range 4, and it is a local grid'],
  [scene({ epsg: null }, 0, 0), 'name no system'],
])('a system that cannot be converted gives no position, and says why (%#)', (info, cause) => {
  expect(georeference(info)).toBeNull();
  expect(positionCaveat(info)).toContain(cause);
});

test('two files in one system work together, even one with no place on the Earth', async () => {
  const info = scene({ epsg: null, customSystem: { wkt: SITE_GRID } }, 100, 200);
  const outline = mapOutline(rectangle(8, 10, 6, 5), (pixel) => applyTransform(info.transform, pixel));
  const path = await writeShapefile(scratchFolder(), [{ outline, properties: {} }], { prj: SITE_GRID });
  expect(boundsOf((await readFeatures(path, info)).features[0].outline)).toEqual({
    x: 8,
    y: 10,
    width: 6,
    height: 5,
  });
  expect(groundSampleDistance(info)).toBe(0.3048);
});

test('outlines in a registered system fall on a scene whose keys spell that system out', async () => {
  const { info } = await openRasterFile('test/fixtures/systems/31467-spelt.tif');
  const path = join(scratchFolder(), 'a.geojson');
  const coordinates = mapOutline(rectangle(2, 3, 4, 2), (pixel) => applyTransform(info.transform, pixel));
  writeFileSync(
    path,
    JSON.stringify({ type: 'MultiPolygon', coordinates, crs: { properties: { name: 'EPSG:31467' } } }),
  );
  const [x, y] = (await readFeatures(path, info)).features[0].outline[0][0][0];
  expect([x, y]).toEqual([expect.closeTo(2, 3), expect.closeTo(3, 3)]);
});

test('an .aux.xml gives a picture its system, and its transform comes before a world file', async () => {
  const path = join(scratchFolder(), 'a.png');
  await writePicture(path, () => 1);
  writeFileSync(path.replace('.png', '.pgw'), '1 0 0 -1 500000.5 5499999.5');
  const aux = (content) => writeFileSync(`${path}.aux.xml`, `<PAMDataset>${content}</PAMDataset>`);
  aux('<SRS>EPSG:32633</SRS>');
  expect((await openRasterFile(path)).info).toMatchObject({
    epsg: 32633,
    transform: [500000, 1, 0, 5500000, 0, -1],
  });
  aux(
    '<SRS dataAxisToSRSAxisMapping="1,2">EPSG:4326</SRS><GeoTransform>50, 0, -0.001, 15, 0.001, 0</GeoTransform>',
  );
  expect((await openRasterFile(path)).info.transform).toEqual([15, 0.001, 0, 50, 0, -0.001]);
  aux('<GCPList><GCP Pixel="0" Line="0" X="7" Y="8"/></GCPList>');
  expect((await openRasterFile(path)).info.transform).toBeNull();
});

// The centres are GDAL's.
test.each([
  [
    'map info = {UTM, 1, 1, 1640416, 14763750, 1, 1, 15, North, North America 1983, units=Feet}',
    [-92.9999998, 40.6507645],
  ],
  [
    'map info = {Transverse Mercator, 1, 1, 1000, 2000, 1, 1, WGS-84}\nprojection info = {3, 6378137, 6356752.3142, 50, 12, 1000, 2000, 1, WGS-84, site}',
    [12.0000558, 49.999964],
  ],
])('an ENVI header with no WKT is placed by its names (%#)', async (header, centre) => {
  const { info } = await openRasterFile(await writeEnvi(join(scratchFolder(), 'a.img'), blank, { header }));
  expect(Math.hypot(...metresFrom(centreOf(info), centre))).toBeLessThan(0.1);
});

test('single bands on different ground are scenes of their own', async () => {
  const folder = scratchFolder();
  for (const [name, east] of Object.entries({ wood: 691000, heath: 691008 })) {
    const header = `map info = {UTM, 1, 1, ${east}, 5330000, 1, 1, 32, North, WGS-84}`;
    await writeEnvi(join(folder, `${name}.img`), blank, { header });
  }
  expect((await findScenes(folder, {})).scenes.map(({ name }) => name)).toEqual(['heath', 'wood']);
});
