import { fingerprint } from '#main/formats/fingerprint';
import { takenByCameras } from '#main/scenes/placement/surveys';
import { placedInfo } from '#main/scenes/sources/placed';
import type { SpotView } from '#main/shared/flights/flight-map';
import { heightOf, type Placement, sightOf, type Unplaced } from '#main/shared/flights/placement';
import { DEGREE } from '#main/shared/flights/rotation';
import { metresFrom } from '#main/shared/georeference';
import type { Point } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { listScenesOfFlight, type StoredScene } from '#main/store/scenes';

/** A flight's raw captures: the scenes that a camera took, and that no file places. */
export function capturesOfFlight(project: Project, flightId: number): StoredScene[] {
  return takenByCameras(listScenesOfFlight(project, flightId)).filter(({ info }) => !info.transform);
}

/** A scene as it is with another placement. Its `source` is left as it was. */
export function withPlacement(scene: StoredScene, placement: Placement | Unplaced | null): StoredScene {
  const info = placedInfo(scene.info, placement, scene.preparation.alignment?.warps);
  return { ...scene, info, preparation: { ...scene.preparation, placement } };
}

/** Changes whenever one of the captures comes to lie elsewhere. */
export function placesOf(captures: StoredScene[]): string {
  return fingerprint(captures.flatMap(({ id, info }) => (info.placement ? [id, info.placement] : [])));
}

/** Every capture that shows a spot. Those that were matched come first, and among them the most nearly vertical. */
export function viewsOf(captures: Pick<StoredScene, 'id' | 'name' | 'info'>[], lonLat: Point): SpotView[] {
  const views = captures.flatMap(({ id, name, info: { placement, width, height } }) => {
    if (!placement) return [];
    const { origin, position, errorM, by } = placement;
    const spot = metresFrom(origin, lonLat);
    const [x, y] = sightOf(placement).toPixel(spot);
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return [];
    const slant =
      Math.atan2(Math.hypot(spot[0] - position[0], spot[1] - position[1]), heightOf(placement)) / DEGREE;
    const view: SpotView = { sceneId: id, name, pixel: [x, y], size: { width, height }, slant, errorM };
    return { view, rank: slant + (by === 'tags' ? 90 : 0) };
  });
  return views.sort((a, b) => a.rank - b.rank).map(({ view }) => view);
}
