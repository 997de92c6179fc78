import { writeWholeFile } from '#main/formats/write-whole';
import { camouflageReport } from '#main/report/camouflage/camouflage-report';
import type { ReportContents } from '#main/report/camouflage/contents';
import { toHtml } from '#main/report/document/write-html';
import { toPdf } from '#main/report/document/write-pdf';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { ReportFormat } from '#main/shared/reports/report';

export type ReportPaths = Partial<Record<ReportFormat, string>>;

/** Every sheet is held until the last is numbered: the assets' pages, which are limited, and a row of the table for each. */
const PAGES_BYTES = 360 * MB;
const ROW_BYTES = 0.06 * MB;

export default defineTask(
  'reports/write',
  async ({ contents, paths }: { contents: ReportContents; paths: ReportPaths }, progress) => {
    const document = camouflageReport(contents);
    if (paths.pdf) await writeWholeFile(paths.pdf, await toPdf(document, progress));
    if (paths.html) await writeWholeFile(paths.html, toHtml(document));
  },
  { lane: 'long', memory: ({ contents }) => ({ working: PAGES_BYTES + ROW_BYTES * contents.assets.length }) },
);
