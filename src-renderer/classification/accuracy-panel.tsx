import { ColorSwatch, Group, Table, Text, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  type ClassArea,
  formatKappa,
  formatShare,
  type MapAccuracy,
  UNCLASSIFIED,
} from '#main/shared/classification/classification';
import { significant } from '#main/shared/wording';
import { Section } from '../shell/layout';
import { type ClassMap, type Preview, useClassify, useRecipe } from './state';

const TABLE = { fz: 11, verticalSpacing: 2, horizontalSpacing: 3, ta: 'right' } as const;
const HELD_OUT =
  'On 40 % of each class’s regions, which this model was trained without. The map itself is trained on all of them.';

function Confusion({ accuracy: { classNames, confusion } }: { accuracy: MapAccuracy }): ReactElement {
  const cell = useClassify((state) => state.cell);
  const columns = confusion.some((row) => row.at(-1)) ? [...classNames, UNCLASSIFIED] : classNames;
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table {...TABLE} aria-label="Confusion matrix">
        <Table.Thead>
          <Table.Tr>
            <Table.Th rowSpan={2} style={{ verticalAlign: 'bottom' }}>
              Reference
            </Table.Th>
            <Table.Th colSpan={columns.length} ta="center">
              Mapped as
            </Table.Th>
          </Table.Tr>
          <Table.Tr>
            {columns.map((name) => (
              <Table.Th key={name} ta="right" fw={400}>
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {classNames.map((reference, row) => (
            <Table.Tr key={reference}>
              <Table.Th scope="row" fw={400}>
                {reference}
              </Table.Th>
              {columns.map((name, column) => {
                const at = row * (classNames.length + 1) + column;
                const count = confusion[row][column];
                return (
                  <Table.Td key={name} p={0}>
                    <UnstyledButton
                      className="row"
                      style={{ justifyContent: 'end' }}
                      fw={row === column ? 700 : 400}
                      c={count ? undefined : 'dimmed'}
                      aria-label={`${reference} mapped as ${name}: ${count}`}
                      aria-current={cell === at}
                      onClick={() =>
                        useClassify.setState({ overlay: 'Errors', cell: cell === at ? null : at })
                      }
                    >
                      {count}
                    </UnstyledButton>
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

function Figures({
  head,
  rows,
}: {
  head: string[];
  rows: [string, ...(string | ReactElement)[]][];
}): ReactElement {
  return (
    <Table {...TABLE}>
      <Table.Thead>
        <Table.Tr>
          {head.map((title, at) => (
            <Table.Th key={title} ta={at ? 'right' : 'left'}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(([key, ...cells]) => (
          <Table.Tr key={key}>
            {head.map((title, at) => (
              <Table.Td key={title} ta={at ? 'right' : 'left'}>
                {cells[at]}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Areas({ areas }: { areas: ClassArea[] }): ReactElement {
  const total = areas.reduce((sum, { pixels }) => sum + pixels, 0);
  return (
    <Figures
      head={['Class', 'Pixels', 'Hectares', 'Share']}
      rows={areas.map(({ name, colour, pixels, hectares }) => [
        name,
        <Group key={name} gap={5} wrap="nowrap">
          <ColorSwatch color={colour} size={10} />
          {name}
        </Group>,
        pixels.toLocaleString('en'),
        significant(hectares),
        formatShare(total ? pixels / total : null),
      ])}
    />
  );
}

export function AccuracyPanel({
  sceneId,
  preview,
  map,
}: {
  sceneId: number;
  preview?: Preview;
  map?: ClassMap;
}): ReactElement {
  const accuracy = preview?.test?.accuracy;
  const isHeldOut = useRecipe(sceneId).recipe.savedModel === null && preview?.method !== 'rules';
  return (
    <>
      <Section
        title={isHeldOut ? 'Pixels of held-out regions' : 'Pixels of all the regions'}
        hint={isHeldOut ? HELD_OUT : undefined}
      >
        {accuracy && <Confusion accuracy={accuracy} />}
        <Text size="xs" c="dimmed" mt={4}>
          {accuracy ? 'Click a cell to see its pixels.' : 'Draw at least two regions of each class.'}
        </Text>
      </Section>
      {accuracy && (
        <Section
          title="By class"
          hint="Producer’s: the share of a class that was found. User’s: the share of what was mapped as it that is right."
        >
          <Figures
            head={['Class', 'Producer’s', 'User’s', 'Kappa']}
            rows={accuracy.perClass.map(({ name, producers, users, kappa }) => [
              name,
              name,
              formatShare(producers),
              formatShare(users),
              formatKappa(kappa),
            ])}
          />
        </Section>
      )}
      <Section title="Areas">
        {map && map.inputs === preview?.inputs ? (
          <Areas areas={map.areas} />
        ) : (
          <Text size="xs" c="dimmed">
            Classify the scene to count them.
          </Text>
        )}
      </Section>
    </>
  );
}
