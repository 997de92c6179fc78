import type { ListedFinding } from '#main/report/findings/contents';
import {
  awaitsVerdict,
  isOnShortList,
  type ListedObject,
  type OutlinedView,
} from '#main/shared/detection/objects';
import type { Finding, FindingsScope } from '#main/shared/findings/findings';
import { groupBy } from '#main/shared/group-by';

/** `sceneId` is whatever tells its scene from the others. Of the views with one `label`, the first is pictured. */
export type ReportedView = Pick<
  OutlinedView,
  'sceneId' | 'scene' | 'x' | 'y' | 'outline' | 'band' | 'sizeM' | 'pixels' | 'likelihood'
> & { label?: string; capturedAt: string | null };

/** An object of a project or of a command, with its best view first. */
export type ReportedObject = Omit<ListedObject, 'id' | 'views'> & { views: ReportedView[] };

export function isInScope(object: Omit<ReportedObject, 'views'>, scope: FindingsScope): boolean {
  const { verdict } = object;
  if (verdict === 'confirmed' || scope === 'all') return true;
  return verdict === 'rejected'
    ? scope === 'judged'
    : scope === 'shortList' && isOnShortList(object) && awaitsVerdict(object);
}

export function positionOf({ longitude, latitude, errorM }: ReportedObject): Finding['position'] {
  return longitude === null || latitude === null || errorM === null ? null : { longitude, latitude, errorM };
}

/** `sceneIds` are those of the scenes that go with the findings, in their order. */
export function findingOf(
  object: ReportedObject,
  { author, flight }: Pick<Finding, 'author' | 'flight'>,
  sceneIds: number[],
): ListedFinding {
  const { number, verdict, note, views, score, falseAlarmsPerHectare } = object;
  // What moved is reported where and when it was last seen.
  const best = views.find(({ capturedAt }) => capturedAt === object.capturedAt) ?? views[0];
  const shown = [...groupBy([best, ...views], ({ label }) => label).values()].map(([first]) => first);
  return {
    number,
    verdict,
    className: verdict === 'confirmed' ? object.className : null,
    note,
    author,
    flight,
    seenAt: object.capturedAt,
    position: positionOf(object),
    pixel: { scene: best.scene, x: best.x, y: best.y },
    sizeM: best.sizeM,
    band: views.find(({ band }) => band)?.band ?? null,
    views: shown.map(({ sceneId, outline, label }) => ({ scene: sceneIds.indexOf(sceneId), outline, label })),
    viewCount: views.length,
    score,
    likelihood: best.likelihood ?? null,
    falseAlarmsPerHectare,
    pixels: best.pixels ?? null,
    hasMoved: object.moved,
    change: object.change?.kind ?? null,
    remarks: [],
  };
}
