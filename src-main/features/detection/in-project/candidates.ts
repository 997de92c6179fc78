import { formulasBehind } from '#main/features/imagery/in-project/formulas';
import { ResultKind } from '#main/project/results';
import type { Candidate, StoredCandidate } from '#main/shared/detection/detection';
import { strengthOf } from '#main/shared/detection/detection';
import { type Scene, scaledRevision } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { listViews, type Search } from '#main/store/views';

/** Candidates are views, so that one record holds a thing from its finding on. Each bears its search's key. */
const candidateSearch = new ResultKind('candidates', 2);

export function searchKey(project: Project, revision: string, bands: string[] | null): string {
  return candidateSearch.key([revision, formulasBehind(project, bands)]);
}

/** Tells whether a search of a sound scene is current. Its views mostly share one, so each key is worked out once. */
export function currentIn(project: Project, scene: Scene): (search: Search) => boolean {
  const known = new Map<string, boolean>();
  return ({ bands, key }) => {
    if (!known.has(key)) known.set(key, key === searchKey(project, scaledRevision(scene), bands));
    return known.get(key) === true;
  };
}

/** Those that a search of a sound scene, as it is now, has found. Strongest first. */
export function listCandidates(project: Project, scene: Scene): (StoredCandidate & { className?: string })[] {
  const isCurrent = currentIn(project, scene);
  return listViews(project, scene.id)
    .flatMap(({ id, sceneId, verdict, className, outline, search, found, isRemoved }) => {
      if (!search || search.method === 'change' || !found || isRemoved) return [];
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
      return isCurrent(search) ? { ...candidate, ...(isTarget && className && { className }) } : [];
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
