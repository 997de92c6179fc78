import type { Project } from './project';

export function readSetting<T>({ db }: Project, name: string, fallback: T): T {
  const value = db.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck().get(name);
  return value === undefined ? fallback : JSON.parse(value);
}

export function saveSetting({ db }: Project, name: string, value: unknown): void {
  db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)').run(name, JSON.stringify(value));
}
