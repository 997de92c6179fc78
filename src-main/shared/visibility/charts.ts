import type { EChartsOption } from 'echarts';
import { type Band, isMeasured } from '../band';
import { bandLabel } from '../band-names';
import { aroundMean, lineWithSpread, type Spanned } from '../charts/spread';
import { formatTvi, significant } from '../wording';
import type { Spread, TargetVisibility } from './visibility';

/** With more bands than this, an axis has no room for their names. */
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

/** A target's spectrum against the ground that it is judged by. */
export function spectrumChart(
  { spectra }: TargetVisibility,
  allBands: Band[],
  ground: 'background' | 'ring',
): EChartsOption {
  const bands = inWavelengthOrder(allBands.filter((band) => band.role === 'measurement'));
  const along = (spectrum: Record<string, Spread | null>): (Spanned | null)[] =>
    bands.map((band) => {
      const spread = isMeasured(band) ? spectrum[band.name] : null;
      return spread && aroundMean(spread.mean, spread.deviation);
    });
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
      ...lineWithSpread('Target', '#e69f00', along(spectra.target)),
      ...lineWithSpread(ground === 'ring' ? 'Ring' : 'Background', '#56b4e9', along(spectra[ground])),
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
