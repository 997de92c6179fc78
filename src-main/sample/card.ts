import type { RawBand } from '#main/formats/cameras/write-band-file';
import { mosaicKernels } from '#main/kernels/mosaic';
import { meshNodes, nodePlanes } from '#main/raster/mesh';
import type { Lens } from '#main/shared/flights/lens';
import { sightOf } from '#main/shared/flights/placement';
import type { Vector } from '#main/shared/flights/rotation';
import { lonLatAt } from '#main/shared/georeference';
import { boundsOf } from '#main/shared/outline';
import { type Random, seededRandom } from '#main/shared/random';
import type { Plane } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, growWindow, wholeWindow } from '#main/shared/window';
import { groundOfCard } from './card-ground';
import {
  CARD_ORIGIN,
  type CardPlan,
  GROUND_ALTITUDE,
  lensOfCard,
  nameOfCapture,
  planCapture,
  timeOfCapture,
} from './card-plan';
import { SAMPLE_BANDS } from './materials';

/** Each lens: its name in the tags, its place in `SAMPLE_BANDS`, and how far it looks aside, in widths of a picture. */
const LENSES = [
  { name: 'Green', band: 1, aside: [0, 0] },
  { name: 'Red', band: 2, aside: [0.011, -0.006] },
  { name: 'NIR', band: 4, aside: [-0.009, 0.012] },
  { name: 'Blue', band: 0, aside: [-0.013, -0.004] },
  { name: 'Red edge', band: 3, aside: [0.005, 0.01] },
];
export const PANEL_ALBEDO = 0.5;
/** W/m²/nm, in every band. */
const IRRADIANCE = 1.1;
const BLACK_LEVEL = 4096;
/** MicaSense's a₁: the radiance that fills the scale in one second. */
const SENSITIVITY = 3e-4;
const SENSOR_WIDTH_MM = 4.8;
/** How much darker the corners are than the middle. */
const VIGNETTING = 0.3;
const NOISE_COUNTS = 250;
/** How much larger the ground looks in the panel's shot. */
const CLOSE_UP = 12;
const MESH_STEP = 16;
/** The ground is painted so that a picture's width spans at most this many of its pixels. */
const MOST_SPANNED = 640;

function lensAt(plan: CardPlan, lens: number): Lens {
  const first = lensOfCard(plan);
  const [right, down] = LENSES[lens].aside;
  return { ...first, centre: [first.centre[0] + right * plan.width, first.centre[1] + down * plan.width] };
}

/** What a lens sees of the ground, as reflectance. */
function groundSeen(plan: CardPlan, index: number, lens: number): Plane {
  const optics = lensAt(plan, lens);
  const { toGround } = sightOf({ ...planCapture(plan, index).truth, lens: optics });
  const perMetre = Math.min(plan.width, MOST_SPANNED) / plan.heightM;
  const nodes = meshNodes(wholeWindow(optics), MESH_STEP)
    .map(toGround)
    .map(([east, north]): Point => [perMetre * east, -perMetre * north]);
  const window = growWindow(boundsOf([[nodes]]), 1);
  const seen = new Float32Array(areaOf(optics));
  mosaicKernels.draw(
    [groundOfCard(plan, LENSES[lens].band, window)],
    window.width,
    window.height,
    [new Float32Array(optics.width + optics.height).fill(1)],
    nodePlanes(nodes, window),
    MESH_STEP,
    0,
    optics.width,
    optics.height,
    new Int32Array(seen.length),
    [seen],
  );
  return seen;
}

/** A grey square on the grass, and its corners. */
function panelSeen(plan: CardPlan, lens: number): { seen: Plane; corners: number[] } {
  const { width, height, centre } = lensAt(plan, lens);
  const grass = groundOfCard(plan, LENSES[lens].band, { x: -width, y: 0, width, height });
  // The camera is held just above it.
  const seen = grass.map(
    (_, at) => grass[Math.floor(at / width / CLOSE_UP) * width + Math.floor((at % width) / CLOSE_UP)],
  );
  const side = Math.round(width / 5);
  const [left, top] = centre.map((middle) => Math.round(middle - side / 2));
  for (let y = top; y < top + side; y++) seen.fill(PANEL_ALBEDO, y * width + left, y * width + left + side);
  return { seen, corners: [left, top, left + side, top, left + side, top + side, left, top + side] };
}

/** The inverse of MicaSense's model. The falloff is 1 + k·r². */
function countsOf(
  seen: Plane,
  { width, height }: Lens,
  seconds: number,
  k: number,
  random: Random,
): Uint16Array {
  const perReflectance = (2 ** 16 * seconds * IRRADIANCE) / Math.PI / SENSITIVITY;
  const counts = new Uint16Array(seen.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const falloff = 1 + k * ((x - width / 2) ** 2 + (y - height / 2) ** 2);
      counts[at] = Math.min(
        65_535,
        BLACK_LEVEL + perReflectance * falloff * seen[at] + NOISE_COUNTS * (random() - 0.5),
      );
    }
  }
  return counts;
}

/** The files of one capture of a synthetic card, by their names. Capture 0 is the shot of the panel. */
export function renderRawCapture(plan: CardPlan, index: number): [string, RawBand][] {
  const random = seededRandom(plan.seed, index, 1);
  const tagged = index > 0 ? planCapture(plan, index).tagged : null;
  const [east, north, altitude]: Vector = tagged?.position ?? [0, -plan.heightM, GROUND_ALTITUDE + 1];
  const pixelsPerMm = plan.width / SENSOR_WIDTH_MM;
  return LENSES.slice(0, plan.bands).map(({ name, band }, at) => {
    const lens = lensAt(plan, at);
    const { width, height } = lens;
    const panel = tagged ? null : panelSeen(plan, at);
    const exposureSeconds = (0.7 + 0.3 * random()) / 1000;
    const falloff = (-4 * VIGNETTING) / (width ** 2 + height ** 2);
    const xmp: RawBand['xmp'] = {
      BandName: name,
      CentralWavelength: SAMPLE_BANDS[band].wavelengthNm,
      CaptureUUID: `synthetic ${plan.seed} ${index}`,
      RadiometricCalibration: [SENSITIVITY, 0, 0],
      VignettingCenter: [width / 2, height / 2],
      VignettingPolynomial: [0, falloff],
      ...(panel && {
        CalibrationPicture: 2,
        PanelSerial: 'SYNTHETIC',
        Albedo: PANEL_ALBEDO,
        ReflectArea: panel.corners,
      }),
    };
    if (tagged && plan.tags !== 'gps alone') {
      const [Yaw, Pitch, Roll] = tagged.attitude;
      Object.assign(xmp, { Yaw, Pitch, Roll, AboveGroundAltitude: altitude - GROUND_ALTITUDE });
    }
    if (plan.tags !== 'gps alone') {
      Object.assign(xmp, {
        ModelType: lens.kind,
        PrincipalPoint: lens.centre.map((pixels) => pixels / pixelsPerMm),
        PerspectiveFocalLength: SENSOR_WIDTH_MM,
        PerspectiveFocalLengthUnits: 'mm',
        PerspectiveDistortion: lens.distortion,
      });
    }
    const file: RawBand = {
      width,
      height,
      counts: countsOf(panel?.seen ?? groundSeen(plan, index, at), lens, exposureSeconds, falloff, random),
      make: 'Synthetic',
      model: 'camera',
      capturedAt: timeOfCapture(index),
      exposureSeconds,
      focalMm: SENSOR_WIDTH_MM,
      pixelsPerMm,
      blackLevel: BLACK_LEVEL,
      position: { lonLat: lonLatAt(CARD_ORIGIN, [east, north]), altitude },
      xmp,
    };
    return [`${nameOfCapture(index)}_${at + 1}.tif`, file];
  });
}
