import { extname } from 'node:path';
import type { Command } from 'commander';
import { writeWholeFile } from '#main/formats/write-whole';
import { georeference } from '#main/raster/georeference';
import { encodeFeatures, placeFeatures, VECTOR_FORMATS } from '#main/raster/write-features';
import type { Work } from '#main/runtime/work';
import type { Placed } from '#main/scenes/placement/place-scenes';
import { refuseClashes } from '#main/scenes/source-files';
import readInfo from '#main/scenes/tasks/info';
import { borderOf } from '#main/shared/flights/placement';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { Ring } from '#main/shared/target';
import { significant } from '#main/shared/wording';
import { findStoredImagery, findWithPanels, inputFilesOf } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { placeImagery, severalFlights } from '#main/terminal/place-imagery';
import { type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import type { LocatedPoint } from '../locate-points';

type PlaceOptions = ImageryOptions & { points?: string; export?: string };

interface ScenePlace {
  name: string;
  flight: string;
  placedBy: 'georeference' | 'matching' | 'tags' | null;
  errorM: number | null;
  footprint: Ring | null;
}

/** A scene's edge in its own pixels, as a closed ring. */
const edgeOf = (info: RasterInfo): Ring => [...borderOf(info), [0, 0]];

function placeOf({ name, flight, info }: { name: string; flight: string; info: RasterInfo }): ScenePlace {
  const place = georeference(info);
  return {
    name,
    flight,
    placedBy: place && (info.placement?.by ?? 'georeference'),
    errorM: place?.errorM ?? null,
    footprint: place && edgeOf(info).map((pixel) => place.toLonLat(pixel)),
  };
}

function formatOf(path: string): (typeof VECTOR_FORMATS)[number] {
  const format = VECTOR_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw new InputError(`${path}: expected a name that ends in .${VECTOR_FORMATS.join(', .')}.`);
  return format;
}

function describe(scenes: ScenePlace[], points: LocatedPoint[]): string {
  const sceneRows = scenes.map(({ name, placedBy, errorM }) => [
    name,
    placedBy ?? '–',
    significant(errorM, 2),
  ]);
  const pointRows = points.map(({ mgrs, latitude, longitude, errorM }) => [
    mgrs ?? '–',
    ...[latitude, longitude].map((degrees) => degrees?.toFixed(7) ?? '–'),
    significant(errorM, 2),
  ]);
  return [
    textTable([['scene', 'placed by', 'error, m'], ...sceneRows], 2),
    ...(points.length ? [textTable([['MGRS', 'latitude', 'longitude', 'error, m'], ...pointRows])] : []),
  ].join('\n\n');
}

async function place(imagery: string, options: PlaceOptions, work: Work): Promise<Output> {
  const { locatePoints, needsAlignment, readPoints } = await import('../locate-points');
  const format = options.export && formatOf(options.export);
  const wanted = options.points ? await readPoints(options.points) : [];
  const found = await findStoredImagery(imagery, options, work);
  refuseClashes([options.export], [options.points, ...inputFilesOf(found)]);
  work.warn(severalFlights(found, imagery, 'Each is placed by itself.'));
  const quiet = work.stage(1, 1);
  const open = async (scenes: FoundScene[]): Promise<(Placed<FoundScene> & { info: RasterInfo })[]> =>
    quiet.mapSound(await placeImagery(scenes, imagery, options, work), async (scene, subwork) => ({
      ...scene,
      info: await subwork.run(readInfo, scene.source),
    }));
  const stored = await open(found);
  // Aligning the bands takes longer than placing, and only a point in another band's file needs it.
  const opened = needsAlignment(wanted, stored)
    ? await open(await findWithPanels(imagery, options, quiet))
    : stored;
  const scenes = opened.map(placeOf);
  const untagged = opened.filter(({ placement }, at) => !placement && !scenes[at].placedBy);
  if (untagged.length)
    work.warn([
      `${untagged.map(({ name }) => name).join(', ')}: not placed, for lack of GPS and of a georeference.`,
    ]);
  const points = await locatePoints(wanted, opened, quiet);
  if (options.export && format) {
    const features = scenes.flatMap(({ footprint, ...properties }, at) =>
      footprint ? placeFeatures([{ outline: [[edgeOf(opened[at].info)]], properties }], opened[at].info) : [],
    );
    await writeWholeFile(options.export, await encodeFeatures(features, format));
  }
  return { json: { scenes, points }, text: describe(scenes, points) };
}

export default function placeCommand(program: Command): void {
  addImageryCommand(program, 'place', 'find where raw captures lie on the Earth')
    .option('--points <csv>', 'pixels to locate, in the columns file, x and y')
    .option('--export <file>', `write the footprints as .${VECTOR_FORMATS.join(', .')}`)
    .action((imagery: string, options: PlaceOptions) =>
      runCommand(options, (work) => place(imagery, options, work)),
    );
}
