import { type Located, locate } from '#main/analysis/join-views';
import { georeference } from '#main/raster/georeference';
import { groupBy } from '#main/shared/group-by';
import { inNaturalOrder } from '#main/shared/natural-order';
import { centreOf } from '#main/shared/outline';
import type { GroundObject } from '#main/shared/target';
import { natureOf } from '#main/shared/targets/object-kinds';
import { listViewMarks } from '#main/store/objects';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { findView } from '#main/store/views';

/** The things on the ground that views were linked to, each placed by those of its views that have a position. */
export function listObjects(project: Project): GroundObject[] {
  const linked = listViewMarks(project).filter(({ objectId }) => objectId !== null);
  const objects = [...groupBy(linked, ({ objectId }) => Number(objectId))].map(([id, views]) => ({
    id,
    name: views[0].linkedTo ?? '',
    ...natureOf(views),
    viewIds: views.map((view) => view.id),
  }));
  return objects
    .sort((a, b) => inNaturalOrder(a.name, b.name))
    .map((object) => {
      const places = object.viewIds.flatMap((id): Located[] => {
        const view = findView(project, id);
        const earth = view && georeference(readScene(project, view.sceneId).info);
        return earth ? [{ position: earth.toLonLat(centreOf(view.outline)), errorM: earth.errorM }] : [];
      });
      if (places.length === 0) return { ...object, position: null, errorM: null };
      const { position, errorM } = locate(places);
      return { ...object, position, errorM: errorM || null };
    });
}
