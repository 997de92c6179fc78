import { usualReference, warpsOf } from '#main/analysis/imagery/align-bands';
import type { CheckedBand } from '#main/analysis/imagery/check-register';
import { commonFrame, inFrameOf } from '#main/analysis/imagery/choose-frame';
import { usualFit } from '#main/analysis/imagery/usual-warps';
import type { Work } from '#main/runtime/work';
import { distanceBetween, IDENTITY, NOTICEABLE_OFFSET } from '#main/shared/imagery/alignment';
import type { FoundScene } from '#main/shared/scene';
import { pathsOf } from '../source-files';
import checkRegister from '../tasks/check-register';
import chooseFrame from '../tasks/choose-frame';
import type { AlignCapture } from './align-raw';
import { mapReadable, sampleOf } from './flight-sample';

/** One camera took a flight's captures, so a few speak for the rest. Orthophotos in one folder may be from many runs. */
const SAMPLE = { captures: 3, orthophotos: 12 };

const isMoved = ({ offset, warp }: CheckedBand): boolean =>
  offset.some(Boolean) || warp.some((term, at) => term !== IDENTITY[at]);

/**
 * Checks a sample of a flight's orthophotos or labelled captures, whose bands should be in register, and gives the means
 * to correct any of them. `masked` gives a scene without its surround, whose edge all bands would share.
 */
export async function alignProcessedFlight(
  flight: FoundScene[],
  masked: (scene: FoundScene, work: Work) => Promise<FoundScene>,
  work: Work,
): Promise<AlignCapture> {
  const count = pathsOf(flight[0].source).length > 1 ? SAMPLE.captures : SAMPLE.orthophotos;
  const sample = await mapReadable(sampleOf(flight, count), work, async (scene, subwork) => ({
    path: scene.path,
    ...(await subwork.run(checkRegister, (await masked(scene, subwork)).source)),
  }));
  if (!sample.some(({ checked }) => checked.some(isMoved))) return async () => ({});

  let isReported = false;
  return async (scene, subwork) => {
    const { info, checked } =
      sample.find(({ path }) => path === scene.path) ?? (await subwork.run(checkRegister, scene.source));
    // The orthophotos of one folder may come from different runs, but captures share a camera.
    const alike = sample
      .filter((one) => !info.transform && one.info.width === info.width)
      .flatMap((one) => one.checked);
    const fits = checked.flatMap((fit) =>
      fit.isAligned
        ? fit
        : (usualFit(
            alike.filter(({ name, band }) => name === fit.name && band === fit.band),
            info,
          ) ?? []),
    );
    if (!fits.some(isMoved)) return {};
    const measured = warpsOf({ info }, { bands: fits });
    const reference = usualReference(info.bands);
    // Of equals, the first is kept still: labels are mostly drawn on the colour picture.
    const rank = ({ name, band }: CheckedBand): number => (name === 'vis' ? 0 : band === reference ? 1 : 2);
    const bands = fits.toSorted((a, b) => rank(a) - rank(b)).map(({ band }) => band);
    const usual = commonFrame({ info }, measured, bands);
    const frame = scene.labelsPath
      ? await subwork.run(chooseFrame, { scene, warps: measured, bands, usual })
      : usual;
    const inFrame = inFrameOf(measured, frame);
    const moved = fits
      .map((fit) => ({
        ...fit,
        warp: inFrame[fit.band],
        distance: distanceBetween(inFrame[fit.band], IDENTITY, info),
      }))
      .filter(({ distance }) => distance > NOTICEABLE_OFFSET);
    const listed = moved.map(({ name, distance }) => `${name} by ${distance.toFixed(1)} px`).join(', ');
    const others = flight.length > 1 ? ', as are any of the rest of its flight' : '';
    if (!isReported)
      subwork.warn([`${scene.name}: bands that were out of register (${listed}) are corrected${others}.`]);
    isReported = true;
    const motion = fits.some((fit) => fit.motion === 'homography') ? 'homography' : 'translation';
    return { alignment: { motion, reference: frame, warps: warpsOf({ info }, { bands: moved }) } };
  };
}
