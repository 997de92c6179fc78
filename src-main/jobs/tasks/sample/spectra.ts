import { toCsv } from '#main/formats/table/write-csv';
import { writeWholeFile } from '#main/formats/write-whole';
import { LIBRARY_NM, sampleSpectra } from '#main/sample/spectra';
import { defineTask } from '../../task';

export default defineTask('sample/spectra', (path: string) =>
  writeWholeFile(
    path,
    toCsv(
      ['name', 'class', ...LIBRARY_NM.map(String)],
      sampleSpectra().map(({ name, label, values }) => [name, label, ...values]),
    ),
  ),
);
