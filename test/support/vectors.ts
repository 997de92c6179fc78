import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipFiles } from '#main/formats/zip';
import { encodeFeatures } from '#main/raster/write-features';

/** Saves outlines as a.shp and its parts. `replaced` gives other contents by ending, or null to leave a part out. */
export async function writeShapefile(folder, features, replaced = {}) {
  for (const [name, bytes] of Object.entries(await unzipFiles(await encodeFeatures(features, 'zip')))) {
    const { [name.slice(-3)]: content = bytes } = replaced;
    if (content !== null)
      writeFileSync(
        join(folder, `a${name.slice(-4)}`),
        typeof content === 'function' ? content(Buffer.from(bytes)) : content,
      );
  }
  return join(folder, 'a.shp');
}
