import { Button, Group, Tabs, Text, UnstyledButton } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Empty, IconButton, Section, Waiting, Workspace } from '../shell/layout';
import { bringIn } from '../shell/project';
import { showScreen } from '../shell/screens';
import { edit, followEdits } from '../shell/undo';
import { DetectPanel } from './detect-panel';
import { Player } from './player';
import { api, type OpenClip, useVideo } from './state';
import { StudyPanel, StudyResults } from './study';
import { TunePanel } from './tune-panel';

const PANELS = { Detect: DetectPanel, Tune: TunePanel, Study: StudyPanel };

function showClip(clipId: number | null): void {
  useVideo.setState({ clipId, frame: 0 });
}

followEdits('video', showClip);

async function openClip(kind: 'file' | 'folder'): Promise<void> {
  const path = await choosePath({ title: kind === 'file' ? 'Open a clip' : 'Open a folder of frames', kind });
  if (path) await showClipAt(path);
}

async function showClipAt(path: string): Promise<void> {
  const opened = await bringIn(() => json(api.$post({ json: { path } })));
  if (!opened) return;
  // A new clip is the newest once it has been read.
  showClip(opened.clipId);
  showScreen('video');
}

function Panels({ clip }: { clip: OpenClip }): ReactElement {
  const tab = useVideo((state) => state.tab);
  return (
    <Tabs value={tab} onChange={(next) => next && useVideo.setState({ tab: next })} keepMounted={false}>
      <Tabs.List h={44} px={4}>
        {Object.keys(PANELS).map((label) => (
          <Tabs.Tab key={label} value={label} fz={13}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {Object.entries(PANELS).map(([label, Panel]) => (
        <Tabs.Panel key={label} value={label}>
          <Panel clip={clip} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

export default function Video(): ReactElement {
  const clipId = useVideo((state) => state.clipId);
  const tab = useVideo((state) => state.tab);
  const { data: clips } = useQuery({ queryKey: ['clips'], queryFn: () => json(api.$get()) });
  const chosen = clips?.find(({ id }) => id === clipId) ?? clips?.at(-1);
  const param = { id: String(chosen?.id) };
  const { data, error } = useQuery({
    queryKey: ['clip', param],
    queryFn: () => json(api[':id'].$get({ param })),
    enabled: !!chosen,
  });
  const clip =
    chosen && !error && data?.detections ? { ...chosen, ...data, detections: data.detections, param } : null;
  const job = useRunningJob('video-detect');
  const isWithheld = chosen !== undefined && !job && (error !== null || data?.detections === null);
  const remove = chosen && (
    <IconButton
      label="Remove the clip and its results; the file stays"
      icon={IconTrash}
      onClick={() =>
        edit(async () => {
          await api[':id'].$delete({ param });
          showClip(null);
          notifications.show({ message: `Removed ${chosen.name}. Undo brings it back.` });
        })
      }
    />
  );
  const list = (
    <Section title="Clips" action={remove}>
      {clips?.map(({ id, name, path }) => (
        <UnstyledButton
          key={id}
          className="row"
          title={path}
          aria-current={id === chosen?.id}
          onClick={() => showClip(id)}
        >
          <Text inherit truncate>
            {name}
          </Text>
        </UnstyledButton>
      ))}
      <Group gap={6} my="xs">
        <Button onClick={() => openClip('file')}>Open clip</Button>
        <Button variant="default" onClick={() => openClip('folder')}>
          Open frames
        </Button>
      </Group>
      {job && <JobProgress job={job} />}
    </Section>
  );
  return (
    <Workspace left={list} right={clip && <Panels clip={clip} />}>
      {clip &&
        (tab === 'Study' && clip.study ? (
          <StudyResults study={clip.study} />
        ) : (
          <Player
            key={param.id}
            clip={clip}
            relink={() => openClip(clip.detections.seconds[0] === null ? 'folder' : 'file')}
          />
        ))}
      {isWithheld && (
        <Empty
          title="This clip has no current tracks"
          next={error?.message ?? 'They were found by an earlier version of the method.'}
        >
          <Button onClick={() => showClipAt(chosen.path)}>Detect again</Button>
        </Empty>
      )}
      {!clip &&
        !isWithheld &&
        (!clips || chosen || job ? (
          <Waiting />
        ) : (
          <Empty
            title="No clips yet"
            next="Open a video of the sky from a fixed camera, or a folder of its frames."
          />
        ))}
    </Workspace>
  );
}
