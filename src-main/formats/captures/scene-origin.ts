import { basename, sep } from 'node:path';
import type { SceneOrigin } from '#main/shared/scene';

const SEASON = /^(spring|summer|autumn|fall|winter)$/i;
const DATE = /(?<!\d)((?:19|20)\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?(0[1-9]|[12]\d|3[01])(?!\d)/;
const AREA = /^area[\s_-]*(.+)$/i;
/** MUDCAD-X: <season>/<date>/<location>/<area>/<flight>/<region>/<n> */
const MUDCAD_DEPTH = 7;

function dateIn(folders: string[]): string | null {
  const match = folders.map((folder) => DATE.exec(folder)).findLast(Boolean);
  return match ? match.slice(1).join('-') : null;
}

/**
 * Reads flight, season, area and date from where a scene lies.
 * `root` is the imported folder, `folder` holds the scene's files, and `name` is its path below `root`.
 */
export function sceneOrigin(root: string, folder: string, name: string): SceneOrigin {
  const folders = folder.split(sep);
  const layout = folders.slice(-MUDCAD_DEPTH);
  if (layout.length === MUDCAD_DEPTH && SEASON.test(layout[0])) {
    const [season, date, location, area, flight, region] = layout;
    const flown = [date, location, area, flight].join(' ');
    return {
      flight: flown,
      season: season.toLowerCase(),
      area,
      site: `${flown} ${region}`,
      capturedAt: dateIn([date]),
    };
  }
  return {
    flight: [basename(root), ...name.split('/').slice(0, -1)].join('/'),
    season: folders.findLast((part) => SEASON.test(part))?.toLowerCase() ?? null,
    area: folders.map((part) => AREA.exec(part)?.[1]).findLast(Boolean) ?? null,
    site: name.replace(/[\s_/-]*\d+$/, '') || name,
    capturedAt: dateIn([...folders, name]),
  };
}
