import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readLibrary } from '#main/formats/spectra/read-library';
import { InputError } from '#main/shared/input-error';
import { scratchFile } from '../../support/spectra';

const CLEAN = 'name,400,500,600,700\noak,0.1,0.2,0.3,0.4\nnet,0.5,0.25,,0.75\n';
const ECOSTRESS =
  'Name: oak\nClass: Tree\nX Units: Wavelength (micrometers)\nY Units: Reflectance (percent)\n' +
  'Number of X Values: 3\n\n0.6\t30\n0.5\t20\n0.4\t10\n';
const ENVI_HEADER =
  'ENVI\nsamples = 3\nlines = 2\nbands = 1\nfile type = ENVI Spectral Library\ndata type = 4\ninterleave = bsq\n' +
  'wavelength units = Micrometers\nwavelength = {0.6, 0.5, 0.4}\nbbl = {1, 0, 1}\nspectra names = {oak, net}\n';

const read = (text, labels?) =>
  readLibrary(scratchFile('library.csv', text), labels && scratchFile('labels.csv', labels));

function readEnvi(header) {
  const path = scratchFile('library.sli', Float32Array.of(0.3, 0.2, 0.1, 0.6, 0.5, 0.4));
  writeFileSync(path.replace(/sli$/, 'hdr'), header);
  return readLibrary(path);
}

describe('a table of spectra', () => {
  it.each(
    Object.entries({
      'in rows': CLEAN,
      'in columns': 'wavelength,oak,net\n400,0.1,0.5\n500,0.2,0.25\n600,0.3,NaN\n700,0.4,0.75',
      'in percent, with tabs': 'name\t400\t500\t600\t700\noak\t10\t20\t30\t40\nnet\t50\t25\tNaN\t75',
      'in µm, descending': 'µm,oak,net\n0.7,0.4,0.75\n0.6,0.3,\n0.5,0.2,0.25\n0.4,0.1,0.5',
      'beside notes, with the wavelengths second':
        'oak,nm,net,note\n0.1,400,0.5,ok\n0.2,500,0.25,\n0.3,600,,wet\n0.4,700,0.75,ok',
      'with units': CLEAN.replace(/00/g, '00 nm'),
      'under a title': `Field spectra\n\n${CLEAN}`,
      'from a German spreadsheet': `\ufeff${CLEAN.replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n')}`,
    }),
  )('reads the same %s', async (_, text) => {
    const { library } = await read(text);
    expect(library.wavelengthsNm).toEqual([400, 500, 600, 700]);
    expect(library.names).toEqual(['oak', 'net']);
    expect(library.values).toEqual(Float32Array.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.25, Number.NaN, 0.75));
  });

  it('names the line that is cut short, or is not a number', async () => {
    await expect(read(`${CLEAN}ash,0.1`)).rejects.toThrow(/line 4/);
    await expect(read(`${CLEAN}ash,0.1,dark,0.1,0.1`)).rejects.toThrow(/line 4/);
  });
});

describe('labels in a second file', () => {
  it('are matched by name in any order and case, and those left over are named', async () => {
    const { library, warnings } = await read(CLEAN, 'class,id\ncloth,ＮET.\nleaf,oak\nleaf,elm');
    expect(library.fields.class).toEqual(['leaf', 'cloth']);
    expect(warnings).toEqual([expect.stringContaining('elm')]);
  });

  it('are refused where none matches', async () => {
    await expect(read(CLEAN, 'id,class\nelm,leaf')).rejects.toThrow(/labels match no spectrum/);
  });
});

it('reads ECOSTRESS text, and refuses it when truncated', async () => {
  const { library } = await read(ECOSTRESS);
  expect(library).toMatchObject({ wavelengthsNm: [400, 500, 600], fields: { Class: ['Tree'] } });
  expect(library.values).toEqual(Float32Array.of(0.1, 0.2, 0.3));
  await expect(read(ECOSTRESS.replace('0.4\t10\n', ''))).rejects.toThrow(/truncated/);
});

it('reads an ENVI library in order of wavelength, with bad bands as gaps', async () => {
  const { library } = await readEnvi(ENVI_HEADER);
  expect(library).toMatchObject({ wavelengthsNm: [400, 500, 600], names: ['oak', 'net'] });
  expect(library.values).toEqual(Float32Array.of(0.1, Number.NaN, 0.3, 0.4, Number.NaN, 0.6));
});

describe('a damaged file gives a sound library or a message', () => {
  const scrap = fc.oneof(fc.string(), fc.constantFrom('', '\n', ',', ';', '"', '-1', '1e999', '0', '{'));
  const damaged = (text) =>
    fc
      .array(fc.tuple(fc.nat(text.length), fc.nat((text.length / 4) >> 0), scrap), {
        minLength: 1,
        maxLength: 4,
      })
      .map((edits) =>
        edits.reduce((left, [at, cut, put]) => left.slice(0, at) + put + left.slice(at + cut), text),
      );

  it.each([
    ['rows', CLEAN, read],
    ['columns', 'nm,oak,net\n400,0.1,0.5\n500,0.2,0.25\n600,0.3,0.1\n700,0.4,0.75', read],
    ['ECOSTRESS', ECOSTRESS, read],
    ['ENVI', ENVI_HEADER, readEnvi],
    ['labels', 'id,class\noak,leaf\nnet,cloth', (labels) => read(CLEAN, labels)],
  ])('%s', (_, text, open) =>
    fc.assert(
      fc.asyncProperty(damaged(text), (changed) =>
        open(changed).then(
          ({ library: { wavelengthsNm: nm, names, values } }) => {
            expect(values.length).toBe(names.length * nm.length);
            expect(nm.every((value, at) => Number.isFinite(value) && value > (nm[at - 1] ?? 0))).toBe(true);
          },
          (error) => {
            expect(error).toBeInstanceOf(InputError);
          },
        ),
      ),
    ),
  );
});
