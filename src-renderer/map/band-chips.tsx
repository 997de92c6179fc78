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

/** A place in true colour and in each band. `best` is the label of the band to point out. */
export function BandChips({
  layer,
  outline,
  best,
  judged = [],
}: {
  layer: RasterLayer;
  outline: Outline;
  best?: string;
  /** The pixels that a grade judged. */
  judged?: Outline;
}): ReactElement {
  const { data } = useQuery(chipsQuery(layer, outline));
  return (
    <SimpleGrid cols={4} spacing={4} mih={data ? undefined : 184}>
      {data?.pictures.map(({ label, picture }) => (
        <div key={label}>
          <svg
            viewBox={`${data.window.x} ${data.window.y} ${data.window.width} ${data.window.height}`}
            style={{
              display: 'block',
              borderRadius: 3,
              outline: label === best ? '2px solid #e69f00' : undefined,
            }}
          >
            <title>{label}</title>
            <image href={picture} {...data.window} />
            <path
              d={pathOf(outline)}
              fill="none"
              stroke="#ffd400"
              strokeOpacity={0.8}
              vectorEffect="non-scaling-stroke"
            />
            <path d={pathOf(judged)} fill="none" stroke={JUDGED_COLOUR} vectorEffect="non-scaling-stroke" />
          </svg>
          <Text
            fz={10}
            mt={2}
            truncate
            fw={label === best ? 700 : undefined}
            c={label === best ? undefined : 'dimmed'}
          >
            {label}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}
