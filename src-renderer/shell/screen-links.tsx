import { Group, Menu, Text, UnstyledButton } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { SCREENS, showScreen, useScreen } from './screens';

const ASIDE = SCREENS.filter(({ aside }) => aside);

/** The screens in the order of the work, and then the others in one menu. */
export function ScreenLinks(): ReactElement {
  const current = useScreen((state) => state.id);
  const currentAside = ASIDE.find(({ id }) => id === current);
  return (
    <Group component="nav" aria-label="Screens" gap={0} h="100%" wrap="nowrap">
      {SCREENS.filter(({ aside }) => !aside).map(({ id, label }) => (
        <UnstyledButton
          key={id}
          className="screen-link"
          aria-current={id === current ? 'page' : undefined}
          onClick={() => showScreen(id)}
        >
          {label}
        </UnstyledButton>
      ))}
      <Menu position="bottom-start" shadow="md" offset={0}>
        <Menu.Target>
          <UnstyledButton
            className="screen-link"
            aria-label="More screens"
            aria-current={currentAside && 'page'}
          >
            {currentAside?.label ?? 'More'} <IconChevronDown size={12} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          {ASIDE.map(({ id, label, aside }) => (
            <Menu.Item key={id} onClick={() => showScreen(id)}>
              {label}
              <Text size="xs" c="dimmed">
                {aside}
              </Text>
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
