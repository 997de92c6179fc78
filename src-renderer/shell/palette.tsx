import { Spotlight, type SpotlightActionData, spotlight } from '@mantine/spotlight';
import { IconSearch } from '@tabler/icons-react';
import { useQueries } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { Keys, type Shortcut, useActiveShortcuts } from './shortcuts';

/** Something of the project that the palette can go to. */
export interface Findable {
  label: string;
  description: string;
  show(): void;
}

/** The default export of `src-renderer/<feature>/findable.ts`. */
export interface FindableKind {
  group: string;
  list(): Promise<Findable[]>;
}

const KINDS = Object.values(
  import.meta.glob<FindableKind>('../*/findable.ts', { import: 'default', eager: true }),
);
const MOST_SHOWN = 40;
const BUTTONS = '.mantine-Button-root, .mantine-ActionIcon-root, [role=tab]';

export const showPalette: () => void = spotlight.open;

/** Whatever a button or a tab of the screen does, so that no screen has to list its actions again. */
function buttonActions(): Shortcut[] {
  return [...document.querySelectorAll<HTMLElement>(`main :is(${BUTTONS}):enabled`)].map((button) => ({
    label: button.ariaLabel ?? button.textContent ?? '',
    run: () => button.click(),
  }));
}

/** Every word must occur, in any order. What is called just that comes first. */
function matching(query: string, actions: SpotlightActionData[]): SpotlightActionData[] {
  const sought = query.trim().toLowerCase();
  const words = sought.split(/\s+/);
  const isExact = ({ label }: SpotlightActionData): number => Number(label?.toLowerCase() === sought);
  return actions
    .filter(({ label, description = '', group }) => {
      const text = `${label} ${description} ${group}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => isExact(b) - isExact(a));
}

/** Spotlight selects the first match only at a key, and so none of those that arrive after the last. */
function takeFirstUnlessSelected({ key, currentTarget }: KeyboardEvent): void {
  const palette = currentTarget.closest('[role=dialog]');
  if (key === 'Enter' && !palette?.querySelector('[data-selected]'))
    palette?.querySelector<HTMLElement>('[data-action]')?.click();
}

/** Finds any action of the screen, and any flight, scene or object of the project. */
export function Palette(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const shortcuts = [...useActiveShortcuts(), ...(isOpen ? buttonActions() : [])];
  // Each kind is offered as soon as it is there.
  const findables = useQueries({
    queries: KINDS.map(({ group, list }) => ({
      queryKey: ['findables', group],
      queryFn: list,
      enabled: isOpen,
      staleTime: 0,
    })),
  }).flatMap(({ data = [] }, at) => data.map((found) => ({ ...found, group: KINDS[at].group })));
  const actions = shortcuts
    .filter(({ label }, at) => shortcuts.findIndex((other) => other.label === label) === at)
    .map(({ keys, label, run }) => ({
      label,
      group: 'Actions',
      rightSection: keys && <Keys keys={keys} />,
      onClick: () => run(),
    }));
  const places = findables.map(({ show, ...found }) => ({ ...found, onClick: show }));
  return (
    <Spotlight
      actions={[...actions, ...places].map((action, at) => ({ ...action, id: `${at}` }))}
      filter={(query, all) => matching(query, all as SpotlightActionData[])}
      shortcut={null}
      limit={MOST_SHOWN}
      scrollable
      maxHeight="60vh"
      nothingFound="Nothing matches."
      searchProps={{
        'aria-label': 'Find anything',
        placeholder: 'An action, a flight, a scene or an object',
        leftSection: <IconSearch size={18} />,
        size: 'md',
        onKeyDown: takeFirstUnlessSelected,
      }}
      onSpotlightOpen={() => setOpen(true)}
      onSpotlightClose={() => setOpen(false)}
    />
  );
}
