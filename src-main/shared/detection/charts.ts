import type { EChartsOption } from 'echarts';
import type { DetectorEvaluation } from './detection';

const LAYOUT = {
  legend: { type: 'scroll' },
  grid: { top: 52, right: 24 },
  tooltip: { trigger: 'item' },
} as const;
const BELOW = { nameLocation: 'middle', nameGap: 26 } as const;
const ABOVE = { nameTextStyle: { align: 'left' }, nameGap: 12 } as const;

export function rocChart(evaluations: DetectorEvaluation[]): EChartsOption {
  return {
    ...LAYOUT,
    xAxis: { type: 'log', min: 1e-4, max: 1, name: 'Share of background pixels flagged', ...BELOW },
    yAxis: { type: 'value', min: 0, max: 1, name: 'Share of target pixels flagged', ...ABOVE },
    series: evaluations.map(({ label, roc }) => ({
      type: 'line',
      name: label,
      showSymbol: false,
      data: roc,
    })),
  };
}

export function findsChart(evaluations: DetectorEvaluation[]): EChartsOption {
  const [{ areaUnit, targets }] = evaluations;
  return {
    ...LAYOUT,
    xAxis: { type: 'value', name: `False alarms per ${areaUnit}`, ...BELOW },
    yAxis: {
      type: 'value',
      min: 0,
      max: targets,
      minInterval: 1,
      name: `Targets found, of ${targets}`,
      ...ABOVE,
    },
    series: evaluations.map(({ label, foundAgainstFalseAlarms: data }) => ({
      type: 'line',
      name: label,
      step: 'end',
      showSymbol: false,
      data,
    })),
  };
}
