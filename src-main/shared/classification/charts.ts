import type { EChartsOption } from 'echarts';
import type { Band } from '../band';
import { labelAmong } from '../band-names';
import { aroundMean, lineWithSpread } from '../charts/spread';
import { significant } from '../wording';
import type { ClassSignatures, LandClass } from './classification';

/** Each class's mean and spread. Every band is scaled to its own range, since their units may differ. */
export function signatureChart(
  { bands, classes }: ClassSignatures,
  legend: LandClass[],
  sceneBands: Band[],
): EChartsOption {
  const tops = bands.map((_, band) =>
    Math.max(...classes.map(({ means, deviations }) => means[band] + deviations[band])),
  );
  const bottoms = bands.map((_, band) =>
    Math.min(...classes.map(({ means, deviations }) => means[band] - deviations[band])),
  );
  // Bands of one kind share a scale, so that the curves are spectra.
  const isAlike = Math.max(...tops) < 30 * Math.min(...tops) && Math.min(...tops) > 0;
  const scaleOf = (band: number): [number, number] =>
    isAlike ? [0, 1] : [bottoms[band], tops[band] - bottoms[band] || 1];
  return {
    grid: { top: 24 },
    tooltip: { trigger: 'axis', valueFormatter: (value) => significant(Number(value)) },
    xAxis: {
      type: 'category',
      data: bands.map((name) => labelAmong(sceneBands, name)),
      axisLabel: { interval: bands.length > 7 ? 'auto' : 0 },
    },
    yAxis: {
      type: 'value',
      name: isAlike ? 'Value' : 'Each band over its own range',
      nameTextStyle: { align: 'left' },
      nameGap: 10,
      splitNumber: 3,
    },
    series: classes.flatMap(({ name, means, deviations }) =>
      lineWithSpread(
        name,
        legend.find((entry) => entry.name === name)?.colour ?? '#999999',
        means.map((mean, band) => {
          const [low, range] = scaleOf(band);
          return aroundMean((mean - low) / range, deviations[band] / range);
        }),
      ),
    ),
  };
}
