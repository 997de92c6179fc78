import { fingerprint } from '#main/formats/fingerprint';
import type { Project } from './project';

/** Names what a result came from: its method, that method's version, and its inputs by their content. */
export function resultKey(method: string, version: number, inputs: unknown): string {
  return fingerprint([method, version, inputs]);
}

/** The last that was stored, whether it is current or not. `value` is JSON. */
export function readResult(
  { db }: Project,
  method: string,
  subject: number,
): { key: string; value: string } | undefined {
  return db
    .prepare<[string, number], { key: string; value: string }>(
      'SELECT key, value FROM results WHERE method = ? AND subject = ?',
    )
    .get(method, subject);
}

export function saveResult(
  { db, history }: Project,
  method: string,
  subject: number,
  key: string,
  value: unknown,
): void {
  history.housekeeping(() =>
    db
      .prepare('INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?)')
      .run(method, subject, key, JSON.stringify(value)),
  );
}
