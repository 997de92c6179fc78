import { ActionIcon, Alert, Center, Group, Loader, Stack, Text, Title, Tooltip } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';

interface WorkspaceProps {
  /** What to work on, such as the gallery. */
  left?: ReactNode;
  toolbar?: ReactNode;
  /** Settings and results. */
  right?: ReactNode;
  children: ReactNode;
}

/** The frame of every screen. The middle, usually the map, takes the room. */
export function Workspace({ left, toolbar, right, children }: WorkspaceProps): ReactElement {
  return (
    <div className="workspace">
      {left && (
        <section className="side" data-side="left" aria-label="Data">
          {left}
        </section>
      )}
      <div className="stage">
        {toolbar && <div className="bar toolbar">{toolbar}</div>}
        {children}
      </div>
      {right && (
        <section className="side" data-side="right" aria-label="Details">
          {right}
        </section>
      )}
    </div>
  );
}

interface SectionProps {
  title: string;
  /** An explanation, behind an icon. */
  hint?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, action, children }: SectionProps): ReactElement {
  return (
    <section className="section" aria-label={title}>
      <Group justify="space-between" wrap="nowrap" mb={6} mih={24} gap="xs">
        <Group gap={4} wrap="nowrap" miw={0}>
          <Title order={2} fz={13} fw={600} lineClamp={1}>
            {title}
          </Title>
          {hint && (
            <Tooltip label={hint} openDelay={0}>
              <IconInfoCircle size={14} aria-label={hint} role="img" color="var(--mantine-color-dimmed)" />
            </Tooltip>
          )}
        </Group>
        {action}
      </Group>
      {children}
    </section>
  );
}

/** An empty screen, which says what to do next. */
export function Empty({
  title,
  next,
  children,
}: {
  title: string;
  next: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <Center flex={1} h="100%" p="xl">
      <Stack align="center" gap="xs" maw={460} ta="center">
        <Title order={2} fz="lg">
          {title}
        </Title>
        <Text c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {next}
        </Text>
        <Group mt="xs">{children}</Group>
      </Stack>
    </Center>
  );
}

export function Waiting(): ReactElement {
  return (
    <Center flex={1} h="100%" p="md">
      <Loader size="sm" role="status" aria-label="Loading" />
    </Center>
  );
}

export function Warnings({ warnings }: { warnings: string[] }): ReactElement | null {
  if (warnings.length === 0) return null;
  return (
    <Alert
      color="yellow"
      p="xs"
      flex="none"
      icon={<IconAlertTriangle size={16} />}
      c="var(--mantine-color-text)"
    >
      <Stack gap={4} mah={200} tabIndex={0} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
        {[...new Set(warnings)].map((warning) => (
          <Text key={warning} size="xs">
            {warning}
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}

/** A query's data once it is there; until then a spinner, or the cause of its failure. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  if (query.error) return <Warnings warnings={[query.error.message]} />;
  return query.data === undefined ? <Waiting /> : children(query.data);
}

interface IconButtonProps {
  label: string;
  icon: Icon;
  onClick(): unknown;
  disabled?: boolean;
  active?: boolean;
  /** Each of a quick run of clicks counts, as for Zoom in. */
  repeats?: boolean;
}

export function IconButton({
  label,
  icon: Picture,
  active,
  repeats,
  ...button
}: IconButtonProps): ReactElement {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant={active ? 'filled' : 'default'}
        size={30}
        aria-label={label}
        aria-pressed={active}
        data-repeats={repeats}
        {...button}
      >
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
