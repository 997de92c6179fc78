import { AsyncLocalStorage } from 'node:async_hooks';
import type { Database } from '#main/formats/sqlite';
import type { Edit, NextEdits } from '#main/shared/history';
import { InputError } from '#main/shared/input-error';

/** The tables that edits change. None cascades, so that replaying a change does only what it says. */
const RECORDS = [
  'flights',
  'scenes',
  'scene_files',
  'views',
  'objects',
  'sightings',
  'received_findings',
  'classes',
  'target_groups',
  'training_regions',
  'settings',
  'weight_sets',
  'models',
  'libraries',
  'sensor_designs',
  'clips',
];
const EDITS_KEPT = 1000;

interface StoredChange {
  action: 'set' | 'delete' | 'restore';
  record: string;
  recordId: number;
  field: string;
  value: unknown;
}

/**
 * Every edit of a project, as changes of named fields. Triggers note them, so no code has to say how it is undone.
 * Edits are taken back strictly in order, so each finds the project just as it left it, and none can jam.
 */
export class History {
  /** The edit that changes are noted under; null during housekeeping, and undefined when nothing may change. */
  private recording: number | null | undefined;
  private readonly fields = new Map<string, string[]>();
  private readonly isGiven = new AsyncLocalStorage<true>();

  constructor(
    private readonly db: Database,
    private readonly isReadOnly: boolean,
  ) {
    db.function('current_edit', () => {
      if (this.recording === undefined)
        throw new Error('Expected an edit around this change of the project.');
      return this.recording;
    });
    for (const record of RECORDS) this.watch(record);
    if (isReadOnly) db.pragma('query_only = ON');
  }

  /** Runs `change` as one edit: all of it is saved, or none. Within another edit, it is part of that one. */
  edit<Result>(about: Edit, change: () => Result): Result {
    return this.inSteps(about)(change);
  }

  /** For a job that saves as it goes. Its steps are one edit for as long as no other comes between them. */
  inSteps(about: Edit): <Result>(change: () => Result) => Result {
    let editId: number | undefined;
    return (change) => {
      if (this.recording !== undefined) return change();
      if (this.isGiven.getStore()) return this.housekeeping(change);
      try {
        return this.atomically(() => {
          const latest = this.db
            .prepare<[], number>('SELECT max(id) FROM edits WHERE NOT is_undone')
            .pluck()
            .get();
          const id = editId && editId === latest ? editId : this.addEdit(about);
          const result = this.recordAs(id, change);
          editId = this.settle(id) ? id : undefined;
          return result;
        });
      } catch (error) {
        // Undo goes on while a job runs, and may take away the record that its result belongs to.
        if ((error as { code?: string }).code !== 'SQLITE_CONSTRAINT_FOREIGNKEY') throw error;
        throw new InputError(
          `What this was for is no longer in the project, so ${about.label} was not saved.`,
          { cause: error },
        );
      }
    };
  }

  /** For what is only noted of the world, such as a result or a file's stamp. A read-only project keeps it in memory. */
  housekeeping<Result>(change: () => Result): Result {
    if (this.db.inTransaction) return this.recordAs(null, change);
    // What is only noted can be noted again, so it need not wait for the disk as an edit does.
    const [relaxed, usual] = this.isReadOnly
      ? ['query_only = OFF', 'query_only = ON']
      : ['synchronous = NORMAL', 'synchronous = FULL'];
    this.db.pragma(relaxed);
    try {
      return this.atomically(() => this.recordAs(null, change));
    } finally {
      this.db.pragma(usual);
    }
  }

  /** What `fill` changes is where the user starts, and no edit. Edits that are made beside it meanwhile count as ever. */
  async given(fill: () => Promise<void>): Promise<void> {
    try {
      await this.isGiven.run(true, fill);
    } finally {
      // Until then it slows every promise a little.
      this.isGiven.disable();
    }
  }

  next(): NextEdits {
    return { undo: this.nextTo('undo')?.about ?? null, redo: this.nextTo('redo')?.about ?? null };
  }

  /** Takes the last edit back, or the last undone one forward. Returns it, or null where there is none. */
  step(direction: keyof NextEdits): Edit | null {
    const { db } = this;
    return this.atomically(() => {
      const edit = this.nextTo(direction);
      if (!edit) return null;
      const changes = db
        .prepare<[number], StoredChange>(
          'SELECT action, record, record_id AS recordId, field, value FROM changes WHERE edit_id = ? ORDER BY id DESC',
        )
        .all(edit.id);
      db.prepare('DELETE FROM changes WHERE edit_id = ?').run(edit.id);
      // What the triggers note meanwhile is the way back.
      this.recordAs(edit.id, () => this.replay(changes));
      db.prepare('UPDATE edits SET is_undone = NOT is_undone WHERE id = ?').run(edit.id);
      return edit.about;
    });
  }

  /** Makes the project as it stands the earliest that undo can reach. */
  forget(): void {
    this.atomically(() => this.db.exec('DELETE FROM changes; DELETE FROM edits'));
  }

  private atomically<Result>(change: () => Result): Result {
    return this.db.transaction(change).immediate();
  }

  private recordAs<Result>(editId: number | null, change: () => Result): Result {
    const outer = this.recording;
    this.recording = editId;
    try {
      return change();
    } finally {
      this.recording = outer;
    }
  }

  private addEdit(about: Edit): number {
    return Number(
      this.db.prepare('INSERT INTO edits (about) VALUES (?)').run(JSON.stringify(about)).lastInsertRowid,
    );
  }

  /** An edit that changed something ends what could be redone. One that did not is dropped. True if it stays. */
  private settle(id: number): boolean {
    const isReal = this.db.prepare('SELECT 1 FROM changes WHERE edit_id = ?').get(id) !== undefined;
    const dropped = isReal
      ? `is_undone OR id <= (SELECT id FROM edits WHERE NOT is_undone ORDER BY id DESC LIMIT 1 OFFSET ${EDITS_KEPT})`
      : `id = ${id}`;
    this.db.exec(
      `DELETE FROM changes WHERE edit_id IN (SELECT id FROM edits WHERE ${dropped}); DELETE FROM edits WHERE ${dropped}`,
    );
    return isReal;
  }

  private nextTo(direction: keyof NextEdits): { id: number; about: Edit } | undefined {
    const which = direction === 'undo' ? 'NOT is_undone ORDER BY id DESC' : 'is_undone ORDER BY id';
    const row = this.db
      .prepare<[], { id: number; about: string }>(`SELECT id, about FROM edits WHERE ${which} LIMIT 1`)
      .get();
    return row && { id: row.id, about: JSON.parse(row.about) };
  }

  private replay(changes: StoredChange[]): void {
    let restored: Record<string, unknown> = {};
    for (const { action, record, recordId, field, value } of changes) {
      // A project may come from elsewhere, so no name in it reaches the SQL unchecked.
      const fields = this.fields.get(record);
      if (!fields || (action !== 'delete' && !fields.includes(field)))
        throw new InputError('The project’s history is damaged, so this edit cannot be undone.');
      if (action === 'delete') this.db.prepare(`DELETE FROM ${record} WHERE id = ?`).run(recordId);
      else if (action === 'set')
        this.db.prepare(`UPDATE ${record} SET ${field} = ? WHERE id = ?`).run(value, recordId);
      else restored[field] = value;
      if (Object.keys(restored).length < fields.length) continue;
      this.db
        .prepare(`INSERT INTO ${record} (${fields}) VALUES (${fields.map((name) => `@${name}`)})`)
        .run(restored);
      restored = {};
    }
  }

  private watch(record: string): void {
    const fields = this.db
      .prepare<[string], string>('SELECT name FROM pragma_table_info(?)')
      .pluck()
      .all(record);
    if (!fields.every((field) => /^\w+$/.test(field))) throw new Error(`its table ${record} is damaged`);
    this.fields.set(record, fields);
    const note = (values: string): string =>
      `INSERT INTO changes (edit_id, action, record, record_id, field, value) SELECT current_edit(), ${values};`;
    const bodies = {
      INSERT: [note(`'delete', '${record}', NEW.id, NULL, NULL`)],
      UPDATE: fields.map((field) =>
        note(`'set', '${record}', OLD.id, '${field}', OLD.${field} WHERE OLD.${field} IS NOT NEW.${field}`),
      ),
      DELETE: fields.map((field) => note(`'restore', '${record}', OLD.id, '${field}', OLD.${field}`)),
    };
    for (const [event, body] of Object.entries(bodies))
      this.db.exec(
        `CREATE TEMP TRIGGER ${record}_${event} AFTER ${event} ON ${record} WHEN current_edit() IS NOT NULL BEGIN ${body.join('')} END`,
      );
  }
}
