import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** The file that marks a folder, and all below it, as generated. */
export const NOTICE_FILE = 'SYNTHETIC.txt';

export function isSynthetic(path: string): boolean {
  const above = resolve(path, '..');
  return existsSync(resolve(path, NOTICE_FILE)) || (above !== resolve(path) && isSynthetic(above));
}
