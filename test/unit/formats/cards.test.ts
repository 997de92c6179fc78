import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { findScenes } from '#main/formats/captures/find-scenes';
import { parseRadiometricJpeg } from '#main/formats/thermal/radiometric-jpeg';
import { openSource } from '#main/scenes/open-source';
import { describeFile, pathsOf } from '#main/scenes/source-files';
import { writePicture } from '../../support/captures';
import { field, writeBandFile } from '../../support/cards';
import { scratchFolder } from '../../support/scratch';
import { djiJpeg, flirJpeg } from '../../support/thermal';

const COUNTS = Uint16Array.from({ length: 32 * 24 }, (_, at) => 3000 + 3 * (at % 32) + (at >> 5));

/** The scenes of a folder of these files, each as its files and then the pictures beside them. */
async function scenesOf(names, options = {}) {
  const folder = scratchFolder();
  for (const name of names.split(' ')) {
    const path = join(folder, name);
    if (/\.tif$/i.test(name)) writeBandFile(path, (x) => x, { width: 16, height: 12 });
    else if (/_[TR](_.*)?\.JPG|^thermal/i.test(name)) writeFileSync(path, await djiJpeg(COUNTS, 32));
    else await writePicture(path, (x, y) => [x, y, 0]);
  }
  const { scenes, warnings } = await findScenes(folder, options);
  const listed = scenes.map(({ source, beside }) =>
    [
      pathsOf(source)
        .map((path) => basename(path))
        .join(' '),
      ...beside,
    ].join(' + '),
  );
  return [...listed, ...warnings];
}

const mavic = (time, number) =>
  ['G', 'R', 'RE', 'NIR'].map((band) => `DJI_2026060310${time}_${number}_MS_${band}.TIF`).join(' ');
const p4m = (tens) => [1, 2, 3, 4, 5].map((lens) => `DJI_00${tens}${lens}.TIF`).join(' ');
const sequoia = ['GRE', 'RED', 'REG', 'NIR'].map((band) => `IMG_260603_100000_0007_${band}.TIF`).join(' ');

test.each([
  [
    'a Mavic 3M, whose clock ticks in mid-shot, and whose numbers start again',
    `${mavic('0059', '0001')} DJI_20260603100100_0001_D.JPG DJI_20260603100059_0001_F.JPG ${mavic('3000', '0001')}`,
    [`${mavic('0059', '0001')} + DJI_20260603100100_0001_D.JPG`, mavic('3000', '0001')],
  ],
  [
    'a P4M',
    `DJI_0010.JPG ${p4m(1)} DJI_0020.JPG ${p4m(2)}`,
    [`${p4m(1)} + DJI_0010.JPG`, `${p4m(2)} + DJI_0020.JPG`],
  ],
  ['a Sequoia', `${sequoia} IMG_260603_100001_0007_RGB.JPG`, [`${sequoia} + IMG_260603_100001_0007_RGB.JPG`]],
  [
    'a thermal drone',
    'DJI_0001_T.JPG DJI_0001_W.JPG DJI_0001_Z.JPG DJI_0001_S.JPG DJI_20260603100000_0002_T_gate.JPG DJI_20260603100000_0002_V_gate.JPG DJI_0005_W.JPG',
    [
      'DJI_0001_T.JPG + DJI_0001_W.JPG + DJI_0001_Z.JPG',
      'DJI_0005_W.JPG',
      'DJI_20260603100000_0002_T_gate.JPG + DJI_20260603100000_0002_V_gate.JPG',
    ],
  ],
  [
    'an ordinary drone',
    'DJI_0009.JPG DJI_0010.JPG DJI_0011.JPG',
    ['DJI_0009.JPG', 'DJI_0010.JPG', 'DJI_0011.JPG'],
  ],
  ['renamed radiometric JPEGs', 'thermalgate.jpg thermalyard.jpg', ['thermalgate.jpg', 'thermalyard.jpg']],
])('a card of %s has one scene for each shot', async (_, names, scenes) => {
  expect(await scenesOf(names)).toEqual(scenes);
});

test('an XT2 numbers its two lenses apart, and their time joins them', async () => {
  const folder = scratchFolder();
  for (const [name, second] of Object.entries({
    '0001_R': 10,
    '0002': 10,
    '0003_R': 20,
    '0004': 20,
    '0005': 40,
  })) {
    const picture = sharp({ create: { width: 16, height: 16, channels: 3, background: 'red' } });
    await picture
      .withExif({ IFD0: { DateTime: `2026:06:03 10:00:${second}` } })
      .toFile(join(folder, `DJI_${name}.jpg`));
  }
  expect((await findScenes(folder)).scenes.map(({ name, beside }) => [name, ...beside].join())).toEqual([
    'DJI_0001_R,DJI_0002.jpg',
    'DJI_0003_R,DJI_0004.jpg',
    'DJI_0005',
  ]);
});

test.each([
  'FLIR0001.tif FLIR0002.tif FLIR0003.tif FLIR0004.tif',
  'DJI_0001.TIF DJI_0002.TIF DJI_0003.TIF',
  'frame1.tif frame2.tif',
  'night_0_100_08253.tif night_1_110_02712.tif',
  'DJI_20260603100000_0001_T.tif DJI_20260603100004_0002_T.tif',
])('%s are frames, and each is a scene', async (names) =>
  expect(await scenesOf(names)).toEqual(names.split(' ')),
);

test.each([
  'band_001.tif band_002.tif',
  'LC08_044034_B4.tif LC08_044034_B5.tif',
  'plot_450.tif plot_550.tif',
])('%s are the bands of one scene', async (names) => expect(await scenesOf(names)).toEqual([names]));

test.each([
  ['other ground', (x, y, at) => 5e4 * field(x + 300 * at, y + 170 * at), 3],
  ['the same values', (x, y) => 5e4 * field(x, y), 3],
  ['the same ground at other levels', (x, y, at) => (5e4 + 1e4 * at) * field(x, y), 1],
  ['the same ground in reverse', (x, y, at) => 3e4 + (-1) ** at * 5e4 * (field(x, y) - 0.2), 1],
])('plainly numbered files that show %s are told by their pixels', async (_, countAt, sceneCount) => {
  const folder = scratchFolder();
  for (const at of [1, 2, 3]) writeBandFile(join(folder, `a${at}.tif`), (x, y) => countAt(x, y, at));
  const { scenes, warnings } = await findScenes(folder);
  expect(scenes).toHaveLength(sceneCount);
  expect(warnings).toEqual(sceneCount > 1 ? [] : [expect.stringContaining('bands or frames')]);
});

test('a truncated thermal picture does not take a sound one with it', async () => {
  const folder = scratchFolder();
  const jpeg = await djiJpeg(COUNTS, 32);
  writeFileSync(join(folder, 'barn.jpg'), jpeg);
  writeFileSync(join(folder, 'yard.jpg'), jpeg.subarray(0, jpeg.length >> 1));
  const { scenes } = await findScenes(folder);
  expect(pathsOf(scenes.find(({ name }) => name === 'barn').source)).toHaveLength(1);
});

test('naming the bands makes numbered files one scene', async () => {
  for (const names of ['a1.tif a2.tif', 'a_001.tif a_002.tif'])
    expect(await scenesOf(names, { bands: ['red', 'nir'] })).toEqual([names]);
});

test('a capture that lacks a band is named, whether its name or its tags give the band', async () => {
  expect(await scenesOf(`${mavic('0000', '0001')} ${mavic('0002', '0002').replace(/ \S+$/, '')}`)).toEqual([
    mavic('0000', '0001'),
    expect.stringMatching(/0002_MS: .*missing.* nir/),
  ]);
  const folder = scratchFolder();
  for (const number of [1, 2])
    for (const [lens, BandName] of ['Blue', 'Green', 'Red'].entries())
      writeBandFile(join(folder, `IMG_000${number}_${lens + 1}.tif`), () => 0, {
        xmp: { BandName, CaptureId: number },
      });
  rmSync(join(folder, 'IMG_0001_2.tif'));
  const { scenes, warnings } = await findScenes(folder);
  expect([scenes.map(({ name }) => name), warnings]).toEqual([
    ['IMG_0002'],
    [expect.stringMatching(/IMG_0001: .*missing.* green/)],
  ]);
});

test.each([
  ['DJI', () => djiJpeg(COUNTS, 32)],
  ['FLIR', () => flirJpeg(COUNTS, 32)],
  ['FLIR, as a PNG', () => flirJpeg(COUNTS, 32, true)],
])('the counts of a radiometric JPEG of %s are read, and damage is bad input', async (_, make) => {
  const file = await make();
  expect(parseRadiometricJpeg(file, 'a.jpg')).toMatchObject({ width: 32, height: 24, counts: COUNTS });
  expect(() => parseRadiometricJpeg(file.subarray(0, 900), 'a.jpg')).toThrow(/a.jpg: .*truncated/);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1100), fc.nat(255)), { minLength: 1 }), (changes) => {
      const damaged = Buffer.from(file);
      for (const [at, byte] of changes) damaged[at] = byte;
      try {
        const read = parseRadiometricJpeg(damaged, 'a.jpg');
        return read === null || read.counts.length === read.width * read.height;
      } catch (error) {
        return error.name === 'InputError';
      }
    }),
  );
});

test('an enlarged thermal picture is one band at the size on which its labels are drawn', async () => {
  const path = join(scratchFolder(), 'a.jpg');
  writeFileSync(path, await djiJpeg(COUNTS, 32, 2));
  const source = await openSource(describeFile(path));
  expect(source.info).toMatchObject({ width: 64, height: 48, bands: [{ name: 'lwir', unit: 'count' }] });
  expect([...(await source.read({ x: 9, y: 5, width: 2, height: 1 }, 0, [0]))[0]]).toEqual([3014, 3017]);
});

test('a thermal picture is turned as its EXIF says', async () => {
  const path = join(scratchFolder(), 'a.jpg');
  writeFileSync(path, await djiJpeg(COUNTS, 32, 1, 6));
  const source = await openSource(describeFile(path));
  expect(source.info).toMatchObject({ width: 24, height: 32 });
  expect([...(await source.read({ x: 22, y: 2, width: 2, height: 1 }, 0, [0]))[0]]).toEqual([3007, 3006]);
});
