import { gridAround } from '#main/analysis/mosaic/layout';
import { chooseScenes, makeMosaic, type OpenedScene } from '#main/features/flights/make-mosaic';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { counted } from '#main/shared/wording';

/** One date as it is compared: a scene, or the mosaic of a flight. */
export interface DatePictures {
  name: string;
  source: SourceDescription;
  info: RasterInfo;
  /** Pictures on the same grid that share no capture, and so are independent looks at the ground. */
  views: SourceDescription[];
  /** Which of the date's scenes it is made of. */
  used: number[];
}

const MOST_VIEWS = 3;

/** Deals captures into sets, each to the set whose nearest is furthest, so that every set covers the ground. */
function dealOut(scenes: OpenedScene[], chosen: number[]): number[][] {
  const sets = Array.from({ length: Math.min(MOST_VIEWS, chosen.length) }, (): number[] => []);
  const positions = scenes.map(({ info }) => info.placement?.position ?? [0, 0]);
  for (const at of chosen) {
    const [east, north] = positions[at];
    const gaps = sets.map((set) =>
      Math.min(...set.map((other) => Math.hypot(positions[other][0] - east, positions[other][1] - north))),
    );
    sets[gaps.indexOf(Math.max(...gaps))].push(at);
  }
  return sets;
}

/** The scenes of one date as one picture. A mosaic's miniatures and plan are kept in `folder`. */
export async function datePictures(
  name: string,
  all: OpenedScene[],
  folder: string,
  work: Work,
): Promise<DatePictures> {
  if (all.length === 1) {
    const [{ source, info }] = all;
    return { name, source, info, views: [source], used: [0] };
  }
  const { scenes: placed, bands } = chooseScenes(all);
  if (placed.length === 0)
    throw new InputError(
      `${name}: holds ${counted(all.length, 'scene')} that have no place on the Earth, and so make no map. Choose one of them, such as ${all[0].name}.`,
    );
  const grid = gridAround(placed.map(({ info }) => info));
  const { source, scenes } = await makeMosaic({ scenes: placed, bands }, grid, folder, work);

  // A capture that matched no other may lie many metres out, and all that it shows would seem to have changed.
  const matched = [...scenes.keys()].filter((at) => scenes[at].info.placement?.by === 'matching');
  const used = (matched.length ? matched.map((at) => scenes[at]) : scenes).map((one) => all.indexOf(one));
  const others = all.filter((_, at) => !used.includes(at)).map((scene) => scene.name);
  if (others.length)
    work.warn([`${others.join(', ')}: not compared, for lack of a sure place or for having other bands.`]);
  const part = (only: number[]): SourceDescription => ({
    kind: 'mosaic',
    settings: { ...source.settings, only },
  });
  const info = { ...grid, bands, hasOverviews: true };
  if (matched.length === 0) return { name, source, info, views: [source], used };
  return {
    name,
    source: matched.length < scenes.length ? part(matched) : source,
    info,
    views: dealOut(scenes, matched).map(part),
    used,
  };
}
