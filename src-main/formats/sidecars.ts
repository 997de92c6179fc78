import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';

/** The file beside `path` with one of these endings, after its name or in place of its extension. */
export function findSidecar(path: string, ...endings: string[]): string | undefined {
  const { dir, name } = parse(path);
  return endings
    .flatMap((ending) => [ending, ending.toUpperCase()])
    .flatMap((ending) => [path + ending, join(dir, name + ending)])
    .find((candidate) => candidate !== path && existsSync(candidate));
}
