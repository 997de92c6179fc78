import { parse } from 'node:path';
import { recogniseBand } from '#main/shared/band-names';
import { groupBy } from '#main/shared/group-by';
import { parseTagTime } from '../camera-record';
import { JPEG_FILE, readTags } from '../cameras/read-tags';
import { peekInfo } from '../raster-file';
import { TIFF_FILE } from '../tiff/open-tiff';
import type { FileGroup, NamedFile } from './file-names';

/** A file whose name says which shot of a camera it belongs to, and which lens took it. */
interface ShotFile {
  path: string;
  /** The name of its scene, if it is one of several bands. */
  shot: string;
  number: number;
  /** The time in its name, in seconds; 0 where there is none. */
  seconds: number;
  /** A band's name, or one of `PICTURES`. */
  lens: string;
}

/** Pictures that are no band. Where a shot has no bands, the first of these is its scene. */
const PICTURES = ['colour', 'zoom', 'preview'];
const DJI_NAME = /^(DJI_(?:(\d{14})_)?(\d{4}))(?:_(?:MS_(G|R|RE|NIR)|([A-Z]+))(?:_.*)?)?$/i;
const DJI_LENSES: [RegExp, string][] = [
  [/^(T|R|THRM)$/i, 'lwir'],
  [/^(|D|V|W|WIDE)$/i, 'colour'],
  [/^(Z|ZOOM)$/i, 'zoom'],
  [/^(F|S|SCRN)$/i, 'preview'],
];
const SEQUOIA_NAME = /^(IMG_(\d{6})_(\d{6})_(\d{4}))_(GRE|RED|REG|NIR|RGB)$/i;
/** A P4 Multispectral counts its shots in tens. 0 is the colour picture, and these are 1 to 5. */
const P4M_NAME = /^DJI_(\d{3})(\d)$/i;
const P4M_BANDS = ['blue', 'green', 'red', 'eir', 'nir'];
/** The lenses of one shot are written one after another, so the times in their names may differ by this much. */
const SHOT_SECONDS = 3;

const secondsOf = (digits: string = ''): number =>
  Date.parse(digits.replace(/^(.{4})(..)(..)(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6Z')) / 1000 || 0;
const isBand = ({ lens }: ShotFile): boolean => !PICTURES.includes(lens);

function shotFile(path: string): ShotFile | null {
  const { name } = parse(path);
  const sequoia = SEQUOIA_NAME.exec(name);
  if (sequoia) {
    const [, shot, date, time, number, lens] = sequoia;
    const band = recogniseBand(lens) ?? '';
    const seconds = secondsOf(`20${date}${time}`);
    return { path, shot, number: Number(number), seconds, lens: band === 'vis' ? 'colour' : band };
  }
  const [, shot, time, number, band, suffix = ''] = DJI_NAME.exec(name) ?? [];
  const pictured = JPEG_FILE.test(path) && DJI_LENSES.find(([spelling]) => spelling.test(suffix))?.[1];
  const lens = band ? recogniseBand(band) : pictured;
  return shot && lens
    ? { path, shot: band ? `${shot}_MS` : shot, number: Number(number), seconds: secondsOf(time), lens }
    : null;
}

/** Thermal frames have the same names, but go on to 6, and have no colour picture at 0. */
async function p4mFiles(paths: string[]): Promise<ShotFile[]> {
  const files = paths.flatMap((path): ShotFile[] => {
    const { name } = parse(path);
    const [, tens, digit] = P4M_NAME.exec(name) ?? [];
    const isColour = digit === '0' && JPEG_FILE.test(path);
    if (!digit || !(isColour || TIFF_FILE.test(path))) return [];
    const lens = isColour ? 'colour' : (P4M_BANDS[Number(digit) - 1] ?? '');
    return [{ path, shot: `${name.slice(0, -1)}1`, number: 10 * Number(tens), seconds: 0, lens }];
  });
  const bands = files.filter(isBand);
  if (bands.length === 0 || bands.some(({ lens }) => !lens)) return [];
  const hasColour = files.some((file) => !isBand(file) && bands.some(({ number }) => number === file.number));
  const named = async ({ path, lens }: ShotFile): Promise<boolean> => {
    const { bands: own = [] } = (await peekInfo(path)) ?? {};
    return own.length === 1 && recogniseBand(own[0].name) === lens;
  };
  return hasColour || (await Promise.all(bands.slice(0, 2).map(named))).includes(true) ? files : [];
}

function groupByName(files: ShotFile[]): ShotFile[][] {
  return [...groupBy(files, ({ number }) => number).values()].flatMap((alike) => {
    const shots: ShotFile[][] = [];
    for (const file of alike.sort((a, b) => a.seconds - b.seconds)) {
      const last = shots.at(-1);
      const isSecondOfBand = isBand(file) && last?.some(({ lens }) => lens === file.lens);
      if (last && !isSecondOfBand && file.seconds - last[0].seconds <= SHOT_SECONDS) last.push(file);
      else shots.push([file]);
    }
    return shots;
  });
}

async function takenAt({ path }: ShotFile): Promise<number> {
  const { exif } = await readTags(path).catch(() => ({ exif: {} as Record<string, unknown> }));
  return Date.parse(`${parseTagTime(exif.DateTimeOriginal ?? exif.ModifyDate)}Z`) / 1000;
}

/** Older thermal drones give each lens's picture a number of its own, so only the time tells which go together. */
async function joinNeighbours(shots: ShotFile[][]): Promise<ShotFile[][]> {
  const alone = (lens: string): ShotFile[][] =>
    shots.filter((shot) => shot.length === 1 && shot[0].lens === lens);
  const colours = new Map(alone('colour').map((shot) => [shot[0].number, shot]));
  for (const thermal of alone('lwir')) {
    for (const number of [thermal[0].number - 1, thermal[0].number + 1]) {
      const colour = colours.get(number);
      if (!colour?.length || thermal.length > 1) continue;
      if (Math.abs((await takenAt(colour[0])) - (await takenAt(thermal[0]))) <= 1)
        thermal.push(...colour.splice(0));
    }
  }
  return shots.filter((shot) => shot.length > 0);
}

function sceneOf(shot: ShotFile[]): FileGroup {
  const [best] = shot.toSorted((a, b) => PICTURES.indexOf(a.lens) - PICTURES.indexOf(b.lens));
  const own = isBand(best) ? shot.filter(isBand) : [best];
  const capture = own.length > 1 ? best.shot : parse(best.path).name;
  return {
    capture,
    bands: own.map(
      (file): NamedFile => ({ path: file.path, capture, role: isBand(file) ? file.lens : null }),
    ),
    beside: shot.filter((file) => !own.includes(file) && file.lens !== 'preview').map(({ path }) => path),
    mask: null,
  };
}

/** One scene for each shot of the cameras whose file names we know, and the files that are of none. */
export async function groupShots(paths: string[]): Promise<{ shots: FileGroup[]; others: string[] }> {
  const known = new Map((await p4mFiles(paths)).map((file) => [file.path, file]));
  const files = paths.flatMap((path) => known.get(path) ?? shotFile(path) ?? []);
  const taken = new Set(files.map(({ path }) => path));
  return {
    shots: (await joinNeighbours(groupByName(files))).map(sceneOf),
    others: paths.filter((path) => !taken.has(path)),
  };
}
