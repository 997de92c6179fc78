import type { EChartsOption } from 'echarts';
import { bandLabel } from '../band-names';
import { categoryColour, rampStops } from '../colour-ramps';
import { formatTvi, significant } from '../wording';
import { CONTEXT_NAMES, type GridResult, orderOf } from './prediction';

const FEATURES_SHOWN = 12;
const BELOW = { nameLocation: 'middle', nameGap: 24 } as const;

/** A series for each band. A point's `dataIndex` is its place among the tested samples. */
export function predictedChart(bands: string[], actual: number[][], predicted: number[][]): EChartsOption {
  const top = actual.reduce((highest, row) => Math.max(highest, ...row), 0);
  return {
    legend: { right: 0, type: 'scroll', width: '70%' },
    tooltip: { valueFormatter: (value) => formatTvi(Number(value)) },
    xAxis: { type: 'value', name: 'Actual TVI', ...BELOW },
    yAxis: { type: 'value', name: 'Predicted TVI', nameGap: 12, nameTextStyle: { align: 'left' } },
    series: [
      ...bands.map((band, index) => ({
        type: 'scatter' as const,
        name: bandLabel(band),
        color: categoryColour(index, bands.length),
        symbolSize: 5,
        data: actual.map((row, sample) => [row[index], predicted[sample][index]]),
      })),
      {
        type: 'line',
        color: '#888888',
        silent: true,
        symbol: 'none',
        lineStyle: { type: 'dashed', width: 1 },
        data: [
          [0, 0],
          [top, top],
        ],
      },
    ],
  };
}

export function importanceChart(importance: number[]): EChartsOption {
  const shown = orderOf(importance).slice(0, FEATURES_SHOWN);
  return {
    grid: { top: 4 },
    tooltip: { valueFormatter: (value) => `${significant(Number(value))} %` },
    xAxis: { type: 'value', name: 'Share of the forests’ gain, %', ...BELOW },
    yAxis: {
      type: 'category',
      inverse: true,
      axisLabel: { interval: 0 },
      data: shown.map((feature) => CONTEXT_NAMES[feature]),
    },
    series: [{ type: 'bar', color: '#56b4e9', data: shown.map((feature) => 100 * importance[feature]) }],
  };
}

/** RMSE over the two parameters with the most values, at the best of any others. */
export function surfaceChart({ candidates, rmse }: GridResult): EChartsOption {
  const valuesOf = (name: string): string[] => [
    ...new Set(candidates.map((settings) => String(settings[name]))),
  ];
  const [across, down = across] = Object.keys(candidates[0]).sort(
    (a, b) => valuesOf(b).length - valuesOf(a).length,
  );
  const cells = valuesOf(across).flatMap((x, column) =>
    valuesOf(down).map((y, row) => [
      column,
      row,
      Math.min(
        ...rmse.filter((_, at) => `${candidates[at][across]}` === x && `${candidates[at][down]}` === y),
      ),
    ]),
  );
  const [min, max] = [Math.min, Math.max].map((extreme) => extreme(...cells.map((cell) => cell[2])));
  return {
    grid: { right: 90 },
    tooltip: { valueFormatter: (value) => significant(Number(value), 4) },
    xAxis: { type: 'category', name: across, data: valuesOf(across), ...BELOW },
    yAxis: { type: 'category', name: down, data: valuesOf(down), nameGap: 12 },
    visualMap: {
      min,
      max,
      right: 0,
      top: 'middle',
      itemWidth: 10,
      itemHeight: 110,
      text: [`RMSE ${significant(max)}`, `RMSE ${significant(min)}`],
      inRange: { color: rampStops('viridis').toReversed() },
    },
    series: [{ type: 'heatmap', name: 'RMSE', data: cells }],
  };
}
