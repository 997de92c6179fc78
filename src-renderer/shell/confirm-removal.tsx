import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

interface ConfirmRemovalProps {
  opened: boolean;
  /** Completes "Remove …?". */
  what: string;
  onKeep(): void;
  onRemove(): unknown;
  /** What goes with it, and what stays. */
  children: ReactNode;
}

export function ConfirmRemoval({
  opened,
  what,
  onKeep,
  onRemove,
  children,
}: ConfirmRemovalProps): ReactElement {
  return (
    <Modal opened={opened} onClose={onKeep} title={`Remove ${what}?`}>
      <Text>{children}</Text>
      <Group justify="flex-end" mt="md" gap="xs">
        <Button variant="default" onClick={onKeep}>
          Keep
        </Button>
        <Button color="red" onClick={onRemove}>
          Remove
        </Button>
      </Group>
    </Modal>
  );
}
