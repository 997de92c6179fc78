import { Button, Select, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { MODEL_EXTENSION, type ModelSummary, percent } from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { act, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { ConfirmRemoval } from '../shell/confirm-removal';
import { Empty, Loaded, Section, Workspace } from '../shell/layout';
import { bringIn } from '../shell/project';
import { saveFile } from '../shell/save-file';
import { Dashboard } from './dashboard';
import { IndexSearch } from './index-search';
import { predictionApi, useChoice, useModels } from './state';
import { TrainingForm } from './training-form';

async function importModel(): Promise<void> {
  const path = await choosePath({ title: 'Import a model', kind: 'file', extensions: [MODEL_EXTENSION] });
  const added = path && (await bringIn(() => json(predictionApi.import.$post({ json: { path } }))));
  if (added) useChoice.setState({ modelId: added.id });
}

function Toolbar({ model, group }: { model: ModelSummary; group: string }): ReactElement {
  const route = predictionApi.models[':id'];
  const param = { id: `${model.id}` };
  const [isRemoving, setRemoving] = useState(false);
  function remove(): Promise<unknown> {
    setRemoving(false);
    return act(() => route.$delete({ param }));
  }
  return (
    <>
      <Text fw={600} truncate>
        {model.name}
      </Text>
      <Select
        aria-label="Target group"
        w={150}
        allowDeselect={false}
        value={group}
        data={model.groups.map((trained) => ({ value: trained.group, label: `Group: ${trained.group}` }))}
        onChange={(chosen) => chosen && useChoice.setState({ group: chosen })}
      />
      <Button
        ml="auto"
        variant="default"
        onClick={() => saveFile(`${model.name}.${MODEL_EXTENSION}`, route.file.$get({ param }))}
      >
        Export model
      </Button>
      <Button variant="default" onClick={() => setRemoving(true)}>
        Remove…
      </Button>
      <ConfirmRemoval
        opened={isRemoving}
        what={model.name}
        onKeep={() => setRemoving(false)}
        onRemove={remove}
      >
        Undo brings it back. A file that you exported stays on disk.
      </ConfirmRemoval>
    </>
  );
}

function ModelReport({ id, group }: { id: number; group: string }): ReactElement {
  const query = useQuery({
    queryKey: ['model', id],
    queryFn: () => json(predictionApi.models[':id'].$get({ param: { id: `${id}` } })),
  });
  return (
    <Loaded query={query}>
      {(report) => <Dashboard key={`${id} ${group}`} report={report} group={group} />}
    </Loaded>
  );
}

export function Training(): ReactElement {
  const { models, model, group } = useModels();
  const left = (
    <>
      <TrainingForm runCount={models.length} />
      <Section
        title="Models"
        action={
          <Button variant="default" size="compact-xs" onClick={importModel}>
            Import model
          </Button>
        }
      >
        {models.map(({ id, name, sceneCount, groups }) => (
          <UnstyledButton
            key={id}
            className="row"
            aria-current={id === model?.id}
            onClick={() => useChoice.setState({ modelId: id })}
          >
            <Text inherit flex={1} truncate>
              {name}, {counted(sceneCount, 'scene')}
            </Text>
            {percent(groups[0].top1)}
          </UnstyledButton>
        ))}
      </Section>
      <IndexSearch />
    </>
  );
  return (
    <Workspace left={left} toolbar={model && <Toolbar model={model} group={group} />}>
      {model ? (
        <ModelReport id={model.id} group={group} />
      ) : (
        <Empty
          title="No model yet"
          next="Choose labelled flights on the left and press Train, or import a model from another station. A model says which band to look in where nothing is labelled."
        />
      )}
    </Workspace>
  );
}
