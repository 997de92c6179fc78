import { gridAround } from '#main/analysis/mosaic/layout';
import { chooseScenes, makeMosaic, type OpenedScene } from '#main/features/flights/make-mosaic';
import { georeference } from '#main/raster/georeference';
import type { ListedFinding } from '#main/report/findings/contents';
import type { FindingsMap } from '#main/report/findings/findings-report';
import type { Work } from '#main/runtime/work';
import { centreOf } from '#main/shared/outline';
import type { Point } from '#main/shared/target';
import drawMap from './tasks/map';

/** The most pixels a side: of the map of a flight, and of a scene among several. */
const SIDES = { whole: 1600, scene: 640 };
const MOST_SCENES = 6;

/** The scenes that have a place, as one picture. Null where there are none. */
async function groundOf(scenes: OpenedScene[], folder: string, work: Work): Promise<OpenedScene | null> {
  const { scenes: chosen, bands } = chooseScenes(scenes);
  if (chosen.length <= 1) return chosen[0] ?? null;
  const grid = gridAround(chosen.map(({ info }) => info));
  const { source } = await makeMosaic({ scenes: chosen, bands }, grid, folder, work);
  return { name: '', source, info: { ...grid, bands } };
}

/**
 * The map of a findings report: the mosaic of the scenes that have a place, or else the first scenes that hold
 * findings. `folder` keeps the parts of the mosaic.
 */
export async function findingsMaps(
  findings: ListedFinding[],
  scenes: OpenedScene[],
  folder: string,
  work: Work,
): Promise<FindingsMap[]> {
  const ground = await groundOf(scenes, folder, work.stage(0, 0.8));
  const earth = ground && georeference(ground.info);
  if (ground && earth) {
    const isInside = ([x, y]: Point): boolean =>
      x >= 0 && y >= 0 && x <= ground.info.width && y <= ground.info.height;
    const places = findings.flatMap(({ position }, index) => {
      const at = position && earth.fromLonLat([position.longitude, position.latitude]);
      return at && isInside(at) ? [{ index, at }] : [];
    });
    const map = await work.stage(0.8, 1).run(drawMap, { source: ground.source, side: SIDES.whole });
    return [{ ...map, caption: ground.name, places }];
  }
  const shown = [...new Set(findings.flatMap(({ views }) => views[0]?.scene ?? []))].slice(0, MOST_SCENES);
  return work.stage(0.8, 1).mapSound(shown, async (scene, subwork) => ({
    ...(await subwork.run(drawMap, {
      source: scenes[scene].source,
      side: shown.length > 1 ? SIDES.scene : SIDES.whole,
    })),
    caption: scenes[scene].name,
    places: findings.flatMap(({ views: [view] }, index) =>
      view?.scene === scene ? [{ index, at: centreOf(view.outline) }] : [],
    ),
  }));
}
