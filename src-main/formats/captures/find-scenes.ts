import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, parse, relative, sep } from 'node:path';
import { groupBy } from '#main/shared/group-by';
import { InputError, userMessage } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import { enviDataOf } from '../envi/open-envi';
import { describeFiles } from '../file-set';
import { placeName } from '../paths';
import { isRasterFile } from '../raster-file';
import { fieldOf, readYaml } from '../read-yaml';
import { marksSeveralScenes } from '../vector/coco';
import { checkBands, doubtAbout, usualBands } from './check-bands';
import type { FileGroup } from './file-names';
import { Folders } from './folders';
import { groupFiles } from './group-files';
import { isLabelFolder, labelsNear } from './labels-near';
import { pathOrigin, sceneOrigins } from './scene-origin';

export interface FindOptions {
  /** Only the scene of this name. */
  scene?: string;
  /** A file of targets, in place of any found beside the imagery. */
  targets?: string;
  /** Names for the bands, in file order. */
  bands?: string[];
}

export interface FoundScenes {
  scenes: FoundScene[];
  warnings: string[];
  /** The bad captures. */
  leftOut: { name: string; cause: string }[];
}

interface PlacedGroup extends FileGroup {
  folder: string;
}

export const PALETTE_FILE: RegExp = /[\\/](labels(_rgb)?\.ya?ml|labelmap\.txt)$/i;
const GSD_FILE = /[\\/]gsd\.ya?ml$/i;
/** MUDCAD-X keeps its YAML files seven folders above a capture. */
const SIDECAR_LEVELS = 7;

async function groupsIn(folder: string, folders: Folders, givenBands?: number): Promise<PlacedGroup[]> {
  const groups = await groupFiles((await folders.list(folder)).files.filter(isRasterFile), givenBands);
  const labels = groups.some((group) => !group.mask) ? await labelsNear(folder, folders) : null;
  const isAlone = groups.length === 1;
  return groups.map((group) => ({
    ...group,
    folder,
    mask:
      group.mask ??
      labels?.get((group.capture || basename(folder)).toLowerCase()) ??
      (isAlone ? labels?.get('') : null) ??
      null,
  }));
}

async function groupOfFile(path: string, folders: Folders): Promise<PlacedGroup> {
  const { name, dir: folder } = parse(path);
  const found = (await labelsNear(folder, folders)).get(name.toLowerCase());
  const mask = found && found !== path ? found : null;
  return { folder, capture: name, mask, beside: [], bands: [{ path, capture: name, role: null }] };
}

function nameOf(root: string, { folder, capture }: PlacedGroup): string {
  const below = relative(root, folder)
    .split(sep)
    .filter((part) => part && part.toLowerCase() !== 'captures');
  return [...below, capture].filter(Boolean).join('/') || placeName(root);
}

async function readGsd(path: string): Promise<number> {
  const written = fieldOf(await readYaml(path), 'gsd');
  const gsd = Number(String(written).replace(',', '.'));
  if (!(gsd > 0 && gsd < Infinity))
    throw new InputError(`${path}: expected metres, as in "gsd: 0.1", got ${written}.`);
  return gsd;
}

/** The scenes in a raster file, a folder of band files or a tree of captures. Bad captures become warnings. */
export async function findScenes(imagery: string, options: FindOptions = {}): Promise<FoundScenes> {
  const path = await realpath(/\.hdr$/i.test(imagery) ? enviDataOf(imagery) : imagery);
  const isFolder = (await stat(path)).isDirectory();
  const root = isFolder ? path : dirname(path);
  const folders = new Folders();
  const warnings: string[] = [];

  const groups: PlacedGroup[] = isFolder ? [] : [await groupOfFile(path, folders)];
  for (const folder of isFolder ? await folders.walk(root, warnings) : []) {
    if (folder === root || !isLabelFolder(folder))
      groups.push(...(await groupsIn(folder, folders, options.bands?.length)));
  }
  const placed = groups.map((group) => {
    const place = {
      name: nameOf(root, group),
      folder: group.folder,
      path: group.bands[0].path,
      isFolder: !group.capture,
    };
    const { flightFolder } = pathOrigin(root, place);
    return { ...place, group, flightFolder };
  });
  const flights = groupBy(placed, ({ flightFolder }) => flightFolder);
  const usual = new Map(
    [...flights].map(([flight, members]) => [flight, usualBands(members.map(({ group }) => group))]),
  );

  const chosen = placed.filter(({ name }) => name === (options.scene ?? name));
  if (chosen.length === 0 && placed.length > 0)
    throw new InputError(`${imagery}: no scene is named ${options.scene}. The first is ${placed[0].name}.`);
  if (options.targets && chosen.length > 1 && !(await marksSeveralScenes(options.targets))) {
    throw new InputError(
      `${options.targets}: these labels mark one scene, but ${imagery} holds ${chosen.length}.`,
    );
  }

  const gsds = new Map<string | null, number | null>([[null, null]]);
  const scenes: FoundScene[] = [];
  const leftOut: FoundScenes['leftOut'] = [];
  const origins = await sceneOrigins(root, chosen);
  for (const [at, { group, name, flightFolder }] of chosen.entries()) {
    try {
      await checkBands(group, usual.get(flightFolder) ?? []);
      if (!options.bands) warnings.push(...doubtAbout(group, name));
      const gsdPath = await folders.findAbove(group.folder, GSD_FILE, SIDECAR_LEVELS);
      if (gsdPath && !gsds.has(gsdPath)) gsds.set(gsdPath, await readGsd(gsdPath));
      const labelsPath = options.targets ? await realpath(options.targets) : group.mask;
      const paletteNear = (folder: string): Promise<string | null> =>
        folders.findAbove(folder, PALETTE_FILE, SIDECAR_LEVELS);
      scenes.push({
        ...origins[at],
        name,
        path: group.bands[0].path,
        source: describeFiles(group.bands, {
          gsd: gsds.get(gsdPath) ?? null,
          bandNames: options.bands ?? null,
          isScene: true,
        }),
        beside: group.beside.map((picture) => basename(picture)),
        labelsPath,
        palettePath:
          labelsPath && ((await paletteNear(dirname(labelsPath))) ?? (await paletteNear(group.folder))),
      });
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      warnings.push(message);
      leftOut.push({ name, cause: message });
    }
  }
  if (scenes.length === 0) throw new InputError(warnings[0] ?? `${imagery}: no imagery was found here.`);
  const sound = new Set(scenes.map(({ name }) => name));
  return {
    scenes,
    warnings: [...new Set(warnings)],
    leftOut: leftOut.filter(({ name }) => !sound.has(name)),
  };
}
