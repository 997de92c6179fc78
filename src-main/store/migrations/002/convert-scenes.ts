import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formFlights } from '#main/formats/captures/form-flights';
import { readPathDate, settleDates } from '#main/formats/captures/path-dates';
import { EARLIEST_CLOCK } from '#main/formats/captures/scene-origin';
import type { FileSet } from '#main/formats/file-set';
import { stampOf } from '#main/formats/file-set';
import { PICTURE_FILE } from '#main/formats/picture/read-picture';
import type { Database } from '#main/formats/sqlite';
import { findBand } from '#main/shared/band-names';
import type { FlightClues } from '#main/shared/flights/flight';
import type { Homography } from '#main/shared/imagery/alignment';
import { IDENTITY } from '#main/shared/imagery/alignment';
import { isEqual } from '#main/shared/merge';
import type { Alignment } from '#main/shared/preparation';
import { AS_STORED } from '#main/shared/preparation';
import type { RasterInfo } from '#main/shared/raster';
import type { Clip } from '#main/shared/video/video';
import { revisionOf } from '../../scenes';
import { storedPath } from '../../stored-path';

interface OldScene {
  id: number;
  path: string;
  name: string;
  flight: string;
  season: string | null;
  area: string | null;
  site: string;
  captured_at: string | null;
  source: string;
  info: string;
}

type OldFiles = { kind: 'files'; settings: FileSet };
type OldSource = OldFiles | { kind: 'warped'; settings: { source: OldFiles; warps: Homography[] } };

/** Format 1 kept whole paths, so a project that was renamed with its imagery inside has lost sight of it. */
function currentPlace(folder: string, path: string, stamp: string): string {
  if (existsSync(path)) return path;
  const parts = path.split(/[\\/]/);
  const inside = parts.map((_, at) => join(folder, ...parts.slice(at)));
  return inside.find((other) => existsSync(other) && stampOf(other) === stamp) ?? path;
}

/** Returns the stored path and the content's id. It is hashed when the project is next open with the file in reach. */
function addInput(db: Database, folder: string, path: string, stamp: string): [string, number] {
  const stored = storedPath({ folder }, currentPlace(folder, path, stamp));
  const seen = db
    .prepare<[string, string], number>('SELECT content_id FROM seen_files WHERE path = ? AND stamp = ?')
    .pluck()
    .get(stored, stamp);
  const content = seen ?? Number(db.prepare('INSERT INTO contents DEFAULT VALUES').run().lastInsertRowid);
  db.prepare("INSERT OR REPLACE INTO seen_files VALUES (?, ?, '{}', ?)").run(stored, stamp, content);
  return [stored, content];
}

/** Format 1 kept only the warps, which show their kind, and which band was left still. */
function alignmentOf(warps: Homography[], { bands }: RasterInfo): Alignment {
  const differsAt = (terms: number[]): boolean =>
    warps.some((warp) => terms.some((at) => Math.abs(warp[at] - IDENTITY[at]) > 1e-12));
  const still = [findBand(bands, 'green'), (bands.length - 1) >> 1, ...bands.keys()].find((band) =>
    isEqual(warps[band], IDENTITY),
  );
  return {
    motion: differsAt([6, 7]) ? 'homography' : differsAt([0, 1, 3, 4]) ? 'affine' : 'translation',
    reference: still ?? 0,
    warps,
  };
}

/** `dates` are what its path may mean, of which format 1 could read only some. */
function cluesOf(
  { captured_at: stored, flight }: OldScene,
  { camera }: RasterInfo,
  dates: string[],
): FlightClues {
  const known = stored && stored >= EARLIEST_CLOCK ? stored : null;
  const capturedAt = known ?? (dates.length === 1 ? dates[0] : null);
  return {
    capturedAt,
    timeSource: known && camera?.capturedAt ? 'camera' : capturedAt ? 'path' : null,
    possibleDates: capturedAt ? [] : dates,
    position: camera?.position ? [camera.position.longitude, camera.position.latitude] : null,
    camera: null,
    folderKey: flight,
  };
}

/** Each old flight's name in format 2. Folders whose captures follow each other in time were one flight all along. */
function flightNames(scenes: { flight: string; clues: FlightClues }[]): Map<string, string> {
  const names = new Map<string, string>();
  // A simulated view has the time of its cube, and is kept apart on purpose.
  const flown = scenes.filter(
    ({ flight, clues }) => clues.timeSource === 'camera' && !flight.endsWith('(simulated)'),
  );
  for (const members of formFlights(flown)) {
    const name = names.get(members[0].flight) ?? members[0].flight;
    for (const { flight } of members) if (!names.has(flight)) names.set(flight, name);
  }
  return names;
}

export function convertScenes(db: Database, folder: string): void {
  const rows = db.prepare<[], OldScene>('SELECT * FROM old_scenes ORDER BY id').all();
  const dates = settleDates(rows.map(({ path }) => readPathDate(path.split(/[\\/]/))));
  const scenes = rows.map((row, at) => {
    const info: RasterInfo = JSON.parse(row.info);
    return { ...row, info, clues: cluesOf(row, info, dates[at]) };
  });
  const names = flightNames(scenes);
  for (const { id, name, flight, season, area, site, info, clues, ...row } of scenes) {
    const source: OldSource = JSON.parse(row.source);
    const {
      files,
      gsd,
      bandNames,
      bandTable = null,
    } = (source.kind === 'warped' ? source.settings.source : source).settings;
    const alignment = source.kind === 'warped' ? alignmentOf(source.settings.warps, info) : null;
    const isUnturned = files.some(({ path }) => PICTURE_FILE.test(path));
    const preparation = { ...AS_STORED, bandNames, bandTable, alignment, ...(isUnturned && { isUnturned }) };
    const stored = files.map(({ path, stamp, role }) => {
      const [place, content] = addInput(db, folder, path, stamp);
      db.prepare('INSERT INTO scene_files (scene_id, path, role, content_id) VALUES (?, ?, ?, ?)').run(
        id,
        place,
        role,
        content,
      );
      return { role, content };
    });
    const flown = names.get(flight) ?? flight;
    db.prepare('INSERT OR IGNORE INTO flights (name) VALUES (?)').run(flown);
    db.prepare(
      'INSERT INTO scenes VALUES (?, (SELECT id FROM flights WHERE name = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)',
    ).run(
      [id, flown, name, season, area, site, clues.capturedAt, JSON.stringify(clues), gsd],
      [JSON.stringify(preparation), JSON.stringify(info), revisionOf({ files: stored, preparation, info })],
    );
  }
  for (const { id, path, stamp } of db
    .prepare<[], Clip & { id: number }>('SELECT id, path, stamp FROM old_clips')
    .all())
    db.prepare('INSERT INTO clips VALUES (?, ?, ?, 0)').run(id, ...addInput(db, folder, path, stamp));
}
