import { Group, Select } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { CurrentScene, WithGallery } from '../imagery/with-scene';
import { json } from '../shell/api';
import { useShortcuts } from '../shell/shortcuts';
import { edit } from '../shell/undo';
import { ViewSwitch } from '../shell/view-switch';
import { CompareView } from './compare-view';
import { GradeMapView } from './grade-map';
import { GradeTableView } from './grade-table';
import { type GradesView, gradesApi, useGradesScreen } from './state';

const VIEWS: GradesView[] = ['Map', 'Table', 'Compare'];

function WeightSelect(): ReactNode {
  const { data } = useQuery({ queryKey: ['weights'], queryFn: () => json(gradesApi.weights.$get()) });
  if (!data) return null;
  const choose = (name: string) => (): Promise<unknown> => gradesApi.weights.chosen.$put({ json: { name } });
  return (
    <Select
      aria-label="Weights"
      w={150}
      data={data.sets.map(({ name }) => ({ value: name, label: `Weights: ${name}` }))}
      value={data.chosen.name}
      onChange={(name) => name && edit(choose(name))}
    />
  );
}

export default function Grades(): ReactElement {
  const view = useGradesScreen((state) => state.view);
  useShortcuts(
    VIEWS.map((name, at) => ({
      keys: `${at + 1}`,
      label: `View: ${name}`,
      run: () => useGradesScreen.setState({ view: name }),
    })),
  );
  const controls = (
    <Group gap={8} wrap="nowrap" mr="auto" flex="none">
      <ViewSwitch views={VIEWS} view={view} onChange={(name) => useGradesScreen.setState({ view: name })} />
      <WeightSelect />
    </Group>
  );
  const SceneView = view === 'Map' ? GradeMapView : CompareView;
  return (
    <WithGallery>
      {view === 'Table' ? (
        <GradeTableView controls={controls} />
      ) : (
        <CurrentScene>{(scene) => <SceneView scene={scene} controls={controls} />}</CurrentScene>
      )}
    </WithGallery>
  );
}
