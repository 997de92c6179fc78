/** The effective index of a metal interference filter's spacer. It gives 29 nm at 20° and 82 nm at 35° for 1200 nm. */
const SPACER_INDEX = 1.58;

/** Where an interference filter's peak moves to at an angle of incidence: λ √(1 − sin²θ / n²). */
export function shiftedCentre(centreNm: number, angleDeg: number): number {
  return centreNm * Math.sqrt(1 - (Math.sin((angleDeg * Math.PI) / 180) / SPACER_INDEX) ** 2);
}

/** A multi-aperture camera: a grid of small lenses, each with its filter, over one image sensor. */
export interface Aperture {
  sensorWidth: number;
  sensorHeight: number;
  pixelPitchUm: number;
  columns: number;
  rows: number;
  baffleMm: number;
  pupilMm: number;
  distanceMm: number;
  /** The width of the object field, along a channel's longer side. */
  fieldMm: number;
}

/** The camera of the paper's Table 1. It does not state the baffle and the pupil, which follow from its results. */
export const PAPER_APERTURE: Aperture = {
  sensorWidth: 1296,
  sensorHeight: 1032,
  pixelPitchUm: 5,
  columns: 4,
  rows: 3,
  baffleMm: 0.12,
  pupilMm: 0.81,
  distanceMm: 400,
  fieldMm: 200,
};

export interface ApertureLayout {
  channels: number;
  megapixelsPerChannel: number;
  /** Without the baffles. */
  imageWidth: number;
  imageHeight: number;
  fillFactor: number;
  samplingMm: number;
  /** Full diagonal. */
  fieldOfViewDeg: number;
  focalLengthMm: number;
  fNumber: number;
  halfNyquistPerMm: number;
  /** At half Nyquist, and the shift at the field's corner, both for the given wavelength. */
  mtf: number;
  edgeShiftNm: number;
  /** Why it cannot be built; null where it can. */
  fault: string | null;
}

export function layOutAperture(aperture: Aperture, wavelengthNm: number): ApertureLayout {
  const { sensorWidth, sensorHeight, columns, rows, baffleMm, pupilMm, distanceMm, fieldMm } = aperture;
  const pitchMm = aperture.pixelPitchUm / 1000;
  const tile = [sensorWidth / columns, sensorHeight / rows];
  const [imageWidth, imageHeight] = tile.map((pixels) =>
    Math.max(0, Math.floor(pixels - baffleMm / pitchMm + 1e-9)),
  );
  const samplingMm = fieldMm / Math.max(imageWidth, imageHeight);
  const magnification = pitchMm / samplingMm;
  const focalLengthMm = (distanceMm * magnification) / (1 + magnification);
  const halfFieldDeg =
    (Math.atan((Math.hypot(imageWidth, imageHeight) * samplingMm) / 2 / distanceMm) * 180) / Math.PI;
  const fNumber = focalLengthMm / pupilMm;
  const halfNyquistPerMm = 1 / (4 * pitchMm);
  // A circular pupil: MTF = 2/π (acos x − x √(1 − x²)), with x = ν λ N.
  const x = Math.min(1, halfNyquistPerMm * wavelengthNm * 1e-6 * fNumber);
  const isTooWide = pupilMm > Math.min(...tile) * pitchMm;
  return {
    channels: columns * rows,
    megapixelsPerChannel: (tile[0] * tile[1]) / 1e6,
    imageWidth,
    imageHeight,
    fillFactor: (imageWidth * imageHeight) / (tile[0] * tile[1]),
    samplingMm,
    fieldOfViewDeg: 2 * halfFieldDeg,
    focalLengthMm,
    fNumber,
    halfNyquistPerMm,
    mtf: (2 / Math.PI) * (Math.acos(x) - x * Math.sqrt(1 - x * x)),
    edgeShiftNm: wavelengthNm - shiftedCentre(wavelengthNm, halfFieldDeg),
    fault:
      imageWidth * imageHeight === 0
        ? 'The baffles leave no pixels.'
        : isTooWide
          ? 'The pupils are wider than a channel, so the lenses would overlap.'
          : null,
  };
}

/** The layout as labelled lines, for a screen, a sheet or a terminal. */
export function describeLayout(layout: ApertureLayout, wavelengthNm: number): [string, string][] {
  if (layout.fault) return [['Cannot be built', layout.fault]];
  const at = `at ${Math.round(wavelengthNm)} nm`;
  return [
    ['Channels', `${layout.channels}`],
    [
      'Pixels per channel',
      `${layout.megapixelsPerChannel.toFixed(3)} MP, ${layout.imageWidth} × ${layout.imageHeight} usable`,
    ],
    ['Fill factor', `${Math.round(100 * layout.fillFactor)} %`],
    ['Object sampling', `${layout.samplingMm.toPrecision(3)} mm/px`],
    ['Field of view, diagonal', `${layout.fieldOfViewDeg.toFixed(1)}°`],
    ['Focal length, f-number', `${layout.focalLengthMm.toFixed(2)} mm, f/${layout.fNumber.toFixed(1)}`],
    [`Diffraction MTF ${at}`, `${layout.mtf.toFixed(2)} at ${Math.round(layout.halfNyquistPerMm)} cycles/mm`],
    [`Shift at the field’s edge ${at}`, `${layout.edgeShiftNm.toFixed(0)} nm`],
  ];
}
