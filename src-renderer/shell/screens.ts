import type { ComponentType } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { markStale } from './api';
import type { Store } from './session';

/** The default export of `src-renderer/<feature>/screen.ts`. */
export interface Screen {
  label: string;
  /** Its place in the top bar, from the left. */
  order: number;
  /** Work beside the analyst's and the commander's, which the top bar keeps in one menu. This says what it is for. */
  aside?: string;
  /** Wrapped in `lazy`, so that a start loads only the first screen. */
  View: ComponentType;
  /** For a reader, such as a commander: the top bar offers nothing that changes the project. */
  readOnly?: boolean;
}

const found = import.meta.glob<Screen>('../*/screen.ts', { import: 'default', eager: true });

/** A screen's id is its folder's name. */
export const SCREENS: (Screen & { id: string })[] = Object.entries(found)
  .map(([path, screen]) => ({ ...screen, id: path.split('/')[1] }))
  .sort((a, b) => a.order - b.order);

/** A reload stays on its screen. */
export const useScreen: Store<{ id: string }> = create(
  persist(() => ({ id: SCREENS[0].id }), {
    name: 'screen',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function showScreen(id: string): void {
  // What that screen last showed may be of files that have changed since.
  markStale();
  useScreen.setState({ id });
}
