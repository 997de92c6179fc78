import { act } from './api';
import { createProjectStore, type Store } from './session';

export interface Edit {
  /** Completes "Undo …". */
  label: string;
  apply(): Promise<unknown>;
  revert(): Promise<unknown>;
}

interface History {
  done: Edit[];
  undone: Edit[];
}

export const useHistory: Store<History> = createProjectStore<History>({ done: [], undone: [] });

/** Edits reach the engine in the order in which they were made. */
let queue: Promise<unknown> = Promise.resolve();

function inTurn(step: (history: History) => Promise<History>): Promise<unknown> {
  queue = queue.then(() => act(async () => useHistory.setState(await step(useHistory.getState()))));
  return queue;
}

/** Saves an edit, and keeps it for undo. */
export function edit(change: Edit): Promise<unknown> {
  return inTurn(async ({ done }) => {
    await change.apply();
    return { done: [change, ...done], undone: [] };
  });
}

export function undo(): Promise<unknown> {
  return inTurn(async ({ done, undone }) => {
    await done[0]?.revert();
    return { done: done.slice(1), undone: [...done.slice(0, 1), ...undone] };
  });
}

export function redo(): Promise<unknown> {
  return inTurn(async ({ done, undone }) => {
    await undone[0]?.apply();
    return { done: [...undone.slice(0, 1), ...done], undone: undone.slice(1) };
  });
}
