import { overlaps } from '#main/analysis/video/spots';
import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import type { Algorithm, MethodSettings } from '#main/shared/video/subtractors';
import type { Clip, ClipDetections } from '#main/shared/video/video';
import type { Study, StudyCase } from '#main/shared/video/video-study';
import detect from './tasks/detect';

type Recommendation = Omit<Study['recommendation'], 'byNoise'>;

const TRIED_FRAMES = 600;
/** A method must find this share of what the automatic choice finds, and at most this many times as much in all. */
const LEAST_FOUND = 0.8;
const MOST_EXTRA = 2;

/** The noise of a study is added to the clip's own, so its best settings at the least noise suit the clip. */
function tunedFor(cases: StudyCase[], algorithm: Algorithm): MethodSettings {
  const own = cases.filter((one) => one.algorithm === algorithm);
  return own.sort((a, b) => a.noise - b.noise || b.fitness[0] - a.fitness[0])[0].settings;
}

function findsAsWell({ detections }: ClipDetections, usual: ClipDetections): boolean {
  const byFrame = groupBy(detections, ({ frame }) => frame);
  const found = usual.detections.filter((known) =>
    byFrame.get(known.frame)?.some((own) => overlaps(own, known)),
  );
  const count = usual.detections.length;
  return found.length >= LEAST_FOUND * count && detections.length <= MOST_EXTRA * count;
}

/**
 * The best of a study's ranking that also works on its clip. The ranking is of a synthetic aircraft, and settings that
 * suit one may miss every real one.
 */
export async function recommendMethod(
  { cases, ranking }: Pick<Study, 'cases' | 'ranking'>,
  clip: Clip | undefined,
  seed: number,
  work: Work,
): Promise<Recommendation> {
  const tryOut = (settings: MethodSettings | null): Promise<ClipDetections> | undefined =>
    clip && work.stage(0, 0).run(detect, { clip, settings, seed, mostFrames: TRIED_FRAMES });
  const usual = await tryOut(null);
  const hasTracks = usual !== undefined && usual.tracks.length > 0;
  const passedOver: Algorithm[] = [];
  for (const { algorithm, fitness } of ranking) {
    const settings = tunedFor(cases, algorithm);
    // A bare threshold on brightness holds only for the sky and the aircraft that it was tuned on.
    const works = hasTracks
      ? findsAsWell((await tryOut(settings)) as ClipDetections, usual)
      : algorithm !== 'NONE';
    if (!works) {
      passedOver.push(algorithm);
      continue;
    }
    const cause = hasTracks
      ? 'lost the clip’s own tracks, or added many'
      : 'would not carry over to another sky';
    const text = [
      `Use ${algorithm}: its fitness is ${fitness[0].toFixed(2)} of 4 as tuned, and ${fitness[2].toFixed(2)} with 20 levels more noise.`,
      hasTracks && 'With its tuned settings it also finds the clip’s own tracks.',
      passedOver.length > 0 && `${passedOver.join(', ')} ranked higher, but ${cause}.`,
    ];
    return { algorithm, settings, text: text.filter(Boolean).join(' ') };
  }
  const text =
    'Keep the automatic choice: none of these, as tuned on the synthetic aircraft, does as well on real ones.';
  return { algorithm: null, settings: null, text };
}
