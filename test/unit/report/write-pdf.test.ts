import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { toPdf } from '#main/report/document/write-pdf';

/** The text on each sheet of a page with a flexible figure and this many lines. */
async function sheetsOf(lines) {
  const figure = { caption: 'Map', window: { x: 0, y: 0, width: 9, height: 9 }, pictures: [], outlines: [] };
  const page = [
    { kind: 'figures', columns: 1, leastHeight: 90, height: 300, figures: [figure] },
    ...Array(lines).fill({ kind: 'text', text: 'A row' }),
    { kind: 'heading', text: 'Not assessed' },
  ];
  const input = await toPdf({ title: '', author: '', banner: '', pages: [page] });
  return execFileSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' }).split('\f').slice(0, -1);
}

it('shrinks a crowded page onto one sheet, and lets one that would be too small to read run on', async () => {
  expect(await sheetsOf(52)).toEqual([expect.stringContaining('Not assessed')]);
  expect(await sheetsOf(80)).toHaveLength(2);
});
