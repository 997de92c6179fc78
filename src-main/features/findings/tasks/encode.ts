import { encodeFeatures } from '#main/raster/write-features';
import { toPdf } from '#main/report/document/write-pdf';
import { findingFeatures, findingsCsv } from '#main/report/findings/finding-features';
import { findingsKml, findingsKmz } from '#main/report/findings/findings-kml';
import { type FindingsContents, findingsReport } from '#main/report/findings/findings-report';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { FindingsFormat } from '#main/shared/findings/findings';
import type { RasterInfo } from '#main/shared/raster';

interface Request {
  contents: FindingsContents;
  /** Of the scenes that the findings' views are in. */
  infos: RasterInfo[];
  format: FindingsFormat;
}

export default defineTask(
  'findings/encode',
  async ({ contents, infos, format }: Request, progress): Promise<Uint8Array> => {
    if (format === 'pdf') return toPdf(findingsReport(contents), progress);
    const features = findingFeatures(contents.findings, infos);
    if (format === 'csv') return Buffer.from(findingsCsv(features));
    if (format === 'kml') return Buffer.from(findingsKml(contents, features));
    if (format === 'kmz') return findingsKmz(contents, features, contents.chips);
    return encodeFeatures(features, format);
  },
  {
    lane: 'long',
    memory: ({ contents, format }) => ({
      working: (format === 'pdf' ? 300 : 40) * MB + 0.02 * MB * contents.findings.length,
    }),
  },
);
