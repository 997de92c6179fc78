import { dirname, join } from 'node:path';
import { requireNow } from '#main/require-now';

// The package refers to itself by name, which holds in the source, the build and an installed copy.
const root: string = dirname(requireNow.resolve('bandsight/package.json'));

/** The absolute path of a file that ships with Bandsight. */
export function packagePath(relative: string): string {
  return join(root, relative);
}
