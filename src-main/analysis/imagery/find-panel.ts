import type { BandFile } from '#main/formats/cameras/band-file';
import { reducePlane } from '#main/formats/planes';
import { readQrCode } from '#main/formats/read-qr-code';
import { toRadiance } from '#main/raster/calibrate';
import { Moments } from '#main/raster/moments';
import { bandLabel } from '#main/shared/band-names';
import type { OpticalResponse, PanelShot } from '#main/shared/imagery/calibration';
import { SATURATED } from '#main/shared/imagery/calibration';
import { type Square, squareOfCorners } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import { growWindow, intersect, levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';
import type { SizedPlane } from './ecc';
import { evenSquares } from './even-squares';

/** One lens's file. */
export interface Lens extends Pick<BandFile, 'panel'> {
  name: string;
  source: RasterSource;
  response: OpticalResponse;
}

export interface FoundPanel extends PanelShot {
  /** A QR code or the camera says that it is one. A bare square might be a roof. */
  isSure: boolean;
}

/** Codes and squares are sought in pictures no larger than these, px. */
const SOUGHT_AT = { code: 1100, square: 550 };
const MICASENSE_SERIAL = /^RP\d\d-\d+-[A-Z]+/;
/** A panel stands out from its frame by this factor, either way. */
const LEAST_CONTRAST = 1.25;
/** A panel lies within this many sides of its code, or of its place in another lens, and is this many times as large or small. */
const NEAR = { sides: 3, size: 3 };
/** The middle of a panel, as a share of its side. It lies inside it however that is turned. */
const MEASURED_SHARE = 0.55;
const MOST_SATURATED = 0.01;
/** Of the mean. More than this is a shadow or dirt. */
const MOST_DEVIATION = 0.08;

const scaled = ({ centre: [x, y], side }: Square, factor: number): Square => ({
  centre: [x * factor, y * factor],
  side: side * factor,
});

async function countsAt({ source }: Lens, level: number): Promise<SizedPlane> {
  const size = sizeAtLevel(source.info, level);
  return { ...size, plane: (await source.read(wholeWindow(size), level, [0]))[0] };
}

async function codeIn(picture: SizedPlane, level: number): Promise<(Square & { text: string }) | null> {
  const { plane } = picture;
  const { min, max } = new Moments().add(plane);
  const pixels = new Uint32Array(plane.length);
  const gain = 255 / (max - min);
  for (let at = 0; at < plane.length; at++) pixels[at] = Math.imul((plane[at] - min) * gain, 0x01010101);
  const code = await readQrCode(new Uint8ClampedArray(pixels.buffer), picture);
  return code && { ...scaled(squareOfCorners(code.corners), 2 ** level), text: code.text };
}

/** The squares that might be a panel, most striking first, in the file's own pixels. `counts` is the picture at `level`. */
function squaresIn(lens: Lens, counts: SizedPlane, level: number): Square[] {
  const coarse = levelToFit(lens.source.info, SOUGHT_AT.square);
  const size = sizeAtLevel(lens.source.info, coarse);
  const reduced = reducePlane(counts.plane, counts, coarse - level).slice();
  const plane = toRadiance(reduced, lens.response, {
    grid: lens.source.info,
    window: wholeWindow(size),
    level: coarse,
  });
  return evenSquares({ ...size, plane })
    .filter(({ contrast }) => Math.max(contrast, 1 / contrast) >= LEAST_CONTRAST)
    .sort((a, b) => b.side * Math.min(2, b.contrast) - a.side * Math.min(2, a.contrast))
    .map((square) => scaled(square, 2 ** coarse));
}

function isNear(square: Square, { centre, side }: Square): boolean {
  const distance = Math.hypot(square.centre[0] - centre[0], square.centre[1] - centre[1]);
  return (
    distance < NEAR.sides * Math.max(side, square.side) &&
    Math.max(side / square.side, square.side / side) < NEAR.size
  );
}

/** The panel's mean radiance in one band, or why it has none. */
async function measure(lens: Lens, { centre: [x, y], side }: Square): Promise<number | string> {
  const grid = lens.source.info;
  const middle = { x: Math.round(x), y: Math.round(y), width: 0, height: 0 };
  const window = intersect(growWindow(middle, Math.ceil((MEASURED_SHARE * side) / 2)), wholeWindow(grid));
  if (window.width === 0 || window.height === 0) return 'not to be seen';
  const [counts] = await lens.source.read(window, 0, [0]);
  if (counts.filter((count) => count >= SATURATED).length > MOST_SATURATED * counts.length)
    return 'saturated';
  const { mean, deviation } = new Moments().add(
    toRadiance(counts, lens.response, { grid, window, level: 0 }),
  );
  return deviation < MOST_DEVIATION * mean ? mean : 'unevenly lit';
}

/** The panel in every lens. Each sees it in another place, since it is so near. */
async function measureAll(
  lenses: Lens[],
  first: Square | undefined,
): Promise<Pick<PanelShot, 'radiances' | 'fault'>> {
  const radiances: Record<string, number> = {};
  const faults = new Map<string, string[]>();
  for (const lens of lenses) {
    const level = levelToFit(lens.source.info, SOUGHT_AT.square);
    const expected = first && scaled(first, lens.source.info.width / lenses[0].source.info.width);
    const square =
      lens.panel.square ??
      (expected && squaresIn(lens, await countsAt(lens, level), level).find((one) => isNear(one, expected)));
    const found = square ? await measure(lens, square) : 'shaded or not to be seen';
    if (typeof found === 'number') radiances[lens.name] = found;
    else faults.set(found, [...(faults.get(found) ?? []), bandLabel(lens.name)]);
  }
  const fault = [...faults].map(([cause, bands]) => `${cause} in ${bands.join(', ')}`).join(', and ');
  return fault ? { radiances: null, fault } : { radiances, fault: null };
}

/** The calibration panel that a capture shows, if any. It is sought in the first lens. */
export async function findPanel(lenses: Lens[]): Promise<FoundPanel | null> {
  const [first] = lenses;
  const level = levelToFit(first.source.info, SOUGHT_AT.code);
  const counts = await countsAt(first, level);
  const squares = first.panel.square ? [first.panel.square] : squaresIn(first, counts, level);
  let code = await codeIn(counts, level);
  if (!code && squares.length > 0 && level > 0) code = await codeIn(await countsAt(first, 0), 0);
  const beside = squares.find((square) => code && isNear(square, code));
  const serial = first.panel.serial ?? MICASENSE_SERIAL.exec(code?.text ?? '')?.[0] ?? (beside && code?.text);
  const isSure = Boolean(serial || first.panel.isDeclared || first.panel.square);
  if (!isSure && squares.length === 0) return null;
  const tagged = lenses.flatMap(({ name, panel }) => (panel.albedo ? [[name, panel.albedo]] : []));
  return {
    ...(await measureAll(lenses, first.panel.square ?? (code ? beside : squares[0]))),
    serial: serial || null,
    albedos: tagged.length === lenses.length ? Object.fromEntries(tagged) : null,
    isSure,
  };
}
