import { Button, Group, useComputedColorScheme, useMantineColorScheme, VisuallyHidden } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconKeyboard,
  IconMoon,
  IconSearch,
  IconSun,
} from '@tabler/icons-react';
import { Component, type ReactElement, type ReactNode, Suspense, useDeferredValue } from 'react';
import type { MenuCommand } from '#main/shared/desktop-bridge';
import icon from '../../resources/icon.svg';
import { OutlineChooser } from '../targets/choose-outlines';
import { refresh, useIsStopped, useShownProject } from './api';
import { desktop, PathChooser } from './choose-path';
import { FirstStart } from './first-start';
import { chooseImagery, ImportButton, importDropped, importPath } from './import';
import { JobsButton } from './jobs';
import { holdsTyping } from './key-owner';
import { Empty, IconButton, Loaded, Waiting } from './layout';
import { useStandingNotice } from './notices';
import { Palette, showPalette } from './palette';
import {
  chooseProject,
  LeftBehind,
  newProject,
  open as openProject,
  ProjectMenu,
  useProject,
  useSwitching,
} from './project';
import { ScreenLinks } from './screen-links';
import { SCREENS, showScreen, useScreen } from './screens';
import { ShortcutList, showShortcuts, useShortcuts } from './shortcuts';
import { TermTips } from './term-tips';
import { redo, undo, useNextEdits } from './undo';

const MENU: Record<MenuCommand, () => unknown> = {
  import: chooseImagery,
  'open-project': chooseProject,
  'new-project': newProject,
  undo: () => (holdsTyping(document.activeElement) ? document.execCommand('undo') : undo()),
  redo: () => (holdsTyping(document.activeElement) ? document.execCommand('redo') : redo()),
  shortcuts: showShortcuts,
};
desktop?.onMenu((command) => MENU[command]());
desktop?.onOpen(({ kind, path }) => (kind === 'project' ? openProject(path) : importPath(path)));

/** A fault in one screen leaves the others usable. */
class ScreenBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Empty
        title="This screen failed"
        next={`Your work is saved. Go to another screen and back. (${error.message})`}
      />
    );
  }
}

function Tools({ readOnly }: { readOnly?: boolean }): ReactElement {
  const next = useNextEdits();
  const { toggleColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  useShortcuts([
    ...SCREENS.map(({ id, label }, index) => ({
      keys: `alt+${(index + 1) % 10}`,
      label: `Go to ${label}`,
      run: () => showScreen(id),
    })),
    { keys: 'I', label: 'Import a folder', run: chooseImagery },
    { keys: 'mod+Z', label: 'Undo', run: undo },
    { keys: 'mod+shift+Z', label: 'Redo', run: redo },
    { keys: 'mod+Y', label: 'Redo', run: redo },
    { keys: 'mod+K', label: 'Find an action, a flight or an object', run: showPalette },
    { keys: 'F1', label: 'List the keyboard shortcuts', run: showShortcuts },
    { label: isDark ? 'Light theme' : 'Dark theme', run: toggleColorScheme },
  ]);
  return (
    <Group gap={6} ml="auto" wrap="nowrap">
      {(!readOnly || next.undo?.screen === 'reports' || next.redo?.screen === 'reports') && (
        <>
          <IconButton
            label={`Undo ${next.undo?.label ?? ''}`.trim()}
            icon={IconArrowBackUp}
            onClick={undo}
            repeats
            disabled={!next.undo}
          />
          <IconButton
            label={`Redo ${next.redo?.label ?? ''}`.trim()}
            icon={IconArrowForwardUp}
            onClick={redo}
            repeats
            disabled={!next.redo}
          />
        </>
      )}
      <IconButton label="Find anything (Ctrl+K)" icon={IconSearch} onClick={showPalette} />
      <IconButton label="Keyboard shortcuts" icon={IconKeyboard} onClick={showShortcuts} />
      <IconButton
        label={isDark ? 'Light theme' : 'Dark theme'}
        icon={isDark ? IconSun : IconMoon}
        onClick={toggleColorScheme}
      />
      <JobsButton />
      {!readOnly && <ImportButton />}
    </Group>
  );
}

export function App(): ReactElement {
  const project = useProject();
  const isSwitching = useSwitching();
  const isStopped = useIsStopped();
  const isLeftBehind = useShownProject((state) => state.isLeftBehind);
  const current = useScreen((state) => state.id);
  // The last screen stays while the next one's code loads. A fallback would be held for 300 ms.
  const shown = useDeferredValue(current);
  const { View, readOnly } = SCREENS.find(({ id }) => id === shown) ?? SCREENS[0];
  useStandingNotice('Your last project could not be opened', project.data?.notice);
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', importDropped);
  // Another program may have changed a file meanwhile, or another window the project.
  useWindowEvent('focus', refresh);
  return (
    <div className="app">
      <header className="bar">
        <img src={icon} width={26} height={26} alt="" />
        <VisuallyHidden component="h1">Bandsight</VisuallyHidden>
        {project.data && <ProjectMenu project={project.data} />}
        <ScreenLinks />
        <Tools readOnly={readOnly} />
      </header>
      {project.data?.isSample && !isSwitching && !isStopped && <FirstStart />}
      <main>
        {isStopped ? (
          <Empty
            title="Bandsight has stopped"
            next="Every edit that you saw is saved. Start Bandsight again to go on."
          >
            <Button variant="default" onClick={refresh}>
              Try again
            </Button>
          </Empty>
        ) : isLeftBehind && !isSwitching ? (
          <LeftBehind />
        ) : (
          <Loaded query={project}>
            {({ folder }) =>
              isSwitching ? (
                <Waiting />
              ) : (
                <Suspense fallback={<Waiting />}>
                  <ScreenBoundary key={`${folder} ${shown}`}>
                    <View />
                  </ScreenBoundary>
                </Suspense>
              )
            }
          </Loaded>
        )}
      </main>
      <PathChooser />
      <OutlineChooser />
      <ShortcutList />
      <Palette />
      <TermTips />
    </div>
  );
}
