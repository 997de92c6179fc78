import type { EChartsOption, LineSeriesOption } from 'echarts';
import { type Band, isMeasured } from '#main/model/band';
import { bandLabel } from '#main/model/band-names';
import type { Spread, TargetVisibility } from '#main/model/visibility';
import { formatTvi, significant } from '#main/model/wording';

/** With more bands than this, a spectrum is a curve and has no room for markers. */
const FEW_BANDS = 12;

function inWavelengthOrder(bands: Band[]): Band[] {
  return bands.every((band) => band.wavelengthNm !== null)
    ? bands.toSorted((a, b) => Number(a.wavelengthNm) - Number(b.wavelengthNm))
    : bands;
}

function bandAxis(bands: Band[]): EChartsOption['xAxis'] {
  const isFew = bands.length <= FEW_BANDS;
  const label = (band: Band): string =>
    isFew || band.wavelengthNm === null ? bandLabel(band.name) : `${Math.round(band.wavelengthNm)} nm`;
  return {
    type: 'category',
    data: bands.map(label),
    axisLabel: { interval: isFew ? 0 : 'auto', rotate: isFew && bands.length > 7 ? 45 : 0 },
  };
}

/** A mean line within a band of ±1 standard deviation. */
export function spectrumSeries(
  name: string,
  color: string,
  spreads: (Pick<Spread, 'mean' | 'deviation'> | null | undefined)[],
): LineSeriesOption[] {
  const edge = {
    type: 'line',
    name,
    stack: name,
    stackStrategy: 'all',
    color,
    symbol: 'none',
    lineStyle: { width: 0 },
    tooltip: { show: false },
  } as const;
  return [
    {
      type: 'line',
      name,
      color,
      symbol: 'circle',
      showSymbol: spreads.length <= FEW_BANDS,
      data: spreads.map((spread) => spread?.mean),
    },
    { ...edge, data: spreads.map((spread) => spread && spread.mean - spread.deviation) },
    { ...edge, areaStyle: { opacity: 0.18 }, data: spreads.map((spread) => spread && 2 * spread.deviation) },
  ];
}

/** A target's spectrum against the ground that it is judged by. */
export function spectrumChart(
  { spectra }: TargetVisibility,
  allBands: Band[],
  ground: 'background' | 'ring',
): EChartsOption {
  const bands = inWavelengthOrder(allBands.filter((band) => band.role === 'measurement'));
  const along = (spectrum: Record<string, Spread | null>): (Spread | null)[] =>
    bands.map((band) => (isMeasured(band) ? spectrum[band.name] : null));
  return {
    legend: { right: 0 },
    tooltip: { trigger: 'axis', valueFormatter: (value) => significant(Number(value)) },
    xAxis: bandAxis(bands),
    yAxis: {
      type: 'value',
      name: 'Level, 0 to 1',
      nameTextStyle: { align: 'left' },
      nameGap: 12,
      splitNumber: 3,
    },
    series: [
      ...spectrumSeries('Target', '#e69f00', along(spectra.target)),
      ...spectrumSeries(ground === 'ring' ? 'Ring' : 'Background', '#56b4e9', along(spectra[ground])),
    ],
  };
}

/** A target's TVI and local TVI in each band. */
export function tviChart({ tvi, localTvi }: TargetVisibility, allBands: Band[]): EChartsOption {
  const bands = inWavelengthOrder(allBands.filter((band) => Object.hasOwn(tvi, band.name)));
  return {
    legend: { right: 0 },
    tooltip: { trigger: 'axis', valueFormatter: (value) => formatTvi(value as number) },
    xAxis: bandAxis(bands),
    yAxis: { type: 'value', name: 'TVI', nameGap: 12, splitNumber: 3 },
    series: [
      {
        type: 'bar',
        name: 'Scene',
        color: '#56b4e9',
        barGap: '10%',
        data: bands.map(({ name }) => tvi[name]),
      },
      { type: 'bar', name: 'Local', color: '#cc79a7', data: bands.map(({ name }) => localTvi[name]) },
    ],
  };
}
