import { Menu } from '@mantine/core';
import type { ReactElement } from 'react';
import { ExportButton } from '../shell/export-button';
import { saveFile } from '../shell/save-file';
import { detectionApi } from './state';

const FORMATS = [
  ['geojson', 'GeoJSON'],
  ['kml', 'KML'],
  ['csv', 'CSV'],
] as const;

export function ExportMenu({ sceneIds }: { sceneIds: number[] }): ReactElement {
  return (
    <ExportButton>
      {FORMATS.map(([format, label]) => (
        <Menu.Item
          key={format}
          onClick={() =>
            saveFile(`candidates.${format}`, detectionApi.export.$post({ json: { sceneIds, format } }))
          }
        >
          Candidates as {label}
        </Menu.Item>
      ))}
    </ExportButton>
  );
}
