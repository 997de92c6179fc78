import type { EChartsOption, LineSeriesOption } from 'echarts';
import { bandLabel } from '../band-names';
import { lineWithSpread } from '../charts/spread';
import { categoryColour } from '../colour-ramps';
import { significant } from '../wording';
import type { Accuracy, Judgement, SensorDesign } from './sensor';
import type { LibrarySummary } from './spectral-library';

/** A scene with no more bands than this is plotted by their names. */
const FEW_BANDS = 15;
/** Without yellow, which is lost on paper, and grey, which the passbands have. */
const COLOURS = [4, 6, 1, 3, 0, 2].map((index) => categoryColour(index));
const CLASSES_PLOTTED = 18;
const DASHES = ['solid', 'dashed', 'dotted'] as const;
const PASSBAND = '#8a93a3';

/** Each class's mean spectrum, and over them each channel's passband with its place in the order of priority. */
export function spectraChart(
  { wavelengthsNm, bandNames, classes }: LibrarySummary,
  channels: SensorDesign['channels'] = [],
): EChartsOption {
  const isNamed =
    bandNames !== null && (bandNames.length <= FEW_BANDS || wavelengthsNm.some((nm) => !Number.isFinite(nm)));
  const xs = isNamed ? [...wavelengthsNm.keys()] : wavelengthsNm;
  const plotted = classes.toSorted((a, b) => b.count - a.count).slice(0, CLASSES_PLOTTED);
  const spectra = plotted.map(
    ({ name, count, mean }, at): LineSeriesOption => ({
      type: 'line',
      name: `${name} (${count})`,
      color: COLOURS[at % COLOURS.length],
      lineStyle: { width: 1.6, type: DASHES[Math.floor(at / COLOURS.length)] },
      symbol: 'none',
      data: mean.map((value, point) => [xs[point], value]),
    }),
  );
  const passbands = channels.map(({ passband, centreNm }, rank): LineSeriesOption => {
    const peak = passband.lastIndexOf(Math.max(...passband));
    // Neighbours' numbers take turns on two lines, or 5 and 6 would read as 56.
    const distance = channels.filter((other) => other.centreNm < centreNm).length % 2 ? 12 : 1;
    const label = { show: true, formatter: `${rank + 1}`, fontWeight: 'bold', distance } as const;
    return {
      type: 'line',
      yAxisIndex: 1,
      step: isNamed && 'middle',
      color: PASSBAND,
      silent: true,
      tooltip: { show: false },
      lineStyle: { width: 0.5 },
      areaStyle: { opacity: 0.28 },
      symbol: 'none',
      data: passband
        .map((value, point) => [xs[point], value / (passband[peak] || 1)])
        .filter((_, point) => passband[point - 1] || passband[point] || passband[point + 1]),
      markPoint: {
        symbolSize: 0,
        label: { ...label, position: 'top', color: PASSBAND },
        data: [{ name: '', coord: [xs[peak], 1] }],
      },
    };
  });
  return {
    legend: {
      data: spectra.map(({ name }) => String(name)),
      orient: 'vertical',
      right: 12,
      top: 22,
      itemGap: 5,
      itemWidth: 24,
      itemStyle: { opacity: 0 },
      textStyle: { width: 120, overflow: 'truncate' },
    },
    grid: { right: 175, top: 46 },
    tooltip: { trigger: 'axis', valueFormatter: (value) => significant(value as number) },
    xAxis: isNamed
      ? { type: 'category', data: bandNames.map(bandLabel) }
      : {
          type: 'value',
          min: 'dataMin',
          max: 'dataMax',
          name: 'Wavelength, nm',
          nameLocation: 'middle',
          nameGap: 24,
          splitLine: { show: false },
          axisLabel: { formatter: (nm: number) => `${Math.round(nm)}`, hideOverlap: true },
        },
    yAxis: [
      {
        type: 'value',
        name: bandNames ? 'Mean value' : 'Mean reflectance',
        nameGap: 30,
        nameTextStyle: { align: 'left' },
      },
      { type: 'value', show: false, min: 0, max: 1 },
    ],
    series: [...passbands, ...spectra],
  };
}

const percent = (share: number): number => Math.round(1000 * share) / 10;

/** Accuracy against the number of channels, with the spread over the folds. */
export function channelCurveChart({ curve, majority }: Judgement): EChartsOption {
  const line = (name: string, color: string, points: Accuracy[]): LineSeriesOption[] =>
    lineWithSpread(
      name,
      color,
      points.map(({ mean, spread }) => [
        percent(mean),
        percent(Math.max(0, mean - spread)),
        percent(Math.min(1, mean + spread)),
      ]),
    );
  return {
    legend: { right: 12, itemGap: 20 },
    grid: { top: 46 },
    tooltip: { trigger: 'axis', valueFormatter: (value) => `${value} %` },
    xAxis: {
      type: 'category',
      data: curve.map((_, at) => at + 1),
      name: 'Channels',
      nameLocation: 'middle',
      nameGap: 24,
    },
    yAxis: { type: 'value', scale: true, name: 'Accuracy, %', nameGap: 12, nameTextStyle: { align: 'left' } },
    series: [
      ...line(
        'Selected',
        '#e69f00',
        curve.map(({ selected }) => selected),
      ),
      ...line(
        'Equidistant',
        '#56b4e9',
        curve.map(({ equidistant }) => equidistant),
      ),
      {
        type: 'line',
        name: 'Largest class',
        color: PASSBAND,
        symbol: 'none',
        lineStyle: { type: 'dashed', width: 1 },
        data: curve.map(() => percent(majority)),
      },
    ],
  };
}
