import * as z from 'zod';
import type { GroundSearched, LastSearch } from '#main/shared/detection/objects';
import { type Scene, scaledRevision } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { settingName } from '#main/store/setting-names';
import { type StoredSetting, storedSetting } from '#main/store/settings';
import { searchSettings } from '../settings';
import { searchKey } from './candidates';

const ground = z.object({
  hectares: z.number().nullable(),
  megapixels: z.number(),
}) satisfies z.ZodType<GroundSearched>;

const searchRecord = z
  .object({
    settings: searchSettings,
    soughtName: z.string().nullable(),
    ground,
    scenes: z.array(z.object({ id: z.int(), bands: z.array(z.string()).nullable(), key: z.string() })),
  })
  .nullable();

/** What a flight's last search was asked, and what it covered. An empty list has no view to tell that. */
export function searchOfFlight(flightId: number): StoredSetting<z.output<typeof searchRecord>> {
  return storedSetting(settingName('search', flightId), searchRecord, null, {
    label: 'the search for targets',
  });
}

/** A panel's shot is not searched. Nor is a mosaic beside its flight's captures, or each find would be listed twice. */
export function searchable<Listed extends Scene>(ofFlight: Listed[]): Listed[] {
  const hasCaptures = ofFlight.some(({ info }) => info.placement);
  return ofFlight.filter(({ preparation }) => !preparation.panel && !(preparation.mosaicOf && hasCaptures));
}

export function lastSearch(
  project: Project,
  flightId: number,
  ofFlight: (Scene & { withheld: string | null })[],
): LastSearch | null {
  const record = searchOfFlight(flightId).read(project);
  if (!record) return null;
  const sound = new Map(ofFlight.flatMap((scene) => (scene.withheld ? [] : [[scene.id, scene]])));
  const current = record.scenes.filter(({ id, bands, key }) => {
    const scene = sound.get(id);
    return scene && key === searchKey(project, scaledRevision(scene), bands);
  });
  const searched = new Set(current.map(({ id }) => id));
  return {
    settings: record.settings,
    soughtName: record.soughtName,
    ground: current.length === record.scenes.length ? record.ground : null,
    searched: searched.size,
    unsearched: searchable(ofFlight).filter(({ id }) => !searched.has(id)).length,
  };
}
