import { Modal, SimpleGrid, Stack, TagsInput, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { KIND_NAMES, PAPER_LEARNERS } from '#main/shared/prediction/prediction';
import type { Grids } from '#main/shared/prediction/training-settings';

interface GridEditorProps {
  grids: Grids;
  onChange(grids: Grids): void;
  onClose(): void;
}

/** The engine checks the values when training starts, and names any that it refuses. */
export function GridEditor({ grids, onChange, onClose }: GridEditorProps): ReactElement {
  const parse = (text: string): string | number => (Number.isNaN(Number(text)) ? text : Number(text));
  return (
    <Modal opened onClose={onClose} title="Values to try" size={860}>
      <SimpleGrid cols={3}>
        {PAPER_LEARNERS.map((learner) => (
          <Stack key={learner} gap="xs">
            <Text fw={600}>{KIND_NAMES[learner]}</Text>
            {Object.entries<(string | number)[]>(grids[learner]).map(([name, values]) => (
              <TagsInput
                key={name}
                label={name}
                splitChars={[' ', ';']}
                value={values.map(String)}
                onChange={(typed) =>
                  onChange({ ...grids, [learner]: { ...grids[learner], [name]: typed.map(parse) } })
                }
              />
            ))}
          </Stack>
        ))}
      </SimpleGrid>
    </Modal>
  );
}
