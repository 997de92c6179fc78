import type { LineSeriesOption } from 'echarts';

/** A middle value, and the low and high ends of its spread. */
export type Spanned = [middle: number, low: number, high: number];

/** With more points than this, a line is a curve and has no room for markers. */
const FEW_POINTS = 16;

/** A line within a shaded band. A missing point leaves a gap. */
export function lineWithSpread(
  name: string,
  color: string,
  points: (Spanned | null | undefined)[],
): LineSeriesOption[] {
  const line = { type: 'line', name, color } as const;
  const edge = {
    ...line,
    stack: name,
    stackStrategy: 'all',
    symbol: 'none',
    lineStyle: { width: 0 },
    tooltip: { show: false },
  } as const;
  return [
    {
      ...line,
      symbol: 'circle',
      showSymbol: points.length <= FEW_POINTS,
      data: points.map((point) => point?.[0]),
    },
    { ...edge, data: points.map((point) => point?.[1]) },
    { ...edge, areaStyle: { opacity: 0.15 }, data: points.map((point) => point && point[2] - point[1]) },
  ];
}

export function aroundMean(mean: number, deviation: number): Spanned {
  return [mean, mean - deviation, mean + deviation];
}
