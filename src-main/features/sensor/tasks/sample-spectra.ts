import { toCsv } from '#main/formats/table/write-csv';
import { writeWholeFile } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { LIBRARY_NM, sampleSpectra } from '#main/sample/spectra';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'sensor/sample-spectra',
  (path: string) =>
    writeWholeFile(
      path,
      toCsv(
        ['name', 'class', ...LIBRARY_NM.map(String)],
        sampleSpectra().map(({ name, label, values }) => [name, label, ...values]),
      ),
    ),
  { lane: 'long', memory: { working: 20 * MB } },
);
