import type { SavedReport } from '#main/shared/reports/report';
import type { Project } from './project';

/** Newest first. */
export function listReports({ db }: Project): SavedReport[] {
  return db
    .prepare<[], SavedReport>(
      'SELECT id, saved_at AS savedAt, title, author, banner FROM reports ORDER BY saved_at DESC',
    )
    .all();
}

export function addReport({ db }: Project, report: SavedReport): void {
  db.prepare('INSERT OR IGNORE INTO reports VALUES (@id, @savedAt, @title, @author, @banner)').run(report);
}
