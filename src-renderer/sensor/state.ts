import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type Aperture, PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import type { DesignSettings, SensorDesign } from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { engine, json } from '../shell/api';
import { createResultForm, type ResultForm } from '../shell/result-form';
import { createProjectStore, type Store } from '../shell/session';
import { followEdits } from '../shell/undo';

export const sensorApi = engine.sensor;

export type SavedDesign = SensorDesign & { id: number };

/** At null, the newest of each is shown. */
interface SensorChoice {
  libraryId: number | null;
  designId: number | null;
  /** The camera that the next design starts with, where its library has none yet. */
  aperture: Aperture;
}

export const useSensor: Store<SensorChoice> = createProjectStore<SensorChoice>({
  libraryId: null,
  designId: null,
  aperture: PAPER_APERTURE,
});

export type DesignFormState = ResultForm<DesignSettings>;
export const useDesignForm = createResultForm<DesignSettings>();

export function changePart<Part extends 'catalogue' | 'optics' | 'constraints'>(
  { settings, change }: DesignFormState,
  part: Part,
  changes: Partial<DesignSettings[Part]>,
): void {
  change({ [part]: { ...settings[part], ...changes } });
}

export function chooseLibrary(libraryId: number | null): void {
  useSensor.setState({ libraryId, designId: null });
}

followEdits('sensor', (id) => useSensor.getState().libraryId !== id && chooseLibrary(id));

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
