import { Button, Group, Menu, SegmentedControl } from '@mantine/core';
import { IconListDetails, IconTable } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { counted } from '#main/shared/wording';
import { type OpenScene, shortName, useShownScenes } from '../imagery/scenes';
import { showPicture } from '../map/display';
import { mapPicture } from '../map/map-picture';
import { PictureControls, PictureSelect } from '../map/picture-controls';
import { ExportButton } from '../shell/export-button';
import { IconButton } from '../shell/layout';
import { saveFile } from '../shell/save-file';
import { stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { BandTable, hasUnnamedBands } from './band-table';
import { FlightSummary } from './flight-summary';
import { OverlayControls } from './overlay-controls';
import { useShownPictures } from './shown-pictures';
import { type ReviewLayout, useReview, visibilityApi } from './state';

const LAYOUTS: { value: ReviewLayout; label: string; keys: string }[] = [
  { value: 'single', label: 'Single', keys: '1' },
  { value: 'panes', label: 'All bands', keys: '2' },
  { value: 'swipe', label: 'Swipe', keys: '3' },
  { value: 'flicker', label: 'Flicker', keys: '4' },
];

async function stillMapPicture(): Promise<Blob> {
  flushSync(() => useReview.setState({ isHeld: true }));
  try {
    // The map is drawn in the frame after its layers have changed.
    for (const _ of ['updated', 'drawn']) await new Promise(requestAnimationFrame);
    return await mapPicture();
  } finally {
    useReview.setState({ isHeld: false });
  }
}

function ExportMenu({ scene }: { scene: OpenScene }): ReactElement {
  const shown = useShownScenes().map(({ id }) => id);
  const name = shortName(scene.name);
  const kind = useReview((state) => state.tviKind);
  const save = (file: string, sceneIds: number[], format: 'csv' | 'geojson') => (): Promise<void> =>
    saveFile(`${file}.${format}`, visibilityApi.export.$post({ json: { sceneIds, format, kind } }));
  return (
    <ExportButton>
      <Menu.Label>This scene</Menu.Label>
      <Menu.Item onClick={() => saveFile(`${name}.png`, stillMapPicture())}>Map as PNG</Menu.Item>
      <Menu.Item onClick={save(`${name} TVI`, [scene.id], 'csv')}>TVI as CSV</Menu.Item>
      <Menu.Item onClick={save(`${name} targets`, [scene.id], 'geojson')}>Targets as GeoJSON</Menu.Item>
      <Menu.Label>{counted(shown.length, 'scene')} in the gallery</Menu.Label>
      <Menu.Item onClick={save('TVI', shown, 'csv')}>All TVI as CSV</Menu.Item>
      <Menu.Item onClick={save('targets', shown, 'geojson')}>All targets as GeoJSON</Menu.Item>
    </ExportButton>
  );
}

export function Toolbar({ scene }: { scene: OpenScene }): ReactElement {
  const layout = useReview((state) => state.layout);
  const { pictures, picture, other, ranked } = useShownPictures(scene);
  const [summaryOpen, setSummaryOpen] = useState(false);
  const [tableOpen, setTableOpen] = useState(false);
  const stepBand = (steps: number) => (): void =>
    showPicture(stepThrough([...new Set([pictures[0], ...ranked])], picture, steps).key);
  useShortcuts([
    { keys: 'ArrowRight', label: 'Next band, best first', run: stepBand(1) },
    { keys: 'ArrowLeft', label: 'Previous band', run: stepBand(-1) },
    { keys: 'B', label: 'Best band', run: () => showPicture((ranked[0] ?? picture).key) },
    { keys: 'V', label: 'True colour', run: () => showPicture(pictures[0].key) },
    ...LAYOUTS.map(({ value, label, keys }) => ({
      keys,
      label: `Layout: ${label}`,
      run: () => useReview.setState({ layout: value }),
    })),
    { keys: 'S', label: 'Flight summary', run: () => setSummaryOpen(true) },
    { label: 'Band table', run: () => setTableOpen(true) },
  ]);
  return (
    <>
      <PictureControls layer={scene.layer} />
      <SegmentedControl
        aria-label="Layout"
        flex="none"
        data={LAYOUTS}
        value={layout}
        onChange={(value) => useReview.setState({ layout: value as ReviewLayout })}
      />
      {(layout === 'swipe' || layout === 'flicker') && (
        <PictureSelect
          label="Second picture"
          pictures={pictures}
          value={other}
          onChange={(otherKey) => useReview.setState({ otherKey })}
        />
      )}
      <Group gap={6} ml="auto" wrap="nowrap">
        <OverlayControls gsd={scene.layer.gsd} />
        <IconButton label="Band table" icon={IconListDetails} onClick={() => setTableOpen(true)} />
        <IconButton label="Flight summary" icon={IconTable} onClick={() => setSummaryOpen(true)} />
        <ExportMenu scene={scene} />
      </Group>
      {hasUnnamedBands(scene) && (
        <Button variant="default" flex="none" onClick={() => setTableOpen(true)}>
          Name the bands…
        </Button>
      )}
      {tableOpen && <BandTable scene={scene} onClose={() => setTableOpen(false)} />}
      {summaryOpen && <FlightSummary flight={scene.flight} onClose={() => setSummaryOpen(false)} />}
    </>
  );
}
