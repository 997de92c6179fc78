import { Button, Menu } from '@mantine/core';
import { type ReactElement, useEffect, useState } from 'react';
import type { Flight } from '#main/shared/flights/flight';
import { act, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { ExportButton } from '../shell/export-button';
import { useJobs } from '../shell/jobs';
import { flightsApi, reviewScene } from './state';

const api = flightsApi[':id'].mosaic;

/** Opens a flight's mosaic as a scene, which is made first if need be, or writes it to a file. */
export function MosaicActions({ flight: { id, name } }: { flight: Flight }): ReactElement {
  const param = { id: `${id}` };
  const [jobId, setJobId] = useState<number | null>(null);
  const job = useJobs().find((one) => one.id === jobId);
  const isMade = job?.state === 'done';
  useEffect(() => {
    if (!isMade) return;
    void act(async () => {
      const { sceneId } = await json(api.scene.$get({ param: { id: `${id}` } }));
      if (sceneId !== null) reviewScene(sceneId);
    });
  }, [isMade, id]);
  async function exportMosaic(): Promise<void> {
    const path = await choosePath({
      title: 'Export the mosaic',
      kind: 'new',
      extensions: ['tif'],
      name: `${name.replace(/[\\/:]/g, ' ')}.tif`,
    });
    if (path) await act(() => api.export.$post({ param, json: { path } }));
  }
  return (
    <>
      <Button
        variant="default"
        flex="none"
        ml="auto"
        loading={job?.state === 'running'}
        onClick={async () => setJobId((await act(() => json(api.scene.$post({ param }))))?.id ?? null)}
      >
        Open as a scene
      </Button>
      <ExportButton>
        <Menu.Item onClick={exportMosaic}>The mosaic as a GeoTIFF…</Menu.Item>
      </ExportButton>
    </>
  );
}
