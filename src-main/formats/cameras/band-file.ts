import { type Band, isThermal } from '#main/shared/band';
import type { Response } from '#main/shared/imagery/calibration';
import { type Square, squareOfCorners } from '#main/shared/outline';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import { openRasterFile } from '../raster-file';
import { readRadiometricJpeg } from '../thermal/open-radiometric';
import { TIFF_FILE } from '../tiff/open-tiff';
import { numbersIn, readTags, type Tags } from './read-tags';
import { opticalResponse } from './response';

/** What a camera says of a panel in its picture. */
export interface PanelTags {
  isDeclared: boolean;
  serial: string | null;
  albedo: number | null;
  square: Square | null;
}

/** What one lens's file says of itself. */
export interface BandFile extends Size {
  path: string;
  /** Of the camera. */
  serial: string;
  response: Response | null;
  focalLengthPx: number | null;
  panel: PanelTags;
  /** Above the place of take-off, where the camera knows it, m. */
  heightM: number | null;
}

const NO_TAGS: Tags = { exif: {}, xmp: () => [] };
/** By EXIF's FocalPlaneResolutionUnit. */
const MILLIMETRES: Record<number, number> = { 2: 25.4, 3: 10, 4: 1, 5: 0.001 };

function focalLengthOf({ exif, xmp }: Tags): number | null {
  const [calibrated] = numbersIn(xmp, 'PerspectiveFocalLength');
  if (calibrated > 0 && xmp('PerspectiveFocalLengthUnits')[0] !== 'mm') return calibrated;
  const perMillimetre =
    Number(exif.FocalPlaneXResolution) / MILLIMETRES[Number(exif.FocalPlaneResolutionUnit)];
  return (calibrated || Number(exif.FocalLength)) * perMillimetre || null;
}

function panelOf({ xmp }: Tags): PanelTags {
  const area = numbersIn(xmp, 'ReflectArea');
  const square = squareOfCorners([0, 2, 4, 6].map((at): Point => [area[at], area[at + 1]]));
  const [albedo] = numbersIn(xmp, 'Albedo');
  return {
    isDeclared: numbersIn(xmp, 'CalibrationPicture')[0] > 0,
    serial: xmp('PanelSerial')[0] || null,
    albedo: albedo > 0 && albedo <= 1 ? albedo : null,
    square: square.side > 0 ? square : null,
  };
}

async function readBandFile(path: string): Promise<BandFile> {
  const { width, height, bands, transform } = (await openRasterFile(path)).info;
  const tags = TIFF_FILE.test(path) && !transform ? await readTags(path) : NO_TAGS;
  const isRaw = bands.length === 1 && bands[0].sampleType === 'uint16' && !isThermal(bands[0]);
  const thermal = await readRadiometricJpeg(path);
  return {
    path,
    serial: `${tags.exif.SerialNumber ?? ''}`,
    width,
    height,
    response: thermal?.response ?? (isRaw ? opticalResponse(tags, { width, height }) : null),
    focalLengthPx: focalLengthOf(tags),
    panel: panelOf(tags),
    heightM: numbersIn(tags.xmp, 'RelativeAltitude')[0] ?? null,
  };
}

/** For each band of a scene, its file. Null for a colour picture's channels, and for all unless each band has its own. */
export async function readBandFiles(paths: string[], bands: Band[]): Promise<(BandFile | null)[]> {
  const own = bands.filter(({ role }) => role !== 'colour');
  const files = own.length === paths.length ? await Promise.all(paths.map(readBandFile)) : [];
  return bands.map((band) => files[own.indexOf(band)] ?? null);
}
