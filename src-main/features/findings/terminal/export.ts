import type { Command } from 'commander';
import * as z from 'zod';
import { addDetailOptions } from '#main/features/reports/terminal/details';
import type { Work } from '#main/runtime/work';
import { isSynthetic } from '#main/sample/notice';
import { checkedBy } from '#main/terminal/checked-options';
import type { FindingsWithScenes } from '../encode-findings';
import { FINDINGS_ENDINGS, formatOfFindings, writeFindings } from '../write-findings';

export interface ExportOptions {
  export?: string;
  author: string;
  banner: string;
}

/** `what` completes "write …". A wrong ending is refused before any work is done. */
export function addExportOptions(command: Command, what: string): Command {
  const path = checkedBy(z.string(), (text) => formatOfFindings(text) && text);
  return addDetailOptions(command.option('--export <file>', `write ${what}: ${FINDINGS_ENDINGS}`, path));
}

/** Writes a command's findings, if it was asked to. */
export async function exportFindings(
  list: Omit<FindingsWithScenes, 'author' | 'banner' | 'isSynthetic'>,
  imagery: string,
  { export: path, author, banner }: ExportOptions,
  work: Work,
): Promise<void> {
  if (path) await writeFindings({ ...list, author, banner, isSynthetic: isSynthetic(imagery) }, path, work);
}
