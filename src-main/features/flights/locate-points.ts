import { resolve } from 'node:path';
import { namedColumns, numberAt, readTable } from '#main/formats/table/read-table';
import { georeference } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import { fromStoredPixels } from '#main/scenes/frame-change';
import { bandsOfFiles } from '#main/scenes/placement/band-files';
import { describeFile, pathsOf, warpsOf } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { groupBy } from '#main/shared/group-by';
import { applyHomography } from '#main/shared/imagery/alignment';
import { storedSize } from '#main/shared/imagery/orientation';
import { InputError } from '#main/shared/input-error';
import { mgrsOf } from '#main/shared/mgrs';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { Point } from '#main/shared/target';

/** A row of a table of points: a pixel of a file, as that file stores it. */
export interface FilePoint {
  file: string;
  pixel: Point;
  /** The table and the line, for messages. */
  where: string;
}

/** All null where the point has no place. */
export interface LocatedPoint {
  longitude: number | null;
  latitude: number | null;
  errorM: number | null;
  mgrs: string | null;
}

const NOWHERE: LocatedPoint = { longitude: null, latitude: null, errorM: null, mgrs: null };

export async function readPoints(path: string): Promise<FilePoint[]> {
  const table = await readTable(path);
  const { columns, records } = namedColumns(table, {
    file: ['file', 'filename', 'image', 'picture'],
    x: ['x'],
    y: ['y'],
  });
  return records.map((row) => ({
    file: row.cells[columns.file] ?? '',
    pixel: [numberAt(table, row, columns.x), numberAt(table, row, columns.y)],
    where: `${path}, line ${row.line}`,
  }));
}

type Opened = Pick<FoundScene, 'source'> & { info: RasterInfo };

/** Either slash, and either case, since tables travel between systems. */
const partsOf = (path: string): string[] =>
  path
    .toLowerCase()
    .split(/[\\/]/)
    .filter((part) => part !== '.');

/** Finds files by their name, and by as many of their folders as tell them apart. */
function fileFinder(
  scenes: Opened[],
): (point: FilePoint) => { scene: Opened; path: string; band?: number } | undefined {
  const files = scenes.flatMap((scene) =>
    pathsOf(scene.source).map((path, at, all) => ({
      scene,
      path,
      band: bandsOfFiles(all.length, scene.info.bands).at(at),
      parts: partsOf(resolve(path)).reverse(),
    })),
  );
  const byName = groupBy(files, ({ parts }) => parts[0]);
  const folders = new Set(files.map(({ parts }) => parts[1]));
  return ({ file, where }) => {
    const wanted = partsOf(file).reverse();
    // Cameras use a name again in each folder, and a damaged file's namesake shows other ground.
    let alike = (byName.get(wanted[0]) ?? []).filter(
      ({ parts }) => !folders.has(wanted[1]) || parts[1] === wanted[1],
    );
    for (let depth = 1; alike.length > 1; depth++) {
      alike = alike.filter(({ parts }) => depth < wanted.length && parts[depth] === wanted[depth]);
      if (alike.length === 0)
        throw new InputError(`${where}: more than one file is named ${file}. Give its folder too.`);
    }
    return alike[0];
  };
}

/** Whether any point is in the file of another band than its capture was placed by. */
export function needsAlignment(points: FilePoint[], scenes: Opened[]): boolean {
  return points.map(fileFinder(scenes)).some((file) => {
    const placement = file?.scene.info.placement;
    return placement && (file.band ?? placement.band) !== placement.band;
  });
}

/** Where each point lies on the Earth. One that is in no file of the scenes is named in a warning. */
export async function locatePoints(
  points: FilePoint[],
  scenes: Opened[],
  work: Work,
): Promise<LocatedPoint[]> {
  const fileOf = fileFinder(scenes);
  const located = points.map(() => NOWHERE);
  for (const [file, rows] of groupBy(points.keys(), (row) => fileOf(points[row]))) {
    if (!file) {
      const names = new Set(rows.map((row) => points[row].file));
      work.warn([`${points[rows[0]].where}: the imagery has no sound file named ${[...names].join(', ')}.`]);
      continue;
    }
    const { source, info } = file.scene;
    const place = georeference(info);
    if (!place) continue;
    const { width, height } = storedSize(await work.run(readInfo, describeFile(file.path)));
    const toPrepared = fromStoredPixels(info, warpsOf(source)?.[file.band ?? 0], { width, height });
    for (const row of rows) {
      const {
        pixel: [x, y],
        where,
      } = points[row];
      if (!(x >= 0 && x <= width && y >= 0 && y <= height)) {
        work.warn([`${where}: the point is not within the ${width} x ${height} px of ${points[row].file}.`]);
        continue;
      }
      const lonLat = place.toLonLat(applyHomography(toPrepared, [x, y]));
      located[row] = {
        longitude: lonLat[0],
        latitude: lonLat[1],
        errorM: place.errorM,
        mgrs: mgrsOf(lonLat) || null,
      };
    }
  }
  return located;
}
