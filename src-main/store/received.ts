import type { Decision, Finding } from '#main/shared/findings/findings';
import type { Project } from './project';

/** A finding of another station. */
export interface Received {
  id: number;
  finding: Finding;
  decision: Decision | null;
}

export function listReceived({ db }: Project, flightId: number): Received[] {
  return db
    .prepare<[number], Omit<Received, 'finding'> & { finding: string }>(
      'SELECT id, finding, decision FROM received_findings WHERE flight_id = ? ORDER BY id',
    )
    .all(flightId)
    .map((row) => ({ ...row, finding: JSON.parse(row.finding) }));
}

export function addReceived(
  { db }: Project,
  flightId: number,
  { finding, decision }: Omit<Received, 'id'>,
): void {
  db.prepare('INSERT INTO received_findings (flight_id, finding, decision) VALUES (?, ?, ?)').run(
    flightId,
    JSON.stringify(finding),
    decision,
  );
}

export function saveDecision({ db }: Project, id: number, decision: Decision): void {
  db.prepare('UPDATE received_findings SET decision = ? WHERE id = ?').run(decision, id);
}

export function dropReceived({ db }: Project, ids: number[]): void {
  db.prepare('DELETE FROM received_findings WHERE id IN (SELECT value FROM json_each(?))').run(
    JSON.stringify(ids),
  );
}
