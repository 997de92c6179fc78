import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { encodeY4m } from '#main/formats/video/y4m';
import { unzipFiles } from '#main/formats/zip';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import { writeEnvi } from './envi';
import { rectangle, syntheticSource } from './rasters';
import { scratchFolder } from './scratch';
import { stripTiff, zstdFrame } from './tiff';

/** Each seed is a sound input, as its files by name. The first file is the one to open. */
export const PLACED = {
  width: 32,
  height: 32,
  bands: [],
  epsg: 32632,
  transform: [691000, 1, 0, 5330000, 0, -1],
};

const MAP_INFO = 'map info = {UTM, 1, 1, 691000, 5330000, 1, 1, 32, North, WGS-84}';
const ramp = (length) => Buffer.from(Array.from({ length }, (_, at) => (at * at) % 251));
const picture = (channels = 3) => sharp(ramp(256 * channels), { raw: { width: 16, height: 16, channels } });
const cube = (header, interleave = 'bsq') =>
  writeEnvi(
    join(scratchFolder(), 'a.img'),
    syntheticSource(20, 18, { red: (x) => x, nir: (x, y) => x * y }),
    { header, interleave },
  );
const outlines = (format, info = PLACED) =>
  encodeFeatures(
    placeFeatures(
      ['car', 'Netz grün'].map((name, at) => ({
        outline: rectangle(8 * at, 10, 6, 5),
        properties: { class: name, size: at },
      })),
      info,
    ),
    format,
  );

export async function tiffSeeds() {
  const input = await cube(MAP_INFO);
  const ours = [];
  for (const options of [
    { sampleType: 'uint16' },
    { sampleType: 'float32' },
    { sampleType: 'uint8', compress: false },
  ]) {
    await writeRaster(
      describeFile(input),
      `${input}.tif`,
      { ...options, tileSide: 16 },
      new Work(inlineRunner),
    );
    ours.push(readFileSync(`${input}.tif`));
  }
  const byLibtiff = [
    { compression: 'lzw' },
    { compression: 'packbits', tile: true, tileWidth: 16, tileHeight: 16 },
    { compression: 'deflate', bigtiff: true },
    { compression: 'jpeg' },
  ].map((options) =>
    picture(options.compression === 'jpeg' ? 3 : 4)
      .tiff(options)
      .toBuffer(),
  );
  const byHand = [
    stripTiff(zstdFrame(ramp(256)), { 259: [50000] }),
    stripTiff(deflateSync(ramp(384)), { 258: [12], 259: [8] }),
  ];
  const aux =
    '<PAMDataset><GeoTransform>1,2,0,3,0,-2</GeoTransform><PAMRasterBand band="1"><NoDataValue>0</NoDataValue></PAMRasterBand></PAMDataset>';
  return [
    ...[...ours, ...(await Promise.all(byLibtiff)), ...byHand].map((bytes) => ({ 'a.tif': bytes })),
    { 'a.tif': ours[0], 'a.tif.aux.xml': aux },
  ];
}

export async function enviSeeds() {
  const header = `${MAP_INFO}\nheader offset = 0\nbyte order = 1\nwavelength = {668,\n842}\nbbl = {1, 0}\ndata ignore value = 0`;
  const paths = await Promise.all(['bsq', 'bil', 'bip'].map((interleave) => cube(header, interleave)));
  return paths.map((path) => ({ 'a.img': readFileSync(path), 'a.hdr': readFileSync(`${path}.hdr`) }));
}

export async function pngSeeds() {
  const pictures = [picture(), picture(4), picture(1).toColourspace('b-w'), picture().toColourspace('rgb16')];
  const files = await Promise.all(
    pictures.map((one) => one.png({ adaptiveFiltering: true, compressionLevel: 0 }).toBuffer()),
  );
  return [
    ...files.map((bytes) => ({ 'a.png': bytes })),
    { 'a.png': files[0], 'a.pgw': '1\n0\n0\n-1\n5\n5\n' },
  ];
}

export async function shapefileSeeds() {
  const zipped = await outlines('zip');
  const { 'outlines.shx': index, 'outlines.prj': system, ...unindexed } = await unzipFiles(zipped);
  // A changed .prj is PROJ's to read, which takes a hundred times as long as the rest.
  const indexed = { ...unindexed, 'outlines.shx': index };
  return [
    indexed,
    unindexed,
    ...(process.env.FUZZ_SECONDS ? [{ ...indexed, 'outlines.prj': system }] : []),
    { 'a.zip': zipped },
  ];
}

export const geoPackageSeeds = async () => [{ 'a.gpkg': await outlines('gpkg') }];

export async function textOutlineSeeds() {
  const coco = {
    images: [{ id: 1, file_name: 'a.png', width: 32, height: 32 }],
    categories: [{ id: 1, name: 'car' }],
    annotations: [
      [[1, 1, 9, 1, 9, 9]],
      { size: [32, 32], counts: [40, 5, 979] },
      { size: [32, 32], counts: 'Z85k0000000000:MI000\\>' },
    ].map((segmentation) => ({ image_id: 1, category_id: 1, segmentation })),
  };
  return [
    { 'a.kml': await outlines('kml') },
    { 'a.geojson': await outlines('geojson') },
    { 'a.geojson': await outlines('geojson', { ...PLACED, epsg: null }) },
    { 'a.json': JSON.stringify(coco) },
  ];
}

export const tableSeeds = async () => [
  { 'a.csv': 'name,class,400,500,600\n"a, b",net,0.1,0.2,0.3\nc,grass,0.2,,0.4\n' },
  { 'a.csv': '\ufeffSpectra of 3 May\r\n\r\nµm;a;b\r\n0,4;10;20\r\n0,5;12;NaN\r\n0,6;15;25\r\n' },
  { 'a.tsv': 'wavelength\ta\n400\t0.1\n500\t0.2\n600\t0.3\n', 'a_labels.csv': 'name,class\na,net\n' },
];

export const y4mSeeds = async () => [
  { 'a.y4m': Buffer.concat([...encodeY4m({ width: 4, height: 3 }, 25, [ramp(12), ramp(12), ramp(12)])]) },
];

/** The records of a FLIR camera, as ExifTool documents them: a directory, the counts, and the camera's constants. */
function flirRecords(counts) {
  const header = Buffer.alloc(0x80);
  const raw = Buffer.concat([Buffer.from(Uint16Array.of(2, 16, 16).buffer), Buffer.alloc(26), counts]);
  const camera = Buffer.alloc(0x310);
  camera.writeUInt16LE(2);
  const constants = {
    32: 0.95,
    36: 1,
    40: 293,
    44: 293,
    48: 293,
    60: 0.5,
    88: 17000,
    92: 1430,
    96: 1,
    128: 1.9,
    780: 0.05,
  };
  for (const [at, value] of Object.entries(constants)) camera.writeFloatLE(value, Number(at));
  header.write('FFF');
  header.set(Buffer.from(Uint32Array.of(100, 0x40, 2).buffer), 0x14);
  header.set(Buffer.from(Uint32Array.of(0x01, 0, 0, header.length, raw.length).buffer), 0x40);
  header.set(Buffer.from(Uint32Array.of(0x20, 0, 0, header.length + raw.length, camera.length).buffer), 0x60);
  return Buffer.concat([Buffer.from('FLIR\0\x01\0\0'), header, raw, camera]);
}

export async function radiometricSeeds() {
  const jpeg = await picture().jpeg().toBuffer();
  const png = await picture(1).toColourspace('grey16').png().toBuffer();
  const withSegment = (marker, data) => {
    const start = Buffer.of(0xff, marker, (data.length + 2) >> 8, (data.length + 2) & 255);
    return { 'a.jpg': Buffer.concat([jpeg.subarray(0, 2), start, data, jpeg.subarray(2)]) };
  };
  return [
    withSegment(0xe1, flirRecords(ramp(512))),
    withSegment(0xe1, flirRecords(png)),
    withSegment(0xe3, ramp(512)),
  ];
}
