import { type Band, bandsWhere } from '#main/shared/band';

/** The position of each file's band. Empty unless the scene has a file for each. */
export function bandsOfFiles(fileCount: number, bands: Band[]): number[] {
  const own = bandsWhere(bands, ({ role }) => role !== 'colour');
  return own.length === fileCount ? own : [];
}
