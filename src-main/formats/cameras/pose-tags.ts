import type { Lens } from '#main/shared/flights/lens';
import type { Fix, PoseTags } from '#main/shared/flights/pose-tags';
import { DEGREE } from '#main/shared/flights/rotation';
import type { Point } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import { cameraRecordOf } from '../camera-record';
import { readTags, type Tags } from './read-tags';

/** The numbers in some texts, which may be fractions or have commas between them. None unless all are numbers. */
function numbersOf(texts: string[]): number[] {
  const numbers = `${texts}`.split(',').map((text) => {
    const [above, below = '1'] = text.split('/');
    return Number.parseFloat(above) / Number(below);
  });
  return numbers.every(Number.isFinite) ? numbers : [];
}

/** The first of these tags that holds a number, in EXIF or in XMP. */
function numberIn({ exif, xmp }: Tags, ...names: string[]): number | null {
  return names.flatMap((name) => numbersOf(name in exif ? [`${exif[name]}`] : xmp(name)))[0] ?? null;
}

/** The scatter of a receiver that does not state its own, and the least that is believed of any, m. */
const USUAL_SIGMA = { level: 1.5, up: 3, barometer: 1, least: 0.1 };

function fixOf(tags: Tags): Fix | null {
  const position = cameraRecordOf(tags)?.position;
  if (!position) return null;
  const usualUp = numberIn(tags, 'RelativeAltitude') === null ? USUAL_SIGMA.up : USUAL_SIGMA.barometer;
  // DJI writes zeros for its RTK's scatter while that is off.
  const sigma = numberIn(tags, 'RtkStdLon', 'GPSXYAccuracy', 'GPSHPositioningError') || USUAL_SIGMA.level;
  const sigmaUp = numberIn(tags, 'RtkStdHgt', 'GPSZAccuracy') || usualUp;
  return {
    lonLat: [position.longitude, position.latitude],
    altitude: position.altitude ?? numberIn(tags, 'AbsoluteAltitude'),
    sigmaM: Math.max(USUAL_SIGMA.least, sigma),
    sigmaUpM: Math.max(USUAL_SIGMA.least, sigmaUp),
  };
}

/** No aircraft surveys at a steeper angle, so such a tag counts from somewhere else. Degrees. */
const STEEPEST_AIRCRAFT = 45;

function attitudeOf(tags: Tags): Pick<PoseTags, 'yaw' | 'tilt'> {
  // A camera that does not know its angles writes zeros.
  const firstKnown = (...sets: string[][]): number[] | undefined =>
    sets
      .map((names) => names.flatMap((name) => numbersOf(tags.xmp(name)).slice(-1)))
      .find((angles) => angles.length === 3 && angles.some(Boolean));
  const gimbal = firstKnown(
    ['GimbalYawDegree', 'GimbalPitchDegree', 'GimbalRollDegree'],
    ['CameraYawDegree', 'CameraPitchDegree', 'CameraRollDegree'],
  );
  if (gimbal) return { yaw: gimbal[0], tilt: { of: 'gimbal', pitch: gimbal[1], roll: gimbal[2] } };
  const aircraft = firstKnown(['Yaw', 'Pitch', 'Roll'], ['Heading', 'PitchAngle', 'RollAngle']);
  if (!aircraft) return { yaw: numberIn(tags, 'FlightYawDegree', 'GPSImgDirection'), tilt: null };
  // MicaSense's angles are those of its light sensor, which writes radians.
  const unit = tags.xmp('SpectralIrradiance').length ? 1 / DEGREE : 1;
  const [yaw, pitch, roll] = aircraft.map((angle) => angle * unit);
  const isSound = Math.max(Math.abs(pitch), Math.abs(roll)) < STEEPEST_AIRCRAFT;
  return { yaw, tilt: isSound ? { of: 'aircraft', pitch, roll } : null };
}

/** By EXIF's FocalPlaneResolutionUnit. */
const MILLIMETRES_IN: Record<number, number> = { 2: 25.4, 3: 10, 4: 1, 5: 0.001 };
const FILM_DIAGONAL_MM = 43.27;
/** The focal length of a usual drone's camera, in widths of its picture. */
const USUAL_FOCAL = 0.8;
/** No survey camera’s lens is longer, mm. */
const LONGEST_FOCAL_MM = 100;

type LensTerms = Pick<Lens, 'kind' | 'focalPx' | 'centre' | 'distortion'>;

/** The maker's calibration, in the pixels that the camera wrote, whose middle is `middle`. */
function calibrationOf(tags: Tags, middle: Point, pixelsPerMm: number | null): LensTerms | null {
  // DJI: "date;fx,fy,cx,cy,k1,k2,p1,p2,k3", with the centre counted from the middle.
  const [fx, fy, right, down, k1, k2, p1, p2, k3] = numbersOf(
    `${tags.xmp('DewarpData')}`.split(';').slice(1),
  );
  if (k3 !== undefined) {
    if (numberIn(tags, 'DewarpFlag') === 1) return null;
    const centre: Point = [middle[0] + right, middle[1] + down];
    return { kind: 'perspective', focalPx: (fx + fy) / 2, centre, distortion: [k1, k2, k3, p1, p2] };
  }
  const principal = numbersOf(tags.xmp('PrincipalPoint'));
  if (principal.length !== 2 || !pixelsPerMm) return null;
  const centre: Point = [principal[0] * pixelsPerMm, principal[1] * pixelsPerMm];
  const [perRightAngle] = numbersOf(tags.xmp('FisheyeAffineMatrix'));
  if (tags.xmp('ModelType')[0] === 'fisheye' && perRightAngle) {
    const distortion = numbersOf(tags.xmp('FisheyePolynomial')).slice(2);
    return { kind: 'fisheye', focalPx: (2 * perRightAngle) / Math.PI, centre, distortion };
  }
  const focal = numberIn(tags, 'PerspectiveFocalLength');
  if (!focal) return null;
  // Early MicaSense firmware gives pixels, and names no unit.
  const focalPx = focal > LONGEST_FOCAL_MM ? focal : focal * pixelsPerMm;
  return { kind: 'perspective', focalPx, centre, distortion: numbersOf(tags.xmp('PerspectiveDistortion')) };
}

function lensOf(tags: Tags, { width, height }: Size): Pick<PoseTags, 'lens' | 'lensSource'> {
  const long = Math.max(width, height);
  const written =
    Math.max(numberIn(tags, 'ExifImageWidth') ?? 0, numberIn(tags, 'ExifImageHeight') ?? 0) || long;
  // A picture that was made smaller keeps the tags of the larger one.
  const shrink = long / written;
  const middle: Point = [width / 2, height / 2];
  const resolution = numberIn(tags, 'FocalPlaneXResolution');
  const pixelsPerMm =
    resolution && resolution / MILLIMETRES_IN[numberIn(tags, 'FocalPlaneResolutionUnit') ?? 2];
  const isLikely = (focalPx: number): boolean => focalPx > 0.2 * long && focalPx < 20 * long;
  const lensWith = (terms: Partial<LensTerms>): Lens => ({
    width,
    height,
    kind: 'perspective',
    focalPx: USUAL_FOCAL * long,
    centre: middle,
    distortion: [],
    correction: [0, 0, 0, 0, 0],
    ...terms,
  });

  const calibration = calibrationOf(tags, [middle[0] / shrink, middle[1] / shrink], pixelsPerMm);
  if (calibration) {
    const focalPx = shrink * calibration.focalPx;
    const centre: Point = [shrink * calibration.centre[0], shrink * calibration.centre[1]];
    if (isLikely(focalPx) && Math.hypot(centre[0] - middle[0], centre[1] - middle[1]) < 0.1 * long)
      return { lens: lensWith({ ...calibration, focalPx, centre }), lensSource: 'calibration' };
  }
  // A picture of 16:9 is cut from a sensor of 4:3, whose diagonal the 35 mm equivalent goes by.
  const diagonal = long > 1.55 * Math.min(width, height) ? 1.25 * long : Math.hypot(width, height);
  const focalPx = [
    ((numberIn(tags, 'FocalLengthIn35mmFormat') ?? 0) * diagonal) / FILM_DIAGONAL_MM,
    (numberIn(tags, 'FocalLength') ?? 0) * (pixelsPerMm ?? 0) * shrink,
  ].find(isLikely);
  return focalPx
    ? { lens: lensWith({ focalPx }), lensSource: 'focal length' }
    : { lens: lensWith({}), lensSource: 'guess' };
}

/** The pose and the lens that a JPEG's or a TIFF's tags give. `size` is the picture's, as it is stored. */
export async function readPoseTags(path: string, size: Size): Promise<PoseTags> {
  const tags = await readTags(path);
  return {
    fix: fixOf(tags),
    heightM: numberIn(tags, 'AboveGroundAltitude', 'RelativeAltitude', 'Height'),
    ...attitudeOf(tags),
    ...lensOf(tags, size),
  };
}
