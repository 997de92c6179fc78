import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ViewProps } from '../imagery/view-props';
import { SwatchLegend } from '../map/legends';
import { belowOutline, itemAt, outlineLayers } from '../map/outline-layers';
import { PictureControls } from '../map/picture-controls';
import { SceneMap } from '../map/scene-map';
import { Section, Warnings, Workspace } from '../shell/layout';
import { DetectorSection } from './detector-settings';
import { ExportMenu } from './export-menu';
import { ReviewQueue } from './review-queue';
import { useScoreOverlay } from './score-overlay';
import { useCandidates, useCurrentCandidate, useDetect, VERDICTS } from './state';

export function SearchView({ scene, controls }: ViewProps): ReactElement {
  const candidates = useCandidates(scene.id);
  const current = useCurrentCandidate(candidates);
  const overlay = useScoreOverlay(scene);
  const drawn = candidates.map((candidate) => ({
    ...candidate,
    colour: VERDICTS[candidate.verdict].colour,
    selected: candidate === current,
  }));
  const panel = (
    <>
      <DetectorSection scene={scene} />
      {overlay.notes.map((note) => (
        <Text key={note} size="xs" c="dimmed" px="sm" py={6}>
          {note}
        </Text>
      ))}
      <Warnings warnings={overlay.warnings} />
      {candidates.length > 0 ? (
        <ReviewQueue scene={scene} candidates={candidates} />
      ) : (
        <Section title="No candidates yet">
          <Text c="dimmed">
            The map previews the detector’s scores where you look. Search the scene to turn the strongest into
            candidates, then confirm or reject each with a key.
          </Text>
        </Section>
      )}
    </>
  );
  return (
    <Workspace
      toolbar={
        <>
          {controls}
          <PictureControls layer={scene.layer} />
          {overlay.controls}
          <ExportMenu scene={scene} />
        </>
      }
      right={panel}
    >
      <SceneMap
        scene={scene}
        layers={[...overlay.layers, ...outlineLayers('candidates', drawn)]}
        labels={drawn.map(({ id, outline }, at) => ({ key: id, at: belowOutline(outline), content: at + 1 }))}
        legends={
          <>
            {drawn.length > 0 && <SwatchLegend title="Candidates" entries={Object.values(VERDICTS)} />}
            {overlay.legend}
          </>
        }
        onClick={(point) =>
          useDetect.setState({ candidateId: (itemAt(candidates, point) ?? current)?.id ?? null })
        }
      />
    </Workspace>
  );
}
