import { chartOf } from '#main/analysis/mosaic/chart';
import { groundAltitudeOf } from '#main/analysis/placement/by-tags';
import { placeShots } from '#main/analysis/placement/place-shots';
import { isOblique, shotsOf, type TaggedCapture } from '#main/analysis/placement/shots';
import { readPoseTags } from '#main/formats/cameras/pose-tags';
import { JPEG_FILE } from '#main/formats/cameras/read-tags';
import { Folders } from '#main/formats/captures/folders';
import { peekInfo } from '#main/formats/raster-file';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Chart } from '#main/shared/flights/flight-map';
import type { Fix } from '#main/shared/flights/pose-tags';
import { metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import { storedSize } from '#main/shared/imagery/orientation';

/** No camera has more lenses. */
const MOST_LENSES = 12;
/** Imagery is no card if so many of its first pictures have no fix. */
const MOST_UNTAGGED = 40;
/** A fix that is further than this from the card's middle one is of another flight, m. */
const FURTHEST_M = 3000;

async function picturesIn(root: string): Promise<string[]> {
  const folders = new Folders();
  const listings = await Promise.all((await folders.walk(root, [])).map((folder) => folders.list(folder)));
  return listings.flatMap(({ files }) =>
    files.filter((path) => JPEG_FILE.test(path) || TIFF_FILE.test(path)),
  );
}

/** The files of one lens, where names end in a lens's number or name. Otherwise all of them. */
function oneLensOf(paths: string[]): string[] {
  const byEnding = [...groupBy(paths, (path) => path.slice(path.lastIndexOf('_'))).values()];
  const [commonest = []] = byEnding.sort((a, b) => b.length - a.length);
  return commonest.length > 1 && MOST_LENSES * commonest.length >= paths.length ? commonest : paths;
}

/** A card's footprints from one file's tags for each capture, long before its scenes have been found and imported. */
export default defineTask(
  'flights/glance',
  async (folder: string, progress): Promise<Chart | null> => {
    const paths = oneLensOf(await picturesIn(folder));
    const captures: (TaggedCapture & { fix: Fix })[] = [];
    for (const [at, path] of paths.entries()) {
      progress(at / paths.length);
      if (at >= MOST_UNTAGGED && captures.length === 0) break;
      const info = await peekInfo(path);
      if (!info || info.transform) continue;
      const tags = await readPoseTags(path, storedSize(info));
      if (tags.fix) captures.push({ ...tags, fix: tags.fix, band: 0 });
    }
    if (captures.length === 0) return null;
    const origin = captures[captures.length >> 1].fix.lonLat;
    const near = captures.filter(({ fix }) => Math.hypot(...metresFrom(origin, fix.lonLat)) < FURTHEST_M);
    const shots = shotsOf(near, origin).filter((shot) => !isOblique(shot));
    const groundAltitude = groundAltitudeOf(near.map(({ fix }) => fix));
    const placed = placeShots({ origin, shots, links: [], heightM: null, groundAltitude }).flatMap(
      (placement) => {
        if (!placement.by) return [];
        const { width, height } = placement.lens;
        return { width, height, bands: [], epsg: null, transform: null, gsd: null, placement };
      },
    );
    return placed.length ? chartOf(placed).chart : null;
  },
  { lane: 'long', memory: { working: 60 * MB } },
);
