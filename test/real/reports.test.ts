import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bandsightJson } from '../support/cli';
import { expectNoContradiction } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('the report on MUCAD'), () => {
  it('has ten assets in twelve pages, and no sentence that contradicts a grade', async () => {
    const [pdf, html] = ['report.pdf', 'report.html'].map((name) => join(scratchFolder(), name));
    const { assetGrades } = await bandsightJson([
      'report',
      sharedData('mucad'),
      '--out',
      pdf,
      '--html',
      html,
    ]);
    expect(assetGrades.map(({ views }) => views.length).sort()).toEqual([5, 5, 5, 5, 5, 5, 5, 5, 5, 6]);
    expect(execFileSync('pdfinfo', [pdf], { encoding: 'utf8' })).toMatch(/Pages: +12\n/);
    expect(expectNoContradiction(readFileSync(html, 'utf8'))).toHaveLength(10);
  });
});
