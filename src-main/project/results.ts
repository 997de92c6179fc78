import type { Project } from '#main/store/project';
import { readResult, resultKey, saveResult } from '#main/store/results';

/** What is under way, so that two requests for one result, such as a pass over an orthophoto, share the work. */
const underWay = new Map<string, Promise<unknown>>();

/**
 * The one rule for whether a result is current: its key must be that of its method, at this version, and of its inputs
 * as they are now. Inputs name pixels by a sound scene's revision, never by path. A subject is the id of the scene,
 * view or clip that a result is about.
 */
export class ResultKind<Value> {
  constructor(
    private readonly method: string,
    /** Raise it whenever the same inputs would give another result. */
    private readonly version: number,
  ) {}

  key(inputs: unknown): string {
    return resultKey(this.method, this.version, inputs);
  }

  /** The last that was kept, current or not. It tells which inputs to ask about, and is not for showing. */
  last(project: Project, subject: number): Value | undefined {
    const stored = readResult(project, this.method, subject);
    return stored && JSON.parse(stored.value);
  }

  /** Undefined unless it is current. */
  recall(project: Project, subject: number, inputs: unknown): Value | undefined {
    const stored = readResult(project, this.method, subject);
    return stored?.key === this.key(inputs) ? JSON.parse(stored.value) : undefined;
  }

  keep(project: Project, subject: number, inputs: unknown, value: Value): void {
    if (project.db.open) saveResult(project, this.method, subject, this.key(inputs), value);
  }

  /** The current result, computed and kept if need be. */
  async remember(
    project: Project,
    subject: number,
    inputs: unknown,
    compute: () => Promise<Value>,
  ): Promise<Value> {
    const stored = this.recall(project, subject, inputs);
    if (stored !== undefined) return stored;
    const name = `${project.id} ${subject} ${this.key(inputs)}`;
    // The first request may be cancelled, and this one then starts afresh.
    const computing = (underWay.get(name) as Promise<Value> | undefined)?.catch(compute) ?? compute();
    underWay.set(name, computing);
    const value = await computing.finally(() => underWay.delete(name));
    this.keep(project, subject, inputs, value);
    return value;
  }
}
