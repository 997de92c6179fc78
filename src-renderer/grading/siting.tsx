import type { Layer } from '@deck.gl/core';
import { ScatterplotLayer } from '@deck.gl/layers';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { toRgb } from '#main/shared/colour-ramps';
import { GRADES, letterOf, type SitingMap } from '#main/shared/grading/grade';
import type { Point } from '#main/shared/target';
import { json } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { gradesApi } from './state';

/** As a share of a cell's side. */
const DOT_RADIUS = 0.3;

/** Solid dots keep the legend's own colours, which a tint over the ground would not, and the ground shows between them. */
function dotsOf({ step, columns, scores }: SitingMap): Layer {
  const dots = scores.flatMap((score, cell) => {
    const at: Point = [((cell % columns) + 0.5) * step, (Math.floor(cell / columns) + 0.5) * step];
    return score === null ? [] : [{ at, colour: GRADES[letterOf(score)].colour }];
  });
  return new ScatterplotLayer<(typeof dots)[number]>({
    id: 'siting',
    data: dots,
    getPosition: ({ at }) => at,
    getFillColor: ({ colour }) => toRgb(colour),
    radiusUnits: 'common',
    getRadius: DOT_RADIUS * step,
  });
}

/** The grade that a target would earn at each place, as a map layer, or the job that is working it out. */
export function useSiting(
  sceneId: number,
  targetId: number | undefined,
): { layers: Layer[]; progress: ReactNode } {
  const route = gradesApi.scenes[':id'].siting[':target'];
  const param = { id: `${sceneId}`, target: `${targetId}` };
  const { data } = useQuery({
    queryKey: ['siting', param],
    queryFn: () => json(route.$get({ param })),
    enabled: targetId !== undefined,
  });
  const layers = useMemo(() => (data?.map ? [dotsOf(data.map)] : []), [data]);
  return {
    layers,
    progress: data?.map === null && (
      <AutoJob
        kind="siting"
        need={JSON.stringify(param)}
        start={() => route.$post({ param })}
        label="Draw the siting map"
      />
    ),
  };
}
