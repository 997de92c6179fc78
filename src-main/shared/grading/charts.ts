import type { EChartsOption } from 'echarts';
import { GRADES, type Grade, type GradedTarget, INDICATORS, LETTERS, letterOf } from './grade';
import { PEAKS, whiten } from './whitening';

const SHORT_NAMES = ['Angle', 'Slope', 'Shape', 'Texture', 'Brightness'];

function definedIndicators({ similarities }: Grade): { indicator: number; similarity: number }[] {
  return similarities.flatMap((similarity, indicator) =>
    similarity === null ? [] : [{ indicator, similarity }],
  );
}

/** Each indicator's calibrated similarity, in the colour of its class. */
export function indicatorChart(grade: Grade): EChartsOption {
  const defined = definedIndicators(grade);
  const classOf = (similarity: number): (typeof LETTERS)[number] =>
    letterOf(whiten(similarity, true).reduce((score, share, k) => score + share * (6 - k), 0));
  return {
    grid: { top: 4, right: 46, bottom: 4, left: 14 },
    xAxis: {
      type: 'value',
      min: 0,
      max: 1,
      interval: 0.25,
      name: 'Likeness to its ground (1 is natural)',
      nameLocation: 'middle',
      nameGap: 22,
    },
    yAxis: { type: 'category', inverse: true, data: defined.map(({ indicator }) => INDICATORS[indicator]) },
    series: {
      type: 'bar',
      barWidth: 11,
      label: { show: true, position: 'right', fontSize: 11 },
      data: defined.map(({ similarity }) => ({
        value: similarity,
        itemStyle: { color: GRADES[classOf(similarity)].colour },
        label: { formatter: `${similarity.toFixed(2)} ${classOf(similarity)}` },
      })),
    },
  };
}

/** The whitening functions, with a line where each indicator falls. */
export function whiteningChart(grade: Grade): EChartsOption {
  const corners = [0, ...PEAKS.toReversed(), 1];
  const marks = definedIndicators(grade).sort((a, b) => a.similarity - b.similarity);
  return {
    grid: { top: 18, right: 62 },
    xAxis: { type: 'value', min: 0, max: 1, interval: 0.25, splitLine: { show: false } },
    yAxis: { type: 'value', min: 0, max: 1, interval: 1, splitLine: { show: false } },
    series: [
      ...LETTERS.map((letter, k) => ({
        type: 'line' as const,
        color: GRADES[letter].colour,
        areaStyle: { opacity: 0.25 },
        lineStyle: { width: 1 },
        symbolSize: 0.1,
        data: corners.map((x) => ({
          value: [x, whiten(x, true)[k]],
          label: { show: x === PEAKS[k], formatter: letter, distance: 2 },
        })),
      })),
      {
        type: 'scatter',
        color: '#cc79a7',
        symbol: 'diamond',
        symbolSize: 10,
        itemStyle: { opacity: 1 },
        // Each at a height of its own, since several often share one value.
        data: marks.map(({ indicator, similarity }, at) => ({
          value: [similarity, (at + 0.5) / marks.length],
          label: { show: true, position: 'right', fontSize: 10, formatter: SHORT_NAMES[indicator] },
        })),
      },
    ],
  };
}

/** How far each band sets the target apart, against the difference that natural patches show. */
export function contrastChart({ contrasts }: GradedTarget): EChartsOption {
  const isMany = contrasts.length > 8;
  return {
    grid: { top: 24 },
    xAxis: {
      type: 'category',
      data: contrasts.map(({ label, rangeNm }) =>
        isMany && rangeNm ? `${Math.round(rangeNm[0])} nm` : label,
      ),
      axisLine: { onZero: false },
      axisLabel: { interval: isMany ? 'auto' : 0 },
    },
    yAxis: {
      type: 'value',
      name: 'Target less ground (±1 is natural)',
      nameTextStyle: { align: 'left' },
      nameGap: 10,
      splitNumber: 3,
    },
    series: {
      type: 'bar',
      barMaxWidth: 22,
      data: contrasts.map(({ contrast }) => ({
        value: contrast,
        itemStyle: { color: Math.abs(contrast) > 1 ? '#e69f00' : '#56b4e9' },
      })),
    },
  };
}
