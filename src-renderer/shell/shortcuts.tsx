import { Group, Kbd, Modal, Stack, Text } from '@mantine/core';
import { type HotkeyItem, useHotkeys } from '@mantine/hooks';
import { type ReactElement, useEffect, useId } from 'react';
import { create } from 'zustand';

export interface Shortcut {
  /** As Mantine spells it: `]`, `ArrowDown`, `mod+Z`. */
  keys: string;
  label: string;
  run(): void;
}

const useActive = create<Record<string, Pick<Shortcut, 'keys' | 'label'>[]>>(() => ({}));
const useListOpen = create(() => false);

/** Controls that have their own use for plain keys. */
const OWNS_KEYS = '[role=dialog], [role=menu], [role=slider], [role=listbox]';
const OWNS_ARROWS = '[role=tab], [type=radio]';
const TYPED_IN =
  'textarea, select, input:not([type=radio], [type=checkbox], [readonly]), input[data-expanded]';
/** The keys that edit a field's text when Ctrl is held. */
const EDITS_TEXT = /^([acvxyz]|Arrow.*|Backspace|Delete|Home|End)$/i;

function isForControl(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  // A field with nothing unsaved has no typing to take back, so Ctrl+Z there undoes the last edit.
  if (event.ctrlKey || event.metaKey)
    return EDITS_TEXT.test(event.key) && target.matches(TYPED_IN) && !target.matches('select, [data-saved]');
  if (target.matches(TYPED_IN)) return true;
  if (event.key === 'Enter' || event.key === ' ') return target.matches('button, a, input');
  return (
    target.closest(
      event.key.startsWith('Arrow') ? `${OWNS_KEYS}, ${OWNS_ARROWS}, input[readonly]` : OWNS_KEYS,
    ) !== null
  );
}

/** Binds keys while the component is on screen, and lists them under "Keyboard shortcuts". */
export function useShortcuts(shortcuts: Shortcut[]): void {
  const id = useId();
  const hotkeys = shortcuts.map(({ keys, run }): HotkeyItem => {
    const handle = (event: KeyboardEvent): void => {
      if (isForControl(event)) return;
      event.preventDefault();
      run();
    };
    return [keys, handle, { preventDefault: false }];
  });
  useHotkeys(hotkeys, []);
  const listed = JSON.stringify(shortcuts);
  useEffect(() => {
    useActive.setState({ [id]: JSON.parse(listed) });
    return () => useActive.setState({ [id]: [] });
  }, [id, listed]);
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

export function ShortcutList(): ReactElement {
  const shortcuts = Object.values(useActive()).flat();
  return (
    <Modal
      opened={useListOpen()}
      onClose={() => useListOpen.setState(false, true)}
      title="Keyboard shortcuts"
      size={760}
    >
      <Stack gap={0} display="block" style={{ columns: 2, columnGap: 36 }}>
        {shortcuts.map(({ keys, label }) => (
          <Group key={keys} justify="space-between" wrap="nowrap" py={3} style={{ breakInside: 'avoid' }}>
            <Text>{label}</Text>
            <Group gap={3} wrap="nowrap">
              {keys.split('+').map((key) => (
                <Kbd key={key}>{KEY_NAMES[key] ?? key}</Kbd>
              ))}
            </Group>
          </Group>
        ))}
      </Stack>
    </Modal>
  );
}
