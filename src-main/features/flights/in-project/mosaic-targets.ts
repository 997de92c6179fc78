import { placeOf } from '#main/analysis/mosaic/layout';
import { InputError } from '#main/shared/input-error';
import { boundsOf, centreOf, mapOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { areaOf, intersect, wholeWindow } from '#main/shared/window';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { changeView, listTargets, moveView } from '#main/store/views';
import { capturesOfFlight, placesOf, viewsOf } from './captures';

function carried(outline: Outline, from: RasterInfo, to: RasterInfo): Outline {
  const { toLonLat } = placeOf(from);
  const { fromLonLat } = placeOf(to);
  return mapOutline(outline, (point) => fromLonLat(toLonLat(point)));
}

/**
 * A mosaic has seams, and its values are levelled and resampled, so nothing is measured on it. Within the edit that
 * marked them, this moves a mosaic's targets to the captures that see each whole and most nearly from above.
 */
export function sendTargetsToCaptures(project: Project, sceneId: number): void {
  const { preparation, flightId, info } = readScene(project, sceneId);
  const targets = preparation.mosaicOf ? listTargets(project, sceneId) : [];
  if (targets.length === 0) return;
  const captures = capturesOfFlight(project, flightId);
  if (placesOf(captures) !== preparation.mosaicOf)
    throw new InputError(
      'The flight has changed since this mosaic was made. Open its mosaic again on the Flights screen, and mark that.',
    );
  for (const { id, outline } of targets) {
    const home = viewsOf(captures, placeOf(info).toLonLat(centreOf(outline)))
      .map((view) => ({ ...view, outline: carried(outline, info, readScene(project, view.sceneId).info) }))
      .find(
        (view) =>
          areaOf(intersect(boundsOf(view.outline), wholeWindow(view.size))) ===
          areaOf(boundsOf(view.outline)),
      );
    if (!home)
      throw new InputError('A target is measured in one capture, and none shows the whole of this outline.');
    changeView(project, id, { outline: home.outline, search: null, found: null });
    moveView(project, id, home.sceneId);
  }
}

/** A target of a capture, where a mosaic shows it. */
export interface Mark {
  id: number;
  label: string;
  outline: Outline;
}

/** The targets of a mosaic's captures, in its pixels. None for any other scene. */
export function marksOnMosaic(project: Project, sceneId: number): Mark[] {
  const { preparation, flightId, info } = readScene(project, sceneId);
  return (preparation.mosaicOf ? capturesOfFlight(project, flightId) : []).flatMap((capture) =>
    (capture.info.placement ? listTargets(project, capture.id) : []).map(({ id, className, outline }) => ({
      id,
      label: `${className} in ${capture.name}`,
      outline: carried(outline, capture.info, info),
    })),
  );
}
