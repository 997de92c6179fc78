import { sep } from 'node:path';
import type { FlightClues, TimeSource } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';
import type { RasterInfo } from '#main/shared/raster';
import type { SceneOrigin } from '#main/shared/scene';
import { cameraRecordOf } from '../camera-record';
import { JPEG_FILE, readTags } from '../cameras/read-tags';
import { fingerprint } from '../fingerprint';
import { placeName } from '../paths';
import { peekInfo } from '../raster-file';
import { TIFF_FILE } from '../tiff/open-tiff';
import { formFlights, freeName, startOf } from './form-flights';
import type { DateReading } from './path-dates';
import { readPathDate, settleDates } from './path-dates';

const SEASON = /^(spring|summer|autumn|fall|winter)$/i;
const AREA = /^area[\s_-]*(.+)$/i;
/** MUDCAD-X: <season>/<date>/<location>/<area>/<flight>/<region>/<n> */
const MUDCAD_DEPTH = 7;
/** A camera starts a new folder every few hundred files: MicaSense's 0000SET/001, and DCF's 101MEDIA. */
const CARD_FOLDER = /(?<=\d{4}SET)\/\d{3}$|(?<=DCIM)\/\d{3}\w{5}$|\/\d{3}(MEDIA|FPLAN)$/i;
/** A camera whose clock was never set starts in 1970, 1980 or 2000. */
export const EARLIEST_CLOCK = '2001';

export interface ScenePlace {
  /** Its path below the imported folder. */
  name: string;
  /** The folder that holds its files, and the first of them. */
  folder: string;
  path: string;
  /** The folder is the scene, and not one of several scenes' folder. */
  isFolder: boolean;
}

interface PathOrigin extends Pick<SceneOrigin, 'season' | 'area' | 'site'> {
  /** The flight's name and its folder, if the path is all that there is to go by. */
  flight: string;
  flightFolder: string;
  dates: DateReading[];
}

/** What a scene's path says of it. `root` is the imported folder. */
export function pathOrigin(root: string, { name, folder, isFolder }: ScenePlace): PathOrigin {
  const folders = folder.split(sep);
  const layout = folders.slice(-MUDCAD_DEPTH);
  if (layout.length === MUDCAD_DEPTH && SEASON.test(layout[0])) {
    const [season, date, location, area, number, region] = layout;
    const flight = [date, location, area, number].join(' ');
    const flightFolder = folders.slice(0, -2).join('/');
    return {
      flight,
      flightFolder,
      season: season.toLowerCase(),
      area,
      site: `${flight} ${region}`,
      dates: readPathDate([date]),
    };
  }
  const flightFolder = (isFolder && folder !== root ? folders.slice(0, -1) : folders)
    .join('/')
    .replace(CARD_FOLDER, '');
  return {
    flight: [placeName(root), ...name.split('/').slice(0, -1)].join('/').replace(CARD_FOLDER, ''),
    flightFolder,
    season: folders.findLast((part) => SEASON.test(part))?.toLowerCase() ?? null,
    area: folders.map((part) => AREA.exec(part)?.[1]).findLast(Boolean) ?? null,
    site: name.replace(/[\s_/-]*\d+$/, '') || name,
    dates: readPathDate([...folders, name.split('/').at(-1) ?? '']),
  };
}

async function tagsOf(path: string): Promise<Pick<RasterInfo, 'camera' | 'savedAt'>> {
  // A file that cannot be read is reported when its scene is opened.
  if (JPEG_FILE.test(path)) return { camera: await readTags(path).then(cameraRecordOf, () => undefined) };
  return (TIFF_FILE.test(path) && (await peekInfo(path))) || {};
}

async function cluesOf(path: string, dates: string[], flightFolder: string): Promise<FlightClues> {
  const { camera, savedAt } = await tagsOf(path);
  const set = (time?: string | null): string | null => (time && time >= EARLIEST_CLOCK ? time : null);
  // A TIFF's DateTime is often that of its processing, so even an ambiguous date in the path comes before it.
  const times: [TimeSource, string | null][] = [
    ['camera', set(camera?.capturedAt)],
    ['path', dates.length === 1 ? dates[0] : null],
    ['file', dates.length === 0 ? set(savedAt) : null],
  ];
  const [timeSource = null, capturedAt = null] = times.find(([, time]) => time) ?? [];
  return {
    capturedAt,
    timeSource,
    possibleDates: capturedAt ? [] : dates,
    position: camera?.position ? [camera.position.longitude, camera.position.latitude] : null,
    camera: camera?.model ?? null,
    folderKey: fingerprint(flightFolder),
  };
}

/** The folders that all of some names start with, or else the first name. */
function commonName(names: string[]): string {
  const [first, ...others] = names.map((name) => name.split('/'));
  const differs = first.findIndex((part, at) => others.some((other) => other[at] !== part));
  return (differs > 0 ? first.slice(0, differs) : first).join('/');
}

/** The origin of each scene of one import. They are read together, since a flight is made of several. */
export async function sceneOrigins(
  root: string,
  places: ScenePlace[],
): Promise<(SceneOrigin & { clues: FlightClues })[]> {
  const byPath = places.map((place) => pathOrigin(root, place));
  const dates = settleDates(byPath.map((origin) => origin.dates));
  const origins: (SceneOrigin & { clues: FlightClues })[] = [];
  for (const [at, { flight, flightFolder, season, area, site }] of byPath.entries()) {
    const clues = await cluesOf(places[at].path, dates[at], flightFolder);
    origins.push({ flight, flownAt: null, season, area, site, capturedAt: clues.capturedAt, clues });
  }

  const flights = formFlights(origins).map((members) => ({
    members,
    name: commonName([...new Set(members.map(({ flight }) => flight))]),
    flownAt: startOf(members.map(({ clues }) => clues)),
  }));
  const taken: string[] = [];
  for (const { members, name, flownAt } of flights) {
    const isShared = flights.filter((other) => other.name === name).length > 1;
    const flight = freeName(isShared && flownAt ? `${name} ${formatTime(flownAt)}` : name, taken);
    taken.push(flight);
    for (const member of members) Object.assign(member, { flight, flownAt });
  }
  return origins;
}
