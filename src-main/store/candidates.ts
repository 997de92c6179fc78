import {
  type Candidate,
  type DetectorMethod,
  type StoredCandidate,
  strengthOf,
  type Verdict,
} from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { contains } from '#main/shared/outline';
import type { Point } from '#main/shared/target';
import { ensureClass } from './classes';
import { atomically, type Project } from './project';
import { addTarget, listTargets } from './targets';

type Row = Omit<StoredCandidate, keyof Candidate> & { found: string; madeTarget: number };

const COLUMNS =
  'candidates.id, scene_id AS sceneId, method, verdict, target_id AS targetId, made_target AS madeTarget, found';
/** An open candidate from imagery that has since changed is stale. */
const CURRENT =
  "candidates JOIN scenes ON scenes.id = scene_id WHERE (verdict <> 'open' OR candidates.revision = scenes.revision)";

const peakOf = ({ x, y }: Candidate): Point => [x + 0.5, y + 0.5];
const fromRow = ({ found, madeTarget: _, ...row }: Row): StoredCandidate => ({
  ...JSON.parse(found),
  ...row,
});

/** Strongest first. */
export function listCandidates({ db }: Project, sceneId: number): StoredCandidate[] {
  const rows = db.prepare<[number], Row>(`SELECT ${COLUMNS} FROM ${CURRENT} AND scene_id = ?`).all(sceneId);
  return rows.map(fromRow).sort((a, b) => strengthOf(b) - strengthOf(a));
}

/** The default detector's candidates that have a verdict, which the learned detector learns from. */
export function listJudged({ db }: Project): (StoredCandidate & { site: string })[] {
  return db
    .prepare<[], Row & { site: string }>(
      `SELECT ${COLUMNS}, site FROM ${CURRENT} AND verdict <> 'open' AND method IN ('default', 'learned')`,
    )
    .all()
    .map((row) => ({ ...fromRow(row), site: row.site }));
}

/** The number of open candidates in each scene that has any. */
export function countOpen({ db }: Project): Record<number, number> {
  return Object.fromEntries(
    db
      .prepare<[], [number, number]>(
        `SELECT scene_id, count(*) FROM ${CURRENT} AND verdict = 'open' GROUP BY scene_id`,
      )
      .raw()
      .all(),
  );
}

/**
 * Puts a run's candidates in place of the scene's open ones. Verdicts stand: a place that has one is not asked
 * about again, and a candidate on a marked target counts as confirmed. Returns how many are open.
 */
export function saveCandidates(
  project: Project,
  sceneId: number,
  revision: string,
  method: DetectorMethod,
  candidates: Candidate[],
): number {
  const { db } = project;
  const insert = db.prepare(
    'INSERT INTO candidates (scene_id, revision, method, verdict, target_id, found) SELECT id, ?, ?, ?, ?, ? FROM scenes WHERE id = ?',
  );
  return atomically(project, () => {
    db.prepare("DELETE FROM candidates WHERE scene_id = ? AND verdict = 'open'").run(sceneId);
    const judged = listCandidates(project, sceneId);
    const targets = listTargets(project, sceneId);
    const fresh = candidates.filter(
      (candidate) => !judged.some(({ outline }) => contains(outline, peakOf(candidate))),
    );
    return fresh.filter((candidate) => {
      const target = targets.find(({ outline }) => contains(outline, peakOf(candidate)));
      insert.run(
        revision,
        method,
        target ? 'confirmed' : 'open',
        target?.id ?? null,
        JSON.stringify(candidate),
        sceneId,
      );
      return !target;
    }).length;
  });
}

/** Confirming makes a target of the class, or changes its class. Any other verdict takes back a target made so. */
export function judgeCandidate(project: Project, id: number, verdict: Verdict, className: string): void {
  const { db } = project;
  atomically(project, () => {
    const row = db.prepare<[number], Row>(`SELECT ${COLUMNS} FROM candidates WHERE id = ?`).get(id);
    if (!row) throw new InputError('A later run has replaced that candidate.');
    let { targetId, madeTarget } = row;
    if (verdict !== 'confirmed') {
      if (madeTarget) db.prepare('DELETE FROM targets WHERE id = ?').run(targetId);
    } else if (targetId === null) {
      targetId = addTarget(project, row.sceneId, { className, outline: fromRow(row).outline });
      madeTarget = 1;
    } else {
      ensureClass(project, className);
      db.prepare('UPDATE targets SET class = ? WHERE id = ?').run(className, targetId);
    }
    db.prepare(
      'UPDATE candidates SET verdict = ?, made_target = ?, target_id = (SELECT id FROM targets WHERE id = ?) WHERE id = ?',
    ).run(verdict, madeTarget, targetId, id);
  });
}
