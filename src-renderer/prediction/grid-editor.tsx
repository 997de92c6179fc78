import { Modal, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { KIND_NAMES, PAPER_LEARNERS } from '#main/shared/prediction/prediction';
import type { Grids } from '#main/shared/prediction/training-settings';
import { readTypedList } from '#main/shared/typed-number';
import { TypedField } from '../shell/typed-field';

interface GridEditorProps {
  grids: Grids;
  onChange(grids: Grids): void;
  onClose(): void;
}

const LABELS: Record<string, string> = {
  epsilon: 'Error that is ignored, ε',
  c: 'Cost of an error, C',
  trees: 'Trees',
  minLeaf: 'Fewest samples in a leaf',
  minSplit: 'Fewest samples to split',
  features: 'Features tried at a split',
  fraction: 'Share of the samples for a tree',
  rounds: 'Rounds',
  eta: 'Learning rate, η',
  depth: 'Depth',
  lambda: 'Penalty on leaf values, λ',
};
const FEATURE_WORDS = ['sqrt', 'all'];

/** The engine checks the values' limits when training starts, and names any that it refuses. */
export function GridEditor({ grids, onChange, onClose }: GridEditorProps): ReactElement {
  return (
    <Modal opened onClose={onClose} title="Values to try" size={860}>
      <SimpleGrid cols={3}>
        {PAPER_LEARNERS.map((learner) => (
          <Stack key={learner} gap="xs">
            <Text fw={600}>{KIND_NAMES[learner]}</Text>
            {Object.entries<(string | number)[]>(grids[learner]).map(([name, values]) => (
              <TypedField
                key={name}
                label={LABELS[name]}
                value={values}
                show={(list) => list.join('; ')}
                read={(text) => readTypedList(text, name === 'features' ? FEATURE_WORDS : [])}
                onChange={(typed) => onChange({ ...grids, [learner]: { ...grids[learner], [name]: typed } })}
              />
            ))}
          </Stack>
        ))}
      </SimpleGrid>
    </Modal>
  );
}
