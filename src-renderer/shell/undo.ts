import { notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import type { EditPlace, NextEdits } from '#main/shared/history';
import { engine, json, refreshAllBut, showError } from './api';
import { showScreen } from './screens';
import { selectScene } from './session';

/** Edits reach the engine in the order in which they were made. */
let queue: Promise<unknown> = Promise.resolve();
let refreshed: Promise<unknown> = Promise.resolve();
/** The first keys of the queries that no edit of the run under way has outdated. */
let unharmed: unknown[] | null = null;

/**
 * Saves an edit. The screen is fetched again after the last of a quick run, so that it never steps back meanwhile.
 * `spared` are the first keys of slow queries that the edit leaves right.
 */
export function edit<Result>(
  save: () => Promise<Result>,
  spared: unknown[] = [],
): Promise<Result | undefined> {
  const saved = queue.then(save).catch((error: unknown) => void showError(error));
  queue = saved;
  unharmed = spared.filter((key) => unharmed?.includes(key) ?? true);
  return saved.finally(() => {
    if (queue !== saved) return;
    refreshed = refreshAllBut(unharmed ?? []);
    unharmed = null;
  });
}

/** Resolves once every edit so far is saved and on screen. */
export async function settled(): Promise<void> {
  const last = queue;
  await last;
  await refreshed;
  if (queue !== last) await settled();
}

export function useNextEdits(): NextEdits {
  const { data } = useQuery({ queryKey: ['history'], queryFn: () => json(engine.history.$get()) });
  return data ?? { undo: null, redo: null };
}

const followers = new Map<EditPlace['screen'], (itemId: number) => void>();

/** A screen says here how it shows the item of an edit that was undone or redone. */
export function followEdits(screen: EditPlace['screen'], show: (itemId: number) => void): void {
  followers.set(screen, show);
}

function step(direction: keyof NextEdits, done: string): Promise<unknown> {
  return edit(async () => {
    const { edit: taken } = await json(engine.history[direction].$post());
    if (!taken) return;
    const { label, screen, sceneId, itemId } = taken;
    notifications.clean();
    notifications.show({ message: `${done} ${label}.`, autoClose: 3000 });
    if (sceneId !== undefined) selectScene(sceneId, screen === 'visibility' ? itemId : null);
    if (screen) showScreen(screen);
    if (itemId !== undefined) followers.get(screen)?.(itemId);
  });
}

export const undo = (): Promise<unknown> => step('undo', 'Undid');
export const redo = (): Promise<unknown> => step('redo', 'Redid');
