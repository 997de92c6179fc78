import { bandsToAlign, usualReference } from '#main/analysis/imagery/align-bands';
import { inFrameOf } from '#main/analysis/imagery/choose-frame';
import type { UsualWarp } from '#main/analysis/imagery/refine-warps';
import { soundFits, usualFit } from '#main/analysis/imagery/usual-warps';
import type { Work } from '#main/runtime/work';
import { bandLabel } from '#main/shared/band-names';
import {
  distanceBetween,
  type Homography,
  IDENTITY,
  NOTICEABLE_OFFSET,
} from '#main/shared/imagery/alignment';
import { bandDetailsOf } from '#main/shared/imagery/sensor-presets';
import type { Preparation } from '#main/shared/preparation';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import align from '../tasks/align';
import chooseFrame from '../tasks/choose-frame';
import refine from '../tasks/refine';
import showsGround from '../tasks/shows-ground';
import { mapReadable, sampleOf } from './flight-sample';

/** Captures that are aligned from scratch, at first and at most. More are tried only while a band has no match. */
const SAMPLE = { first: 3, most: 9 };
/** Labels that were drawn in another program, on one of the files. Ours are in the prepared scene's pixels. */
const DRAWN_ON_A_FILE = /\.(png|tiff?|json)$/i;

type Fitted = Awaited<ReturnType<typeof align.run>> & { scene: FoundScene };
export type AlignCapture = (scene: FoundScene, work: Work) => Promise<Partial<Preparation>>;

async function fitSample(
  flown: FoundScene[],
  info: RasterInfo,
  reference: number,
  work: Work,
): Promise<Fitted[]> {
  const options = { motion: 'homography', reference: info.bands[reference].name } as const;
  const fit = (scenes: FoundScene[]): Promise<Fitted[]> =>
    mapReadable(scenes, work, async (scene, subwork) => ({
      ...(await subwork.run(align, { source: scene.source, ...options })),
      scene,
    }));
  const first = sampleOf(flown, SAMPLE.first);
  const fitted = await fit(first);
  const isMatched = (at: number): boolean => fitted.some(({ bands }) => bands[at].isAligned);
  if ([...bandsToAlign(info.bands).keys()].every(isMatched)) return fitted;
  const others = flown.filter((scene) => !first.includes(scene));
  return [...fitted, ...(await fit(sampleOf(others, SAMPLE.most - SAMPLE.first)))];
}

/** For each of the scene's bands, its fit in each capture. A colour picture's channels go with its grey. */
function fitsByBand(
  fitted: Fitted[],
  { bands }: RasterInfo,
): (Fitted['bands'][number] & { scene: FoundScene })[][] {
  return bands.map(({ name, role }) =>
    fitted.flatMap(({ scene, bands: fits }) =>
      fits.filter((fit) => fit.name === (role === 'colour' ? 'vis' : name)).map((fit) => ({ ...fit, scene })),
    ),
  );
}

const labelsOf = ({ bands }: RasterInfo, positions: number[]): string =>
  positions.map((band) => bandLabel(bands[band].name)).join(', ');

/** The band table with some bands marked as bad, which a warning names. Null if there are none. */
function leaveOut(
  unmatched: number[],
  info: RasterInfo,
  flight: string,
  work: Work,
): Preparation['bandTable'] {
  if (unmatched.length === 0) return null;
  const [is, it] = unmatched.length > 1 ? ['are', 'them'] : ['is', 'it'];
  work.warn([
    `${flight}: ${labelsOf(info, unmatched)} could not be matched with the other bands in any capture that was tried, and ${is} left out of analysis. The band table can put ${it} back.`,
  ]);
  return bandDetailsOf(info.bands.map((one, band) => ({ ...one, bad: one.bad || unmatched.includes(band) })));
}

/**
 * Where no two bands match, those that show the ground would show each thing in another place, so only one of them is
 * kept. Offsets do no harm among bands that show nothing.
 */
async function keepOneView(
  fitted: Fitted[],
  info: RasterInfo,
  flight: string,
  work: Work,
): Promise<AlignCapture> {
  const showing: number[] = [];
  for (const band of bandsToAlign(info.bands)) {
    const shown = await work.map(fitted, ({ scene }, subwork) =>
      subwork.run(showsGround, { source: scene.source, band }),
    );
    if (shown.includes(true)) showing.push(band);
  }
  const kept = showing.find((band) => band === usualReference(info.bands)) ?? showing[0];
  const bandTable = leaveOut(
    showing.filter((band) => band !== kept),
    info,
    flight,
    work,
  );
  if (!bandTable)
    work.warn([
      `${flight}: its pictures have too few edges to align their bands by, so they stay as they are stored.`,
    ]);
  return async () => ({ bandTable });
}

/**
 * Measures a camera's band offsets on a sample of the captures of one flight, and gives the means to align any capture
 * of that flight from them. `info` is that of each.
 */
export async function alignRawFlight(
  flown: FoundScene[],
  info: RasterInfo,
  work: Work,
): Promise<AlignCapture> {
  const bands = bandsToAlign(info.bands);
  async function measure(
    reference: number,
  ): Promise<{ reference: number; fitted: Fitted[]; matched: number[] }> {
    const fitted = await fitSample(flown, info, reference, work);
    const matched = bands.filter((_, at) => fitted.some((one) => one.bands[at].isAligned));
    return { reference, fitted, matched };
  }
  let measured = await measure(usualReference(info.bands));
  // The reference band may itself be the one that shows nothing.
  const second = bands.findLast((band) => band !== measured.reference && info.bands[band].name !== 'lwir');
  if (measured.matched.length < 2 && bands.length > 2 && second !== undefined)
    measured = await measure(second);
  const { reference, fitted, matched } = measured;
  const { flight } = flown[0];
  if (matched.length < 2) return keepOneView(fitted, info, flight, work);

  const fits = fitsByBand(fitted, info);
  const usual = fits.map((ofBand, band): UsualWarp | null => {
    const fit = usualFit(ofBand, info);
    return fit && { warp: fit.warp, correlation: fit.correlation, level: fitted[0].levels[band] };
  });
  const unmatched = bands.filter((band) => !usual[band]);
  const bandTable = leaveOut(unmatched, info, flight, work);

  return async (scene, subwork) => {
    const own = fits.map((ofBand) => soundFits(ofBand).find((fit) => fit.scene.path === scene.path)?.warp);
    const asked = usual.map((warp, band) => (own[band] ? null : warp));
    const refined = asked.some(Boolean)
      ? await subwork.run(refine, { source: scene.source, reference, usual: asked })
      : [];
    const borrowed = matched.filter((band) => !own[band] && !refined[band]);
    if (borrowed.length)
      subwork.warn([
        `${flight}: where a capture has too few edges to match a band by, that band takes its offset from the rest of the flight.`,
      ]);
    const warps = usual.map(
      (one, band): Homography => own[band] ?? refined[band] ?? one?.warp ?? fitted[0].warps[band],
    );
    if (warps.every((warp) => distanceBetween(warp, IDENTITY, info) <= NOTICEABLE_OFFSET))
      return { bandTable };
    const frame = DRAWN_ON_A_FILE.test(scene.labelsPath ?? '')
      ? await subwork.run(chooseFrame, { scene, warps, bands: matched, usual: reference })
      : reference;
    return {
      bandTable,
      alignment: { motion: 'homography', reference: frame, warps: inFrameOf(warps, frame) },
    };
  };
}
