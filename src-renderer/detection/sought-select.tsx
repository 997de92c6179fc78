import { Select } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { MATCH_METHODS } from '#main/shared/detection/detection';
import type { ClassSpectrum } from '#main/shared/sensor/spectral-library';
import type { Target } from '#main/shared/target';
import type { OpenScene } from '../imagery/scenes';
import { libraryQuery, useLibraries } from '../sensor/state';
import { act, json } from '../shell/api';
import { changeDetector, detectionApi, useDetect } from './state';

/** Makes a target the thing sought, by ACE unless another match detector is chosen. Undefined where that fails. */
export function findMoreLike(
  target: Pick<Target, 'id' | 'sceneId' | 'className'>,
): Promise<true | undefined> {
  return act(async () => {
    const sought = await json(
      detectionApi.scenes[':id'].spectrum.$get({
        param: { id: `${target.sceneId}` },
        query: { target: `${target.id}` },
      }),
    );
    const { method } = useDetect.getState().settings;
    changeDetector({ sought, method: MATCH_METHODS.includes(method) ? method : 'ace' });
    useDetect.setState({ soughtName: target.className });
    return true as const;
  });
}

function findSpectrum(wavelengthsNm: number[], { name, mean }: ClassSpectrum): void {
  // A library collected from a scene may have bands of unknown wavelength.
  const isKnown = (_: unknown, at: number): boolean => Number.isFinite(wavelengthsNm[at]);
  changeDetector({ sought: { wavelengthsNm: wavelengthsNm.filter(isKnown), values: mean.filter(isKnown) } });
  useDetect.setState({ soughtName: name });
}

/** What the match detectors seek: one of the scene's targets, or a class of one of the project's libraries. */
export function SoughtSelect({ scene }: { scene: OpenScene }): ReactElement {
  const soughtName = useDetect((state) => state.soughtName);
  const { data: libraries = [] } = useLibraries();
  const summaries = useQueries({ queries: libraries.map(({ id }) => libraryQuery(id, null)) });
  const groups = [
    {
      group: 'Targets in this scene',
      choices: scene.targets.map((target, at) => ({
        label: `${at + 1}. ${target.className}`,
        choose: (): void => void findMoreLike(target),
      })),
    },
    ...summaries.map(({ data }, at) => ({
      group: `Library: ${libraries[at].name}`,
      choices:
        data?.classes.map((spectrum) => ({
          label: spectrum.name,
          choose: (): void => findSpectrum(data.wavelengthsNm, spectrum),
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
        // Gives the keys back to the review.
        (document.activeElement as HTMLElement | null)?.blur();
      }}
    />
  );
}
