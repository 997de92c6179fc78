import { Autocomplete, Box, Button, ColorSwatch, Group, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { type StoredCandidate, strengthOf, type Verdict } from '#main/shared/detection/detection';
import { boundsOf } from '#main/shared/outline';
import type { Target } from '#main/shared/target';
import { rankBands } from '#main/shared/visibility/visibility';
import { formatTvi, significant } from '#main/shared/wording';
import { TargetBadge } from '../grading/grade-badge';
import { useTargetGrade } from '../grading/state';
import { type OpenScene, useShownScenes } from '../imagery/scenes';
import { BandChips, chipsQuery } from '../map/band-chips';
import { lookAt, sceneSubject, useCameras } from '../map/camera';
import { json, queryClient } from '../shell/api';
import { Section } from '../shell/layout';
import { selectScene, stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { useClasses } from '../targets/classes';
import { useVisibility } from '../visibility/state';
import { findMoreLike } from './sought-select';
import { detectionApi, useCurrentCandidate, useDetect, VERDICTS } from './state';
import { giveVerdict } from './verdicts';

const ROWS_LISTED = 40;
const SEEN_WHOLE = 1024;

const sizeOf = ({ sizeM, pixels }: StoredCandidate): string =>
  sizeM === null ? `${pixels} px` : `${significant(sizeM, 2)} m`;

function Confirmed({ target, number }: { target: Target; number: number }): ReactElement {
  const graded = useTargetGrade(target.sceneId, target.id);
  const tvi = useVisibility(target.sceneId).data?.targets.find(({ id }) => id === target.id)?.tvi ?? {};
  const [best] = rankBands(tvi);
  return (
    <Section title={`Confirmed: ${number}. ${target.className}`} action={<TargetBadge graded={graded} />}>
      <Group justify="space-between">
        <Text size="xs">
          {best && (
            <>
              Best band <b>{bandLabel(best)}</b>, TVI {formatTvi(tvi[best])}
            </>
          )}
        </Text>
        <Button variant="default" size="compact-xs" onClick={() => findMoreLike(target)}>
          Find more like this
        </Button>
      </Group>
    </Section>
  );
}

export function ReviewQueue({
  scene,
  candidates,
}: {
  scene: OpenScene;
  candidates: StoredCandidate[];
}): ReactElement {
  const current = useCurrentCandidate(candidates) as StoredCandidate;
  const index = candidates.indexOf(current);
  const className = useDetect((state) => state.className);
  const classes = useClasses().classes.map(({ name }) => name);
  const { data: openCounts = {} } = useQuery({
    queryKey: ['open-candidates'],
    queryFn: () => json(detectionApi.open.$get()),
  });
  const nextScene = useShownScenes().find(({ id }) => id !== scene.id && openCounts[id] > 0);
  const open = candidates.filter(({ verdict }) => verdict === 'open');
  const next =
    open.find((other) => candidates.indexOf(other) > index) ?? open.find((other) => other !== current);
  const made = candidates.flatMap((candidate, at) => {
    const target = scene.targets.find(({ id }) => id === candidate.targetId);
    return target && candidate.verdict === 'confirmed' ? [{ target, number: at + 1 }] : [];
  });
  const confirmed =
    made.find(({ number }) => number === index + 1) ??
    made.toSorted((a, b) => b.target.id - a.target.id).at(0);

  const zoomTo = ({ outline }: StoredCandidate): void =>
    lookAt(sceneSubject(scene.id), scene.layer, boundsOf(outline));
  function choose(candidate: StoredCandidate): void {
    useDetect.setState({ candidateId: candidate.id });
    if (
      Math.max(scene.layer.width, scene.layer.height) > SEEN_WHOLE ||
      useCameras.getState()[sceneSubject(scene.id)]
    )
      zoomTo(candidate);
  }
  function decide(verdict: Verdict, name: string = className): void {
    giveVerdict(current, verdict, name.trim() || 'target');
    choose(verdict !== 'open' && current.verdict === 'open' && next ? next : current);
  }
  const confirmAs = (name: string) => (): void => {
    useDetect.setState({ className: name });
    decide('confirmed', name);
  };
  useShortcuts([
    { keys: 'C', label: 'Confirm the candidate', run: () => decide('confirmed') },
    { keys: 'X', label: 'Reject it', run: () => decide('rejected') },
    { keys: 'U', label: 'Leave it undecided', run: () => decide('open') },
    { keys: 'ArrowRight', label: 'Next candidate', run: () => choose(stepThrough(candidates, current, 1)) },
    {
      keys: 'ArrowLeft',
      label: 'Previous candidate',
      run: () => choose(stepThrough(candidates, current, -1)),
    },
    { keys: 'Z', label: 'Zoom to it', run: () => zoomTo(current) },
    { keys: 'N', label: 'Next scene to review', run: () => nextScene && selectScene(nextScene.id) },
    ...classes
      .slice(0, 9)
      .map((name, at) => ({ keys: `${at + 1}`, label: `Confirm as ${name}`, run: confirmAs(name) })),
  ]);
  useEffect(() => {
    if (next) void queryClient.prefetchQuery(chipsQuery(scene.layer, next.outline));
  }, [next, scene.layer]);

  const first = Math.max(0, Math.min(index - 2, candidates.length - ROWS_LISTED));
  return (
    <>
      <Section
        title={`Candidate ${index + 1} of ${candidates.length}`}
        action={
          <Text size="xs" c="dimmed">
            {VERDICTS[current.verdict].label} · {sizeOf(current)}
          </Text>
        }
      >
        <BandChips layer={scene.layer} outline={current.outline} best={bandLabel(current.band)} />
        <Group gap={6} mt={8} wrap="nowrap">
          <Autocomplete
            aria-label="Class"
            flex={1}
            data={classes}
            filter={({ options }) => options}
            value={className}
            onChange={(name) => useDetect.setState({ className: name })}
          />
          <Button px={10} onClick={() => decide('confirmed')}>
            Confirm (C)
          </Button>
          <Button px={10} variant="default" onClick={() => decide('rejected')}>
            Reject (X)
          </Button>
        </Group>
      </Section>
      {confirmed && <Confirmed {...confirmed} />}
      <Section
        title={open.length ? `${open.length} to review` : 'All reviewed'}
        action={
          nextScene && (
            <Button variant="default" size="compact-xs" onClick={() => selectScene(nextScene.id)}>
              Next scene (N)
            </Button>
          )
        }
      >
        {candidates.slice(first, first + ROWS_LISTED).map((candidate, at) => (
          <UnstyledButton
            key={candidate.id}
            className="row"
            aria-current={candidate === current}
            onClick={() => choose(candidate)}
          >
            <Box w={24} ta="right">
              {first + at + 1}
            </Box>
            <ColorSwatch size={10} withShadow={false} color={VERDICTS[candidate.verdict].colour} />
            <Box flex={1}>{VERDICTS[candidate.verdict].label}</Box>
            <b>{bandLabel(candidate.band)}</b>
            <Box w={52} ta="right">
              {sizeOf(candidate)}
            </Box>
            <Box w={44} ta="right">
              {significant(strengthOf(candidate))}
            </Box>
          </UnstyledButton>
        ))}
      </Section>
    </>
  );
}
