import { Box, Group, Text, UnstyledButton } from '@mantine/core';
import { type ReactElement, useDeferredValue, useMemo } from 'react';
import type { Band } from '#main/shared/band';
import { aboutBand, labelAmong } from '#main/shared/band-names';
import { spectrumChart, tviChart } from '#main/shared/visibility/charts';
import { rankBands } from '#main/shared/visibility/visibility';
import { formatTvi } from '#main/shared/wording';
import { Chart } from '../charts/chart';
import type { OpenScene } from '../imagery/scenes';
import { bandKey, showPicture, usePictures } from '../map/display';
import { Loaded, Section, Warnings } from '../shell/layout';
import { RankingSettings } from './ranking-settings';
import { useRanking } from './shown-pictures';
import { type MeasuredTarget, usePlainTvi, useReview, useVisibility, type Visibility } from './state';
import { TargetList } from './target-list';
import { TviKindControl } from './tvi-kind';

const BANDS_LISTED = 10;
const TVI_HINT =
  'The Target Visibility Index runs from 0 (hidden) to 1. Scene compares a target with the whole capture; Local, with the ring of ground around it.';

function BandRanking({ scene, visibility }: { scene: OpenScene; visibility: Visibility }): ReactElement {
  const { target, values, order } = useRanking(scene);
  const { picture } = usePictures(scene.layer);
  const { bands } = scene.layer;
  const tviKind = useReview((state) => state.tviKind);
  const plain = usePlainTvi(scene.id, target?.id)?.[tviKind] ?? {};
  const listed = order.slice(0, BANDS_LISTED);
  const best = Math.max(...listed.flatMap((band) => [values[band] ?? 0, plain[band] ?? 0])) || 1;
  return (
    <Section
      title="Band ranking"
      hint={TVI_HINT}
      action={
        <Group gap={6} wrap="nowrap">
          <TviKindControl />
          <RankingSettings ranges={visibility.ranges} bands={bands} />
        </Group>
      }
    >
      <Group justify="space-between" wrap="nowrap" mb={4} pr={6} fz="xs" c="dimmed">
        <Text inherit truncate>
          TVI of {target ? `the selected ${target.className}` : 'all targets, averaged'}
        </Text>
        <Text inherit flex="none">
          Plain ground
        </Text>
      </Group>
      {listed.map((band) => (
        <UnstyledButton
          key={band}
          className="row"
          aria-current={picture.key === bandKey(band)}
          onClick={() => showPicture(bandKey(band))}
        >
          <Text inherit w="42%" flex="none" truncate title={aboutBand(bands, band)}>
            <b>{labelAmong(bands, band)}</b> {aboutBand(bands, band)}
          </Text>
          <Box flex={1} pos="relative">
            {typeof plain[band] === 'number' && (
              <Box
                pos="absolute"
                top={-2}
                h={13}
                w={2}
                bg="var(--mantine-color-text)"
                style={{ left: `${(100 * plain[band]) / best}%` }}
              />
            )}
            <Box
              h={9}
              miw={1}
              bdrs={2}
              bg={band === order[0] ? '#e69f00' : '#56b4e9'}
              style={{ width: `${(100 * (values[band] ?? 0)) / best}%` }}
            />
          </Box>
          <b>{formatTvi(values[band])}</b>
          <Text inherit w={42} ta="right">
            {formatTvi(plain[band])}
          </Text>
        </UnstyledButton>
      ))}
    </Section>
  );
}

function TargetCharts({ target, bands }: { target: MeasuredTarget; bands: Band[] }): ReactElement {
  const ground = useReview((state) => (state.tviKind === 'tvi' ? 'background' : 'ring'));
  const spectrum = useMemo(() => spectrumChart(target, bands, ground), [target, bands, ground]);
  const bars = useMemo(() => tviChart(target, bands), [target, bands]);
  return (
    <Section
      title={`${target.className}, ${target.pixels.toLocaleString('en')} px`}
      hint="Lines are means, and shading is one standard deviation either side."
    >
      <Chart
        label="The target's spectrum against its background"
        option={spectrum}
        height="max(135px, 19vh)"
      />
      <Box h={8} />
      <Chart label="The target's TVI in each band" option={bars} height="max(120px, 17vh)" />
    </Section>
  );
}

function Measured({ scene, visibility }: { scene: OpenScene; visibility: Visibility }): ReactElement {
  const tviKind = useReview((state) => state.tviKind);
  // The map answers a key first; the charts follow.
  const charted = useDeferredValue(useRanking(scene).target ?? visibility.targets[0]);
  const byId = new Map(visibility.targets.map((target) => [target.id, target[tviKind]]));
  function bestBand({ id }: { id: number }): ReactElement {
    const values = byId.get(id) ?? {};
    const [band] = rankBands(values);
    return (
      <span>
        {typeof values[band] === 'number' && <b>{labelAmong(scene.layer.bands, band)} </b>}
        {formatTvi(values[band])}
      </span>
    );
  }
  return (
    <>
      <BandRanking scene={scene} visibility={visibility} />
      <Section title="Targets and their best bands">
        <TargetList scene={scene} detail={bestBand} />
      </Section>
      {charted && <TargetCharts target={charted} bands={scene.layer.bands} />}
      <Warnings warnings={visibility.warnings} />
    </>
  );
}

export function BandsPanel({ scene }: { scene: OpenScene }): ReactElement {
  const visibility = useVisibility(scene.id);
  if (scene.targets.length === 0) {
    return (
      <Section title="No targets in this scene">
        <Text c="dimmed">
          Turn on the TVI map under Overlay to see what stands out, or draw a target under Mark to rank the
          bands.
        </Text>
      </Section>
    );
  }
  return <Loaded query={visibility}>{(measured) => <Measured scene={scene} visibility={measured} />}</Loaded>;
}
