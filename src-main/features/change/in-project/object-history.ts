import { chipWindow } from '#main/analysis/chips';
import { scenesShowing } from '#main/analysis/scenes-showing';
import { readView } from '#main/features/detection/in-project/view-pictures';
import { checkScene } from '#main/project/sound-scene';
import { georeference } from '#main/raster/georeference';
import type { Work } from '#main/runtime/work';
import type { Glimpse } from '#main/shared/change/change';
import { boundsOf, centreOf } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import { listFlights } from '#main/store/flights';
import type { Project } from '#main/store/project';
import { listScenesOfFlight } from '#main/store/scenes';
import glimpse from '../tasks/glimpse';

/** A view's place on every flight that saw it, earliest first, and its outline in those pictures. Undated flights come last. */
export async function objectHistory(
  project: Project,
  viewId: number,
  work: Work,
): Promise<{ glimpses: Glimpse[]; outline: Outline }> {
  const { scene: own, outline } = readView(project, viewId);
  const lonLat = georeference(own.info)?.toLonLat(centreOf(outline));
  if (!lonLat) return { glimpses: [], outline };
  const seen = listFlights(project)
    .toSorted(
      (a, b) =>
        Number(!a.startedAt) - Number(!b.startedAt) || (a.startedAt ?? '').localeCompare(b.startedAt ?? ''),
    )
    .flatMap((flight) => {
      if (flight.id === own.flightId) return { flight, scene: own };
      const scenes = listScenesOfFlight(project, flight.id).filter(
        ({ preparation }) => !preparation.mosaicOf,
      );
      const [best] = scenesShowing(scenes.map(({ info }) => info))(lonLat);
      return best === undefined ? [] : { flight, scene: scenes[best] };
    });
  const window = chipWindow(boundsOf(outline), own.info);
  const glimpses = await work.mapSound(seen, async ({ flight: { id, name, startedAt }, scene }, subwork) => {
    if ((await checkScene(project, scene.id, subwork)).withheld) return [];
    const drawn = await subwork.run(glimpse, { dates: { before: own.source, after: scene.source }, window });
    return { ...drawn, flight: { id, name, startedAt }, scene: scene.name };
  });
  return { glimpses: glimpses.flat(), outline };
}
