import { join } from 'node:path';
import { summariseStudy } from '#main/analysis/video/study-summary';
import { discard } from '#main/formats/change-files';
import { fingerprint } from '#main/formats/fingerprint';
import { resumable } from '#main/runtime/resumable';
import type { Work } from '#main/runtime/work';
import { seededRandom } from '#main/shared/random';
import type { Clip } from '#main/shared/video/video';
import type { Aircraft, StoppingRule, Study, StudyDesign, Weighting } from '#main/shared/video/video-study';
import { recommendMethod } from './recommend-method';
import studyCase from './tasks/study-case';
import timeAlgorithms from './tasks/time-algorithms';

export interface StudyRequest extends StudyDesign {
  /** The repeats take these in turn. Without any, the cloud is generated. */
  backgrounds: Clip[];
  aircraft: Aircraft;
  weighting: Weighting;
  stop: StoppingRule;
  seed: number;
}

/** The Monte Carlo study. Until it ends, finished cases are kept below `folder`, so that it can be resumed. */
export async function runStudy(request: StudyRequest, folder: string, work: Work): Promise<Study> {
  const { algorithms, noiseLevels, repeats, side, frames, backgrounds, aircraft, weighting, stop, seed } =
    request;
  if (backgrounds.length > repeats) {
    work.warn([
      `Each repeat takes one clip, so only the first ${repeats} of ${backgrounds.length} clips were used. Raise the repeats to use all.`,
    ]);
  }
  // Every algorithm meets the same sequences.
  const cases = Array.from({ length: repeats }, (_, repeat) => {
    const shared = { background: backgrounds[repeat % backgrounds.length] ?? null, side, frames, aircraft };
    const sequence = Math.floor(seededRandom(seed, repeat)() * 2 ** 32);
    return noiseLevels.flatMap((noise) =>
      algorithms.map((algorithm) => ({
        algorithm,
        repeat,
        weighting,
        stop,
        plan: { ...shared, noise, seed: sequence },
      })),
    );
  }).flat();
  const kept = join(folder, fingerprint(request));
  const results = await resumable(work.stage(0, 0.97, `Tuning ${cases.length} cases`), kept).map(
    cases,
    (one, subwork) => subwork.run(studyCase, one),
  );
  const timings = await work
    .stage(0.97, 1, 'Timing the algorithms')
    .run(timeAlgorithms, { algorithms, seed });
  const { byNoise, ...summary } = summariseStudy(results);
  const recommended = await recommendMethod(
    summary,
    backgrounds[0],
    seed,
    work.stage(1, 1, 'Trying the best on the clip'),
  );
  await discard(kept);
  return { ...summary, recommendation: { ...recommended, byNoise }, timings };
}
