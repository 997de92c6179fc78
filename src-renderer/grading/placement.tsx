import type { Layer } from '@deck.gl/core';
import { BitmapLayer } from '@deck.gl/layers';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { GRADES, LETTERS, letterOf } from '#main/shared/grading/grade';
import { paint } from '#main/shared/paint';
import { json } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { gradesApi } from './state';

const COLOURS = LETTERS.map((letter) => GRADES[letter].colour);

/** The grade that a target would earn at each place, as a map layer, or the job that is working it out. */
export function usePlacement(
  sceneId: number,
  targetId: number | undefined,
): { layers: Layer[]; progress: ReactNode } {
  const route = gradesApi.scenes[':id'].placement[':target'];
  const param = { id: `${sceneId}`, target: `${targetId}` };
  const { data } = useQuery({
    queryKey: ['placement', param],
    queryFn: () => json(route.$get({ param })),
    enabled: targetId !== undefined,
  });
  const layers = useMemo(() => {
    if (!data?.map) return [];
    const { step, columns, rows, scores } = data.map;
    const classes = Float32Array.from(scores, (score) =>
      score === null ? Number.NaN : LETTERS.indexOf(letterOf(score)),
    );
    const image = new ImageData(
      paint([classes], { kind: 'classes', bands: [0], stretches: [], colours: COLOURS }),
      columns,
      rows,
    );
    return [
      new BitmapLayer({
        id: 'placement',
        image,
        bounds: [0, rows * step, columns * step, 0],
        opacity: 0.25,
        textureParameters: { magFilter: 'nearest', minFilter: 'nearest' },
      }),
    ];
  }, [data]);
  return {
    layers,
    progress: data?.map === null && (
      <AutoJob
        kind="placement"
        need={JSON.stringify(param)}
        start={() => route.$post({ param })}
        label="Draw the placement map"
      />
    ),
  };
}
