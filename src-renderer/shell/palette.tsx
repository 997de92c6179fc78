import { Spotlight, type SpotlightActionData, spotlight } from '@mantine/spotlight';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { Keys, useActiveShortcuts } from './shortcuts';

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

export const showPalette: () => void = spotlight.open;

async function listFindables(): Promise<(Findable & { group: string })[]> {
  const lists = KINDS.map(async ({ group, list }) => (await list()).map((found) => ({ ...found, group })));
  return (await Promise.all(lists)).flat();
}

/** Every word must occur, in any order. */
function matching(query: string, actions: SpotlightActionData[]): SpotlightActionData[] {
  const words = query.toLowerCase().split(/\s+/);
  return actions.filter(({ label, description = '', group }) => {
    const text = `${label} ${description} ${group}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** Finds any action of the screen, and any flight, scene or object of the project. */
export function Palette(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const shortcuts = useActiveShortcuts();
  const { data: findables = [] } = useQuery({
    queryKey: ['findables'],
    queryFn: listFindables,
    enabled: isOpen,
    staleTime: 0,
  });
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
      }}
      onSpotlightOpen={() => setOpen(true)}
      onSpotlightClose={() => setOpen(false)}
    />
  );
}
