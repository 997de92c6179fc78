import { Group, Modal, Select, Stack, Table, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { categoryColour } from '#main/shared/colour-ramps';
import type { TargetClass } from '#main/shared/target';
import { ColourField } from '../shell/colour-field';
import { IconButton } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { editClass, editGroup, useClasses } from './classes';

function ClassRow({
  targetCount,
  groups,
  ...saved
}: TargetClass & { targetCount: number; groups: string[] }): ReactElement {
  const change = (changes: Partial<TargetClass>): Promise<unknown> =>
    editClass(saved, { ...saved, ...changes });
  return (
    <Table.Tr>
      <Table.Td>
        <NameInput
          aria-label={`Name of ${saved.name}`}
          value={saved.name}
          onCommit={(name) => change({ name })}
        />
      </Table.Td>
      <Table.Td w={56}>
        <ColourField name={saved.name} colour={saved.colour} onChange={(colour) => change({ colour })} />
      </Table.Td>
      <Table.Td w={130}>
        <Select
          aria-label={`Group of ${saved.name}`}
          placeholder="None"
          data={groups}
          value={saved.group}
          allowDeselect
          onChange={(group) => change({ group })}
        />
      </Table.Td>
      <Table.Td ta="right">{targetCount}</Table.Td>
      <Table.Td>
        <IconButton
          label={`Remove ${saved.name}`}
          icon={IconTrash}
          disabled={targetCount > 0}
          onClick={() => editClass(saved, null)}
        />
      </Table.Td>
    </Table.Tr>
  );
}

export function ClassEditor({ onClose }: { onClose(): void }): ReactElement {
  const { classes, groups } = useClasses();
  return (
    <Modal opened onClose={onClose} title="Classes and groups" size={820}>
      <Group align="flex-start" gap="xl" wrap="nowrap">
        <Stack flex={1} gap={6}>
          <Table withRowBorders={false} verticalSpacing={2} horizontalSpacing={3}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Class</Table.Th>
                <Table.Th>Colour</Table.Th>
                <Table.Th>Group</Table.Th>
                <Table.Th ta="right">Targets</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {classes.map((targetClass) => (
                <ClassRow key={targetClass.name} {...targetClass} groups={groups} />
              ))}
            </Table.Tbody>
          </Table>
          <NameInput
            aria-label="New class"
            placeholder="Add a class"
            value=""
            mx={3}
            onCommit={(name) =>
              editClass(null, { name, colour: categoryColour(classes.length), group: null })
            }
          />
        </Stack>
        <Stack w={200} gap={4}>
          <Text size="xs" fw={700} py={2}>
            Groups
          </Text>
          {groups.map((group) => (
            <Group key={group} gap={4} wrap="nowrap">
              <NameInput
                aria-label={`Name of group ${group}`}
                value={group}
                onCommit={(name) => editGroup(group, name)}
              />
              <IconButton
                label={`Remove group ${group}`}
                icon={IconTrash}
                onClick={() => editGroup(group, null)}
              />
            </Group>
          ))}
          <NameInput
            aria-label="New group"
            placeholder="Add a group"
            value=""
            onCommit={(name) => editGroup(null, name)}
          />
          <Text size="xs" c="dimmed" mt={4}>
            A group gathers the classes made for one kind of ground.
          </Text>
        </Stack>
      </Group>
    </Modal>
  );
}
