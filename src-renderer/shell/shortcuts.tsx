import { Group, Kbd, Modal, Stack, Text } from '@mantine/core';
import { getHotkeyHandler, type HotkeyItem, useWindowEvent } from '@mantine/hooks';
import { type ReactElement, useEffect, useId, useRef } from 'react';
import { create } from 'zustand';
import { isForControl, releaseClickedControl } from './key-owner';

export interface Shortcut {
  /** As Mantine spells it: `]`, `ArrowDown`, `mod+Z`. Without any, only the command palette offers it. */
  keys?: string;
  label: string;
  run(): void;
  /** For a passing state, such as a shape half drawn: while it lasts, it takes its key from any other use. */
  isPassing?: boolean;
}

const useActive = create<Record<string, Shortcut[]>>(() => ({}));
const useListOpen = create(() => false);

/** Binds keys while the component is on screen, and offers the actions in the command palette. */
export function useShortcuts(shortcuts: Shortcut[]): void {
  const id = useId();
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  const listed = JSON.stringify(shortcuts);
  useEffect(() => {
    const own = (JSON.parse(listed) as Shortcut[]).map((shortcut, at) => ({
      ...shortcut,
      run: () => latest.current[at]?.run(),
    }));
    const all = [...Object.values(useActive.getState()).flat(), ...own];
    for (const { keys, label, isPassing } of own)
      if (keys && all.filter((other) => other.keys === keys && other.isPassing === isPassing).length > 1)
        console.error(`The key ${keys} of "${label}" is bound twice.`);
    useActive.setState({ [id]: own });
    return () => useActive.setState({ [id]: [] });
  }, [id, listed]);
}

function inForce(active: Record<string, Shortcut[]>): Shortcut[] {
  const all = Object.values(active).flat();
  const isTaken = (keys: string | undefined): boolean =>
    all.some((other) => other.isPassing && other.keys === keys);
  return all.filter(({ keys, isPassing }) => isPassing || !isTaken(keys));
}

export function useActiveShortcuts(): Shortcut[] {
  return inForce(useActive());
}

function runShortcut(event: KeyboardEvent): void {
  if (isForControl(event)) return;
  const hotkeys = inForce(useActive.getState()).flatMap(({ keys, run }): HotkeyItem[] => {
    function take(): void {
      releaseClickedControl(event);
      run();
    }
    return keys ? [[keys, take]] : [];
  });
  getHotkeyHandler(hotkeys)(event);
}

export function showShortcuts(): void {
  useListOpen.setState(true, true);
}

const KEY_NAMES: Record<string, string> = {
  mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl',
  shift: 'Shift',
  alt: 'Alt',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

export function Keys({ keys }: { keys: string }): ReactElement {
  return (
    <Group gap={3} wrap="nowrap">
      {keys.split('+').map((key) => (
        <Kbd key={key}>{KEY_NAMES[key] ?? key}</Kbd>
      ))}
    </Group>
  );
}

/** Listens for the keys of every screen, and lists them when asked. */
export function ShortcutList(): ReactElement {
  const shortcuts = useActiveShortcuts();
  // Before any control sees the key, since one that was only clicked has no claim to it.
  useWindowEvent('keydown', runShortcut, { capture: true });
  return (
    <Modal
      opened={useListOpen()}
      onClose={() => useListOpen.setState(false, true)}
      title="Keyboard shortcuts"
      size={760}
    >
      <Stack gap={0} display="block" style={{ columns: 2, columnGap: 36 }}>
        {shortcuts.map(
          ({ keys, label }) =>
            keys && (
              <Group key={keys} justify="space-between" wrap="nowrap" py={3} style={{ breakInside: 'avoid' }}>
                <Text>{label}</Text>
                <Keys keys={keys} />
              </Group>
            ),
        )}
      </Stack>
    </Modal>
  );
}
