import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type Aperture, PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import { DEFAULT_DESIGN, type DesignSettings } from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const sensorApi = engine.sensor;

interface SensorState {
  /** At null, the newest of each is shown. */
  libraryId: number | null;
  designId: number | null;
  settings: DesignSettings;
  aperture: Aperture;
}

export const useSensor: Store<SensorState> = createProjectStore<SensorState>({
  libraryId: null,
  designId: null,
  settings: DEFAULT_DESIGN,
  aperture: PAPER_APERTURE,
});

export function changeDesign(changes: Partial<DesignSettings>): void {
  useSensor.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function changePart<Part extends 'catalogue' | 'optics' | 'constraints'>(
  part: Part,
  changes: Partial<DesignSettings[Part]>,
): void {
  changeDesign({ [part]: { ...useSensor.getState().settings[part], ...changes } });
}

/** Labels belong to one library, so they are chosen afresh. */
export function chooseLibrary(libraryId: number | null): void {
  useSensor.setState({ libraryId, designId: null });
  changeDesign({ field: null, targets: [] });
}

export function useLibraries(): UseQueryResult<InferResponseType<typeof sensorApi.libraries.$get>> {
  return useQuery({ queryKey: ['libraries'], queryFn: () => json(sensorApi.libraries.$get()) });
}

export function libraryQuery(
  id: number,
  field: string | null,
): { queryKey: unknown[]; queryFn(): Promise<LibrarySummary> } {
  return {
    queryKey: ['library', id, field],
    queryFn: () =>
      json(sensorApi.libraries[':id'].$get({ param: { id: `${id}` }, query: { field: field ?? '' } })),
  };
}
