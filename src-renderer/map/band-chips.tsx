import { SimpleGrid, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Chips } from '#main/shared/chips';
import { JUDGED_COLOUR } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import type { RasterLayer } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { engine, json, PIXELS } from '../shell/api';

const api = engine.chips;

export function chipsQuery(
  layer: RasterLayer,
  outline: Outline,
): { queryKey: unknown[]; queryFn(): Promise<Chips>; gcTime: number } {
  const { x, y, width, height } = boundsOf(outline);
  const query = { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}` };
  return {
    queryKey: [PIXELS, 'chips', layer.id, query],
    queryFn: () => json(api[':layer'].$get({ param: { layer: layer.id }, query })),
    gcTime: 30_000,
  };
}

const pathOf = (outline: Outline): string =>
  outline
    .flat()
    .map((ring) => `M${ring.join('L')}Z`)
    .join('');

interface Outlines {
  outline: Outline;
  /** The pixels that a grade judged. */
  judged?: Outline;
}

/** One picture of a window, with outlines in its scene's pixels. */
export function Chip({
  label,
  picture,
  window,
  outline,
  judged = [],
  isBest,
}: Outlines & Chips['pictures'][number] & Pick<Chips, 'window'> & { isBest?: boolean }): ReactElement {
  return (
    <svg
      viewBox={`${window.x} ${window.y} ${window.width} ${window.height}`}
      style={{ display: 'block', borderRadius: 3, outline: isBest ? '2px solid #e69f00' : undefined }}
    >
      <title>{label}</title>
      <image href={picture} {...window} />
      <path
        d={pathOf(outline)}
        fill="none"
        stroke="#ffd400"
        strokeOpacity={0.8}
        vectorEffect="non-scaling-stroke"
      />
      <path d={pathOf(judged)} fill="none" stroke={JUDGED_COLOUR} vectorEffect="non-scaling-stroke" />
    </svg>
  );
}

/** `best` is the label of the band to point out. */
export function ChipRow({
  chips,
  best,
  ...outlines
}: Outlines & { chips?: Chips; best?: string }): ReactElement {
  return (
    <SimpleGrid cols={chips && chips.pictures.length <= 2 ? 2 : 4} spacing={4} mih={chips ? undefined : 184}>
      {chips?.pictures.map((picture) => {
        const isBest = picture.label === best;
        return (
          <div key={picture.label}>
            <Chip {...picture} {...outlines} window={chips.window} isBest={isBest} />
            <Text fz={10} mt={2} truncate fw={isBest ? 700 : undefined} c={isBest ? undefined : 'dimmed'}>
              {picture.label}
            </Text>
          </div>
        );
      })}
    </SimpleGrid>
  );
}

/** A place in true colour and in each band. */
export function BandChips({
  layer,
  ...shown
}: Outlines & { layer: RasterLayer; best?: string }): ReactElement {
  const { data } = useQuery(chipsQuery(layer, shown.outline));
  return <ChipRow chips={data} {...shown} />;
}
