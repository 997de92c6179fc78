import { existsSync } from 'node:fs';
import { type Band, type BandUnit, createBand } from '#main/shared/band';
import { bandOfXmp } from '../camera-record';
import type { Xmp } from '../cameras/read-tags';
import { elementsNamed, parseXml, readXml, textOf } from '../read-xml';
import { parseNoData } from '../samples';
import { inNanometres } from '../wavelengths';
import { holdsMeasurements } from './alpha';
import { type Layout, PHOTOMETRIC } from './layout';

/** GDAL's metadata for one sample, by name in lower case. */
type Items = Record<string, string | undefined>;

const UNITS: [RegExp, BandUnit][] = [
  [/^(°?c|deg\w*[ _]?c\w*|celsius)$/i, 'celsius'],
  [/^(k|kelvin)$/i, 'kelvin'],
  [/^(ck|centikelvin)$/i, 'centikelvin'],
  [/^reflectance$/i, 'reflectance'],
  [/^radiance$/i, 'radiance'],
  [/^relative$/i, 'relative'],
];
/** The elements of a band in a .aux.xml, and the items that they stand for. */
const AUX_ITEMS = {
  Description: 'description',
  Scale: 'scale',
  Offset: 'offset',
  UnitType: 'unittype',
  ColorInterp: 'colorinterp',
  NoDataValue: 'nodata',
};

/** From the GDAL_METADATA tag, and then from the .aux.xml in which GDAL and QGIS keep later changes. */
async function readItems({ directory, samples }: Layout): Promise<Items[]> {
  const items = Array.from({ length: samples }, (): Items => Object.create(null));
  const set = (sample: number, name: string = '', value: string | undefined): void => {
    if (items[sample] && value !== undefined) items[sample][name.toLowerCase()] = value;
  };
  const tag = directory.text('GDAL_METADATA');
  for (const item of tag ? elementsNamed(parseXml(tag), 'Item') : []) {
    // GDAL escapes these values twice.
    const text = textOf(item) ?? '';
    set(
      Number(textOf(item, 'sample')),
      textOf(item, 'name'),
      text.includes('&') ? textOf(parseXml(`<a>${text.replaceAll('<', '&lt;')}</a>`), 'a') : text,
    );
  }
  const aux = `${directory.path}.aux.xml`;
  for (const band of existsSync(aux) ? elementsNamed(await readXml(aux), 'PAMRasterBand') : []) {
    const sample = Number(textOf(band, 'band')) - 1;
    for (const item of elementsNamed(band, 'MDI')) set(sample, textOf(item, 'key'), textOf(item));
    for (const [element, name] of Object.entries(AUX_ITEMS)) set(sample, name, textOf(band, element));
  }
  return items;
}

function bandOfItems(items: Items): Partial<Band> {
  const spectral = items.central_wavelength_um
    ? inNanometres(items.central_wavelength_um, items.fwhm_um, 'um')
    : inNanometres(
        items.wavelength ?? items.centralwavelength,
        items.fwhm ?? items.wavelengthfwhm,
        items.wavelength_units,
      );
  const name =
    items.description ||
    items.bandname ||
    /^(red|green|blue|nir|rededge)$/i.exec(items.colorinterp ?? '')?.[0];
  const unit = UNITS.find(([spelling]) => spelling.test(items.unittype ?? ''))?.[1];
  return {
    ...(name && { name }),
    ...(spectral.wavelengthNm !== null && spectral),
    ...(unit && { unit }),
    scale: Number(items.scale) || 1,
    offset: Number(items.offset) || 0,
    bad: items.bbl === '0',
  };
}

export interface TiffBands {
  bands: Band[];
  /** The position of each band among a pixel's samples. */
  samples: number[];
  alphas: number[];
  noData: number;
}

export async function bandsOf(layout: Layout, xmp: Xmp, key: string): Promise<TiffBands> {
  const items = await readItems(layout);
  const extras = layout.directory.numbers('ExtraSamples');
  const isMarkedAlpha = (sample: number): boolean =>
    sample > 0 &&
    (extras[sample - layout.samples + extras.length] > 0 ||
      [items[sample].colorinterp, items[sample].description].some((name) => /^alpha$/i.test(name ?? '')));
  const alphas: number[] = [];
  for (const sample of [...items.keys()].filter(isMarkedAlpha)) {
    const isNamedAlpha = /^alpha$/i.test(items[sample].description ?? '');
    if (isNamedAlpha || !(await holdsMeasurements(layout, key, sample))) alphas.push(sample);
  }
  const samples = [...items.keys()].filter((sample) => !alphas.includes(sample));
  // Writers mark any stack as RGB, whatever its first bands are, so only what can be a photograph is believed.
  const isColour = layout.photometric === PHOTOMETRIC.rgb || layout.photometric === PHOTOMETRIC.yCbCr;
  const isPhotograph =
    isColour && (samples.length === 3 || (samples.length === 4 && layout.type === 'uint8'));
  const bands = samples.map((sample) => {
    const plain = createBand((isPhotograph && ['red', 'green', 'blue'][sample]) || '', {
      sampleType: layout.type,
    });
    return { ...plain, ...bandOfXmp(xmp, sample, plain), ...bandOfItems(items[sample]) };
  });
  const noData = parseNoData(items[0].nodata ?? layout.directory.text('GDAL_NODATA'), layout.type);
  return { bands, samples, alphas, noData };
}
