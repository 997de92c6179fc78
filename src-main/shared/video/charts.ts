import type { EChartsOption } from 'echarts';
import { lineWithSpread } from '../charts/spread';
import { categoryColour } from '../colour-ramps';
import { significant } from '../wording';
import { ALGORITHMS } from './subtractors';
import type { Generation, Study } from './video-study';

const below = { nameLocation: 'middle', nameGap: 24 } as const;
const tooltip: EChartsOption['tooltip'] = {
  trigger: 'axis',
  valueFormatter: (value) => significant(Number(value), 4),
};

export function generationsChart(generations: Generation[]): EChartsOption {
  return {
    legend: {},
    tooltip,
    grid: { bottom: 22 },
    xAxis: { type: 'category', name: 'Generation', ...below, data: generations.map((_, index) => index + 1) },
    yAxis: { type: 'value', name: 'Fitness', scale: true },
    series: [
      { type: 'line', name: 'Best', data: generations.map(({ best }) => best) },
      { type: 'line', name: 'Mean', data: generations.map(({ mean }) => mean) },
    ],
  };
}

/** The paper's Figure 8, for one of EXTRA_NOISE. Each band is the 95 % interval of the mean, cut to 0..4. */
export function studyChart({ ranking }: Study, extra: number): EChartsOption {
  const series = ranking.flatMap(({ algorithm, curves }) =>
    lineWithSpread(
      algorithm,
      categoryColour(ALGORITHMS.indexOf(algorithm)),
      curves[extra].map(({ mean, margin }) => [
        mean,
        Math.max(0, mean - (margin ?? 0)),
        Math.min(4, mean + (margin ?? 0)),
      ]),
    ),
  );
  const levels = ranking[0].curves[extra].map(({ noise }) => Math.round(noise));
  return {
    legend: {},
    tooltip,
    grid: { top: 50, bottom: 22 },
    xAxis: {
      type: 'category',
      boundaryGap: false,
      name: 'Noise when tuned, grey levels',
      ...below,
      data: levels,
    },
    yAxis: { type: 'value', name: 'Fitness', min: 0, max: 4 },
    series,
  };
}
