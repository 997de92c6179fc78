import { Group, Progress, SimpleGrid, Text } from '@mantine/core';
import { type ReactElement, useDeferredValue, useMemo } from 'react';
import { contrastChart, indicatorChart, whiteningChart } from '#main/shared/grading/charts';
import {
  EVERY_OBSERVER,
  formatScore,
  GRADES,
  type GradedTarget,
  LETTERS,
  OBSERVERS,
  type TargetGrade,
} from '#main/shared/grading/grade';
import type { Target } from '#main/shared/target';
import { spectrumChart } from '#main/shared/visibility/charts';
import { Chart } from '../charts/chart';
import type { OpenScene } from '../imagery/scenes';
import { BandChips } from '../map/band-chips';
import { Section } from '../shell/layout';
import { useVisibility } from '../visibility/state';
import { Advice } from './advice';
import { GradeBadge, TargetBadge } from './grade-badge';

const SCORE_HINT =
  'A target is graded by how much more it differs from the ground around it than natural patches of this scene do. The worst observer decides. Scores run from 6 (A) to 1 (F).';
/** A narrower share of the bar has no room for its label. */
const LABELLED_SHARE = 0.12;

interface Props<Graded> {
  scene: OpenScene;
  target: Target;
  graded: Graded;
}

function Verdict({ graded }: { graded: GradedTarget }): ReactElement {
  const [low, high] = graded.interval.map(formatScore);
  return (
    <>
      <Text size="xs" c="dimmed">
        Score {formatScore(graded.score)}, 90 % interval {low} to {high}
        {graded.partial && '. It is cut by the edge, so it may be worse.'}
      </Text>
      <Progress.Root
        size={18}
        my={6}
        role="img"
        aria-label={`Memberships: ${LETTERS.map((letter, k) => `${letter} ${Math.round(100 * graded.memberships[k])} %`).join(', ')}`}
      >
        {graded.memberships.map(
          (share, k) =>
            share > 0 && (
              <Progress.Section
                key={LETTERS[k]}
                withAria={false}
                value={100 * share}
                color={GRADES[LETTERS[k]].colour}
              >
                {share >= LABELLED_SHARE && (
                  <Progress.Label px={0} fz={10} c={GRADES[LETTERS[k]].ink}>
                    {LETTERS[k]} {Math.round(100 * share)}%
                  </Progress.Label>
                )}
              </Progress.Section>
            ),
        )}
      </Progress.Root>
      <Text fz={13}>{graded.finding}</Text>
      <SimpleGrid cols={2} spacing={6} verticalSpacing={4} mt={8}>
        {EVERY_OBSERVER.map((observer) => (
          <div key={observer} title={graded.observers[observer]?.finding}>
            <Text fz={11} c="dimmed">
              {OBSERVERS[observer]}
              {observer === graded.decidedBy && ', which decides'}
            </Text>
            <GradeBadge letter={graded.observers[observer]?.grade} otherwise="Not assessed" fullWidth />
          </div>
        ))}
      </SimpleGrid>
    </>
  );
}

function Charts({ scene, target, graded: latest }: Props<GradedTarget>): ReactElement {
  const graded = useDeferredValue(latest);
  const measured = useDeferredValue(useVisibility(scene.id).data?.targets.find(({ id }) => id === target.id));
  const [contrasts, indicators, whitening] = useMemo(
    () => [contrastChart(graded), indicatorChart(graded), whiteningChart(graded)],
    [graded],
  );
  const spectrum = useMemo(
    () => measured && spectrumChart(measured, scene.layer.bands, 'ring'),
    [measured, scene.layer.bands],
  );
  return (
    <>
      <Section title="Spectrum">
        {spectrum && <Chart label="The target's spectrum against its ring" option={spectrum} height={140} />}
        <Chart label="The target's contrast in each band" option={contrasts} height={130} />
      </Section>
      <Section
        title={`Indicators: ${OBSERVERS[graded.decidedBy].toLowerCase()}`}
        action={
          <Text size="xs" c="dimmed" truncate>
            Weights: {graded.weights}
          </Text>
        }
      >
        <Chart label="Each indicator's likeness" option={indicators} height={140} />
      </Section>
      <Section
        title="Whitening functions"
        hint="Each indicator's likeness is shared between the two classes whose triangles it falls in."
      >
        <Chart label="The whitening functions, with each indicator marked" option={whitening} height={140} />
      </Section>
    </>
  );
}

export function GradeDetails({ scene, target, graded }: Props<TargetGrade>): ReactElement {
  const part = graded.grade !== null && graded.isOfPart ? graded.part : null;
  return (
    <>
      <Section
        title={`${target.className}, ${graded.pixels.toLocaleString('en')} px`}
        hint={SCORE_HINT}
        action={
          <Group flex="none">
            <TargetBadge graded={graded} size="lg" fz={13} px={10} />
          </Group>
        }
      >
        {graded.grade === null ? <Text>{graded.reason}</Text> : <Verdict graded={graded} />}
      </Section>
      {graded.grade !== null && <Advice target={target} graded={graded} />}
      <Section title="In each band">
        <BandChips
          layer={scene.layer}
          outline={target.outline}
          best={graded.grade === null ? undefined : graded.giveaway?.band}
          judged={part ?? undefined}
        />
        {graded.grade !== null && (
          <Text size="xs" c="dimmed" mt={4}>
            {part
              ? 'The pixels within the pink line stand out, and were judged.'
              : 'The whole outline was judged.'}
          </Text>
        )}
      </Section>
      {graded.grade !== null && <Charts scene={scene} target={target} graded={graded} />}
    </>
  );
}
