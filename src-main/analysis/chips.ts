import { encodePicture } from '#main/formats/picture/write-picture';
import { readPadded } from '#main/raster/blocks';
import { histogramOf } from '#main/raster/histogram';
import { type Band, bandsWhere, isMeasured } from '#main/shared/band';
import { findBands, trueColourBands } from '#main/shared/band-names';
import { channelsOf } from '#main/shared/channels';
import { type Chips, COLOUR_INFRARED, TRUE_COLOUR } from '#main/shared/chips';
import type { GradedChannel } from '#main/shared/grading/grade';
import { automaticStretches } from '#main/shared/histogram';
import { paint } from '#main/shared/paint';
import type { Plane, RasterSource } from '#main/shared/raster';
import { levelToFit, type Size, type Window } from '#main/shared/window';
import { channelSource } from './channel-source';
import { MOST_FEATURES } from './detection/reduction';

const SMALLEST_SIDE = 48;
const LARGEST_SIDE = 192;
/** Where a map has no data, since it is printed. */
const PAPER = '#e6e9ee';
/** A cube is shown as this many ranges of its bands. */
const MOST_CHIPS = 7;

/** A square `margin` times the size of some bounds, moved to lie in the scene where it can. */
export function chipWindow(bounds: Window, scene: Size, margin: number = 2.5): Window {
  const side = Math.min(
    Math.max(scene.width, scene.height),
    Math.max(SMALLEST_SIDE, Math.ceil(margin * Math.max(bounds.width, bounds.height))),
  );
  const start = (from: number, length: number, limit: number): number =>
    Math.max(0, Math.min(limit - side, from + ((length - side) >> 1)));
  return {
    x: start(bounds.x, bounds.width, scene.width),
    y: start(bounds.y, bounds.height, scene.height),
    width: side,
    height: side,
  };
}

const chipChannels = (bands: Band[]): GradedChannel[] =>
  channelsOf(bands, MOST_CHIPS, bandsWhere(bands, isMeasured));

/** The label of the chip that shows a candidate's band, which in a cube is a range of them. Null if none does. */
export function chipShowing(bands: Band[], name: string): string | null {
  const range = channelsOf(bands, MOST_FEATURES, bandsWhere(bands, isMeasured)).find(
    ({ label, bands: own }) => own.length > 1 && label === name,
  )?.bands;
  const band = range ? range[range.length >> 1] : bands.findIndex((one) => one.name === name);
  const channel = chipChannels(bands).find((one) => one.bands.includes(band));
  return channel?.label ?? (trueColourBands(bands)?.includes(band) ? TRUE_COLOUR : null);
}

/** Pictures of a window, each stretched by itself so that it shows what that band can show there. */
async function renderWindow(
  source: RasterSource,
  window: Window,
  side: number,
  withBands: boolean,
  mayBeInfrared: boolean = false,
): Promise<Chips> {
  const level = levelToFit(window, side);
  const [x, y, width, height] = [window.x, window.y, window.width, window.height].map((value, at) =>
    (at < 2 ? Math.floor : Math.ceil)(value / 2 ** level),
  );
  const reduced = { x, y, width, height };
  const { bands } = source.info;

  async function encode(
    { label, observer, bands: shown }: Omit<GradedChannel, 'rangeNm'>,
    planes: Plane[],
  ): Promise<Chips['pictures'][number]> {
    const stretches = automaticStretches(
      shown.map((band) => bands[band]),
      planes.map(histogramOf),
    );
    const pixels = paint(
      planes,
      planes.length === 3
        ? { kind: 'composite', bands: shown, stretches }
        : { kind: 'ramp', bands: [0], stretches: [stretches[0]], ramp: 'grey' },
    );
    return {
      label,
      observer,
      picture: `data:image/jpeg;base64,${(await encodePicture({ width, height, pixels }, 'jpeg', withBands ? undefined : PAPER)).toString('base64')}`,
    };
  }

  const trueColour = trueColourBands(bands);
  const colour = trueColour ?? (mayBeInfrared ? findBands(bands, ['nir', 'red', 'green']) : null);
  const channels = chipChannels(bands).slice(0, withBands ? undefined : Number(!colour));
  const planes = channels.length
    ? await readPadded(channelSource(source, channels), reduced, level, [...channels.keys()])
    : [];
  const pictures = channels.map((channel, at) =>
    encode({ ...channel, bands: [channel.bands[0]] }, [planes[at]]),
  );
  if (colour)
    pictures.unshift(
      encode(
        trueColour
          ? { label: TRUE_COLOUR, observer: 'eye', bands: colour }
          : { label: COLOUR_INFRARED, observer: 'nearInfrared', bands: colour },
        await readPadded(source, reduced, level, colour),
      ),
    );
  const scale = 2 ** level;
  return {
    window: { x: x * scale, y: y * scale, width: width * scale, height: height * scale },
    pictures: await Promise.all(pictures),
  };
}

/**
 * A target or candidate and the ground around it, in true colour and in each band. With `mayBeInfrared`, colour infrared
 * stands in where the scene has no blue.
 */
export function renderChips(
  source: RasterSource,
  bounds: Window,
  mayBeInfrared: boolean = false,
): Promise<Chips> {
  return renderWindow(source, chipWindow(bounds, source.info), LARGEST_SIDE, true, mayBeInfrared);
}

/** One picture of a window, in true colour where the scene has it, of at most `side` px. */
export function renderMap(
  source: RasterSource,
  window: Window,
  side: number,
  mayBeInfrared: boolean = false,
): Promise<Chips> {
  return renderWindow(source, window, side, false, mayBeInfrared);
}

/** One picture of some bounds, with a little of the ground around them. */
export function renderAround(source: RasterSource, bounds: Window): Promise<Chips> {
  return renderMap(source, chipWindow(bounds, source.info, 1.6), 2 * LARGEST_SIDE);
}
