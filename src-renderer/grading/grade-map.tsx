import { Button, Switch, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { GRADES, gradeName, JUDGED_COLOUR } from '#main/shared/grading/grade';
import { shortened } from '#main/shared/wording';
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
import { GradeLegend, TargetBadge } from './grade-badge';
import { GradeDetails } from './grade-details';
import { useSiting } from './siting';
import { gradesApi, useGradesScreen, useSceneGrades } from './state';

/** Characters. A longer name would cover the picture. */
const LONGEST_LABEL = 24;

const UNGRADED = '#bbbbbb';

export function GradeMapView({ scene, controls }: ViewProps): ReactElement {
  const { data, error } = useSceneGrades(scene.id);
  const grades = new Map(data?.targets.map(({ id, graded }) => [id, graded]));
  const selectedId = useSelection((selection) => selection.targetId);
  const target = scene.targets.find(({ id }) => id === selectedId) ?? scene.targets.at(0);
  const graded = target && grades.get(target.id);
  const showSiting = useGradesScreen((state) => state.siting);
  const siting = useSiting(scene.id, showSiting && graded?.grade ? target?.id : undefined);
  const toggleSiting = (): void => useGradesScreen.setState({ siting: !showSiting });
  useShortcuts([{ keys: 'P', label: 'Siting map', run: toggleSiting }]);

  const drawn = scene.targets.map((own) => {
    const seen = grades.get(own.id);
    const letter = seen?.grade;
    return {
      ...own,
      letter,
      isPartial: seen?.grade && seen.partial,
      colour: letter ? GRADES[letter].colour : UNGRADED,
      selected: own === target,
    };
  });
  const judged =
    graded?.grade && graded.isOfPart && graded.part ? [{ outline: graded.part, colour: JUDGED_COLOUR }] : [];
  const labels = drawn.map(({ id, outline, className, letter, isPartial }) => ({
    key: id,
    at: belowOutline(outline),
    content: (
      <>
        {shortened(className, LONGEST_LABEL)}
        {letter && (
          <>
            {' '}
            · <b>{gradeName(letter)}</b>
            {isPartial && ', in part'}
          </>
        )}
      </>
    ),
  }));

  const panel = target ? (
    <>
      <Section title="Targets">
        <TargetList scene={scene} detail={({ id }) => <TargetBadge graded={grades.get(id)} />} />
        {!!data?.pending && (
          <AutoJob
            kind="grade"
            need={`${scene.id}`}
            label="Grade the rest"
            start={() => gradesApi.run.$post({ json: { sceneIds: [scene.id] } })}
          />
        )}
        {siting.progress}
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
          <Switch label="Siting map" checked={showSiting} onChange={toggleSiting} />
          <PictureControls layer={scene.layer} />
        </>
      }
      right={panel}
    >
      <SceneMap
        scene={scene}
        layers={[...siting.layers, ...outlineLayers('targets', drawn), ...outlineLayers('judged', judged)]}
        labels={labels}
        legends={
          target && (
            <GradeLegend
              title={siting.layers.length ? `The grade that ${target.className} would earn` : 'Grade'}
            />
          )
        }
        onClick={(point) => selectTarget(itemAt(scene.targets, point)?.id ?? selectedId)}
      />
    </Workspace>
  );
}
