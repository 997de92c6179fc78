import { Menu } from '@mantine/core';
import type { ReactElement } from 'react';
import { counted } from '#main/shared/wording';
import { type OpenScene, shortName, useShownScenes } from '../imagery/scenes';
import { ExportButton } from '../shell/export-button';
import { saveFile } from '../shell/save-file';
import { detectionApi } from './state';

const FORMATS = [
  ['geojson', 'GeoJSON'],
  ['kml', 'KML'],
  ['csv', 'CSV'],
] as const;

export function ExportMenu({ scene }: { scene: OpenScene }): ReactElement {
  const shown = useShownScenes().map(({ id }) => id);
  const items = (what: string, file: string, sceneIds: number[]): ReactElement[] =>
    FORMATS.map(([format, label]) => (
      <Menu.Item
        key={format}
        onClick={() =>
          saveFile(`${file}.${format}`, detectionApi.export.$post({ json: { sceneIds, format } }))
        }
      >
        {what} as {label}
      </Menu.Item>
    ));
  return (
    <ExportButton>
      <Menu.Label>This scene</Menu.Label>
      {items('Candidates', `${shortName(scene.name)} candidates`, [scene.id])}
      <Menu.Label>{counted(shown.length, 'scene')} in the gallery</Menu.Label>
      {items('All candidates', 'candidates', shown)}
    </ExportButton>
  );
}
