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

it.each([38, 42])('keeps joined blocks on one sheet, after %d lines', async (lines) => {
  const window = { x: 0, y: 0, width: 9, height: 9 };
  const row = (caption) => ({
    ...{ kind: 'figures', columns: 6, height: 70, keepWithNext: true },
    figures: [{ caption, window, pictures: [], outlines: [] }],
  });
  const page = [
    ...Array(lines).fill({ kind: 'text', text: 'A row' }),
    { kind: 'heading', text: 'Gone', keepWithNext: true },
    ...['Before', 'After'].map(row),
    { kind: 'text', text: 'Facts' },
  ];
  const input = await toPdf({ title: '', author: '', banner: '', pages: [page] });
  const sheets = execFileSync('pdftotext', ['-', '-'], { input, encoding: 'utf8' }).split('\f');
  expect(sheets[1]).toMatch(/Gone\s+Before\s+After\s+Facts/);
});
