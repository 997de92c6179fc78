import { sendTargetsToCaptures } from '#main/features/flights/in-project/mosaic-targets';
import { formulasBehind } from '#main/features/imagery/in-project/formulas';
import { ResultKind } from '#main/project/results';
import { checkScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { Candidate, StoredCandidate, Verdict } from '#main/shared/detection/detection';
import { strengthOf } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { contains } from '#main/shared/outline';
import { type Scene, scaledRevision } from '#main/shared/scene';
import type { Point } from '#main/shared/target';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import type { Search, View } from '#main/store/views';
import {
  addView,
  changeView,
  countCandidates,
  dropUntouchedCandidates,
  findView,
  listViews,
} from '#main/store/views';

/** Candidates are views, so that one record holds a thing from its finding on. Each bears its search's key. */
const candidateSearch = new ResultKind('candidates', 1);

const peakOf = ({ x, y }: Candidate): Point => [x + 0.5, y + 0.5];

export function searchKey(project: Project, revision: string, bands: string[] | null): string {
  return candidateSearch.key([revision, formulasBehind(project, bands)]);
}

function isCurrent(project: Project, scene: Scene, { bands, key }: Search): boolean {
  return key === searchKey(project, scaledRevision(scene), bands);
}

/** Tells whether a search of a sound scene is current. Its views mostly share one, so each key is worked out once. */
export function currentIn(project: Project, scene: Scene): (search: Search) => boolean {
  const known = new Map<string, boolean>();
  return (search) => {
    if (!known.has(search.key)) known.set(search.key, isCurrent(project, scene, search));
    return known.get(search.key) === true;
  };
}

/** Those that a search of a sound scene, as it is now, has found. Strongest first. */
export function listCandidates(project: Project, scene: Scene): (StoredCandidate & { className?: string })[] {
  const currency = new Map<string, boolean>();
  return listViews(project, scene.id)
    .flatMap(({ id, sceneId, verdict, className, outline, search, found, isRemoved }) => {
      if (!search || !found || isRemoved) return [];
      if (!currency.has(search.key)) currency.set(search.key, isCurrent(project, scene, search));
      const isTarget = verdict === 'confirmed';
      const candidate = {
        ...found,
        outline,
        id,
        sceneId,
        method: search.method,
        verdict,
        targetId: isTarget ? id : null,
      };
      return currency.get(search.key) ? { ...candidate, ...(isTarget && className && { className }) } : [];
    })
    .sort((a, b) => strengthOf(b) - strengthOf(a));
}

/** The default detector's candidates that have a verdict, each as it was measured when it was judged. */
export function listJudged(project: Project): { candidate: Candidate; site: string; isTarget: boolean }[] {
  return listScenes(project).flatMap(({ id, site }) =>
    listViews(project, id).flatMap(({ verdict, outline, search, found, isRemoved }) => {
      if (
        !found ||
        isRemoved ||
        verdict === 'open' ||
        (search?.method !== 'default' && search?.method !== 'learned')
      )
        return [];
      const { likelihood: _, ...measured } = found;
      return { candidate: { ...measured, outline }, site, isTarget: verdict === 'confirmed' };
    }),
  );
}

/** The number of open candidates in each scene that has any. */
export async function countOpen(project: Project, work: Work): Promise<Record<number, number>> {
  const counts: Record<number, number> = {};
  for (const { sceneId, search, count } of countCandidates(project)) {
    const scene = await checkScene(project, sceneId, work);
    if (!scene.withheld && isCurrent(project, scene, search))
      counts[sceneId] = (counts[sceneId] ?? 0) + count;
  }
  return counts;
}

/**
 * Puts a search's candidates in place of the scene's untouched ones, within an edit. A place that has a verdict or a
 * target is not asked about again: that view takes the strongest candidate's figures. Returns how many are open.
 */
export function saveCandidates(
  project: Project,
  sceneId: number,
  search: Search,
  candidates: Candidate[],
): number {
  dropUntouchedCandidates(project, sceneId);
  const views = listViews(project, sceneId).filter(({ isRemoved }) => !isRemoved);
  const refound = new Set<View>();
  let open = 0;
  for (const candidate of candidates.toSorted((a, b) => strengthOf(b) - strengthOf(a))) {
    const { outline, ...found } = candidate;
    // An outline with a hole, or one that was reshaped, may not hold its own peak.
    const view = views.find(
      (other) =>
        contains(other.outline, peakOf(candidate)) ||
        (other.found?.x === found.x && other.found.y === found.y),
    );
    if (view && refound.has(view)) continue;
    if (view) {
      refound.add(view);
      changeView(project, view.id, { search, found });
    } else addView(project, sceneId, { origin: 'detected', verdict: 'open', outline, search, found });
    if (!view || view.verdict === 'open') open++;
  }
  return open;
}

/**
 * Confirming makes the view a target of the class. Its outline, note and link outlast any verdict. False where the
 * verdict is not taken, since it would remove a target that was drawn or imported.
 */
export function judgeCandidate(project: Project, id: number, verdict: Verdict, className: string): boolean {
  const view = findView(project, id);
  if (!view?.found || view.isRemoved) throw new InputError('A later run has replaced that candidate.');
  if (view.origin !== 'detected' && verdict !== 'confirmed') return false;
  const label = `${{ open: 'reopening', confirmed: 'confirming', rejected: 'rejecting' }[verdict]} a candidate`;
  project.history.edit({ label, screen: 'detection', sceneId: view.sceneId, itemId: id }, () => {
    changeView(project, id, { verdict, className: verdict === 'confirmed' ? className : undefined });
    sendTargetsToCaptures(project, view.sceneId);
  });
  return true;
}
