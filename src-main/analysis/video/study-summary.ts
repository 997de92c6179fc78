import { type CurvePoint, EXTRA_NOISE, type Study, type StudyCase } from '#main/shared/video/video-study';

/** Table 2 stops here, so that +20 stays within the study's range. */
const TABLE_NOISE_LIMIT = 80;
/** Student's t at 97.5 %, for 1 to 9 degrees of freedom. Beyond, 1.96 + 2.7 / df is within 1 %. */
const STUDENT_T = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function curvePoint(noise: number, values: number[]): CurvePoint {
  const centre = mean(values);
  const freedom = values.length - 1;
  const standardError = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / freedom);
  return {
    noise,
    mean: centre,
    margin: freedom ? (STUDENT_T[freedom - 1] ?? 1.96 + 2.7 / freedom) * standardError : null,
  };
}

/** Algorithms are ranked by their mean over +0, +10 and +20, which rewards settings that survive more noise. */
export function summariseStudy(
  cases: StudyCase[],
): Pick<Study, 'cases' | 'ranking'> & Pick<Study['recommendation'], 'byNoise'> {
  const levels = [...new Set(cases.map(({ noise }) => noise))].sort((a, b) => a - b);
  const limit = Math.max(TABLE_NOISE_LIMIT, levels[0]);
  const ranking = [...new Set(cases.map(({ algorithm }) => algorithm))]
    .map((algorithm) => {
      const own = cases.filter((found) => found.algorithm === algorithm);
      const curves = EXTRA_NOISE.map((_, extra) =>
        levels.map((level) =>
          curvePoint(
            level,
            own.filter(({ noise }) => noise === level).map(({ fitness }) => fitness[extra]),
          ),
        ),
      );
      const fitness = curves.map((curve) =>
        mean(curve.filter(({ noise }) => noise <= limit).map((point) => point.mean)),
      );
      return { algorithm, fitness, curves };
    })
    .sort((a, b) => mean(b.fitness) - mean(a.fitness));
  const byNoise = levels.map((noise, at) => {
    const robustness = ({ curves }: (typeof ranking)[number]): number =>
      mean(curves.map((curve) => curve[at].mean));
    return { noise, algorithm: ranking.reduce((a, b) => (robustness(b) > robustness(a) ? b : a)).algorithm };
  });
  return { cases, ranking, byNoise };
}
