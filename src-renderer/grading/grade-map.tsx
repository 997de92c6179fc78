import { Button, Switch, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { GRADES, gradeName } from '#main/shared/grading/grade';
import type { ViewProps } from '../imagery/view-props';
import { belowOutline, itemAt, outlineLayers } from '../map/outline-layers';
import { PictureControls } from '../map/picture-controls';
import { SceneMap } from '../map/scene-map';
import { AutoJob } from '../shell/auto-job';
import { Section, Warnings, Workspace } from '../shell/layout';
import { showScreen } from '../shell/screens';
import { selectTarget, useSelection } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { TargetList } from '../visibility/target-list';
import { GradeBadge, GradeLegend } from './grade-badge';
import { GradeDetails } from './grade-details';
import { usePlacement } from './placement';
import { gradesApi, useGradesScreen, useSceneGrades } from './state';

const UNGRADED = '#bbbbbb';

export function GradeMapView({ scene, controls }: ViewProps): ReactElement {
  const { data, error } = useSceneGrades(scene.id);
  const grades = new Map(data?.targets.map(({ id, graded }) => [id, graded]));
  const selectedId = useSelection((selection) => selection.targetId);
  const target = scene.targets.find(({ id }) => id === selectedId) ?? scene.targets.at(0);
  const graded = target && grades.get(target.id);
  const showPlacement = useGradesScreen((state) => state.placement);
  const placement = usePlacement(scene.id, showPlacement && graded?.grade ? target?.id : undefined);
  const togglePlacement = (): void => useGradesScreen.setState({ placement: !showPlacement });
  useShortcuts([{ keys: 'P', label: 'Placement map', run: togglePlacement }]);

  const drawn = scene.targets.map((own) => {
    const letter = grades.get(own.id)?.grade;
    return { ...own, letter, colour: letter ? GRADES[letter].colour : UNGRADED, selected: own === target };
  });
  const labels = drawn.map(({ id, outline, className, letter }) => ({
    key: id,
    at: belowOutline(outline),
    content: (
      <>
        {className}
        {letter && (
          <>
            {' '}
            · <b>{gradeName(letter)}</b>
          </>
        )}
      </>
    ),
  }));

  const panel = target ? (
    <>
      <Section title="Targets">
        <TargetList
          scene={scene}
          detail={({ id }) => (
            <GradeBadge letter={grades.get(id)?.grade} otherwise={grades.get(id) ? undefined : '…'} />
          )}
        />
        {!!data?.pending && (
          <AutoJob
            kind="grade"
            need={`${scene.id}`}
            label="Grade the rest"
            start={() => gradesApi.run.$post({ json: { sceneIds: [scene.id] } })}
          />
        )}
        {placement.progress}
        <Warnings warnings={error ? [error.message] : []} />
      </Section>
      {graded && <GradeDetails scene={scene} target={target} graded={graded} />}
    </>
  ) : (
    <Section title="No targets in this scene">
      <Text c="dimmed" mb="xs">
        Mark a target on the Review screen, or let Bandsight look for them.
      </Text>
      <Button onClick={() => showScreen('detection')}>Find targets</Button>
    </Section>
  );

  return (
    <Workspace
      toolbar={
        <>
          {controls}
          <Switch label="Placement map" checked={showPlacement} onChange={togglePlacement} />
          <PictureControls layer={scene.layer} />
        </>
      }
      right={panel}
    >
      <SceneMap
        scene={scene}
        layers={[...placement.layers, ...outlineLayers('targets', drawn)]}
        labels={labels}
        legends={
          target && (
            <GradeLegend
              title={placement.layers.length ? `The grade that ${target.className} would earn` : 'Grade'}
            />
          )
        }
        onClick={(point) => selectTarget(itemAt(scene.targets, point)?.id ?? selectedId)}
      />
    </Workspace>
  );
}
