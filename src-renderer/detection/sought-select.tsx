import { Select } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { MATCH_METHODS } from '#main/shared/detection/detection';
import type { ClassSpectrum } from '#main/shared/sensor/spectral-library';
import type { Target } from '#main/shared/target';
import type { OpenScene } from '../imagery/scenes';
import { libraryQuery, useLibraries } from '../sensor/state';
import { act, json } from '../shell/api';
import { releaseKeys } from '../shell/key-owner';
import type { DetectorChoice, DetectorForm } from './detector-form';
import { detectionApi } from './state';

/** Makes a target the thing sought, by ACE unless another match detector is chosen. Gives the new settings, unless that fails. */
export function findMoreLike(
  target: Pick<Target, 'id' | 'sceneId' | 'className'>,
  form: DetectorForm,
): Promise<DetectorChoice | undefined> {
  return act(async () => {
    const sought = await json(
      detectionApi.scenes[':id'].spectrum.$get({
        param: { id: `${target.sceneId}` },
        query: { target: `${target.id}` },
      }),
    );
    const method = MATCH_METHODS.includes(form.settings.method) ? form.settings.method : 'ace';
    const changes = { sought, method, soughtName: target.className };
    form.change(changes);
    return { ...form.settings, ...changes };
  });
}

function findSpectrum(wavelengthsNm: number[], { name, mean }: ClassSpectrum, form: DetectorForm): void {
  // A library collected from a scene may have bands of unknown wavelength.
  const isKnown = (_: unknown, at: number): boolean => Number.isFinite(wavelengthsNm[at]);
  form.change({
    sought: { wavelengthsNm: wavelengthsNm.filter(isKnown), values: mean.filter(isKnown) },
    soughtName: name,
  });
}

/** What the match detectors seek: one of the scene's targets, or a class of one of the project's libraries. */
export function SoughtSelect({ scene, form }: { scene: OpenScene; form: DetectorForm }): ReactElement {
  const { soughtName } = form.settings;
  const { data: libraries = [] } = useLibraries();
  const summaries = useQueries({ queries: libraries.map(({ id }) => libraryQuery(id, null)) });
  const groups = [
    {
      group: 'Targets in this scene',
      choices: scene.targets.map((target, at) => ({
        label: `${at + 1}. ${target.className}`,
        choose: (): void => void findMoreLike(target, form),
      })),
    },
    ...summaries.map(({ data }, at) => ({
      group: `Library: ${libraries[at].name}`,
      choices:
        data?.classes.map((spectrum) => ({
          label: spectrum.name,
          choose: (): void => findSpectrum(data.wavelengthsNm, spectrum, form),
        })) ?? [],
    })),
  ];
  return (
    <Select
      aria-label="Find more like"
      placeholder={soughtName ? `Like: ${soughtName}` : 'Choose a target or a library spectrum'}
      searchable
      limit={100}
      nothingFoundMessage="Mark a target, or import a library on the Sensor screen"
      value={null}
      data={groups.map(({ group, choices }, place) => ({
        group,
        items: choices.map(({ label }, at) => ({ label, value: `${place} ${at}` })),
      }))}
      onChange={(value) => {
        const [place, at] = value?.split(' ').map(Number) ?? [];
        groups[place]?.choices[at].choose();
        releaseKeys();
      }}
    />
  );
}
