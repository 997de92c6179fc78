import { Box, Button, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type ReactElement, useState } from 'react';
import { DETAIL_LIMITS, type ReportDetails, type ReportFormat } from '#main/shared/reports/report';
import { useScenes } from '../imagery/scenes';
import { act, engine, inProject, json } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { JobProgress, useJobs } from '../shell/jobs';
import { Empty, Loaded, Section, Workspace } from '../shell/layout';
import { NameInput } from '../shell/name-input';
import { saveFile } from '../shell/save-file';
import { useShortcuts } from '../shell/shortcuts';
import { edit } from '../shell/undo';

const api = engine.reports;

const FIELDS: [keyof ReportDetails, string][] = [
  ['title', 'Title'],
  ['author', 'Author'],
  ['banner', 'Handling banner'],
];

function Report({ details, draft, saved }: InferResponseType<typeof api.$get>): ReactElement {
  const [savedId, setSavedId] = useState<string | null>(null);
  const old = saved.find(({ id }) => id === savedId);
  const id = old?.id ?? (draft.isReady ? draft.id : null);
  const arriving = useJobs().find(
    ({ kind, state }) => state === 'running' && ['import', 'sample'].includes(kind),
  );

  async function save(format: ReportFormat): Promise<void> {
    const report = old ?? (id && (await act(() => json(api.save.$post()))));
    if (report)
      await saveFile(
        `${report.title} ${report.savedAt.slice(0, 10)}.${format}`,
        api[':id'][':format'].$get({ param: { id: report.id, format } }),
      );
  }
  useShortcuts([{ keys: 'mod+S', label: 'Save the report as PDF', run: () => save('pdf') }]);

  const panel = (
    <>
      <Section title={old ? 'A saved report' : 'The project as it stands'}>
        <Stack gap={6}>
          {FIELDS.map(([field, label]) => (
            <NameInput
              key={field}
              label={label}
              value={(old ?? details)[field]}
              disabled={!!old}
              maxLength={DETAIL_LIMITS[field]}
              mayBeEmpty={field !== 'title'}
              onCommit={(text) =>
                edit(() => api.details.$put({ json: { from: details, to: { ...details, [field]: text } } }))
              }
            />
          ))}
          <Group grow gap={6} mt={6}>
            <Button size="sm" disabled={!id} onClick={() => save('pdf')}>
              Save as PDF
            </Button>
            <Button size="sm" disabled={!id} variant="default" onClick={() => save('html')}>
              Save as HTML
            </Button>
          </Group>
        </Stack>
      </Section>
      <Section title="Saved reports">
        {saved.length === 0 && (
          <Text size="xs" c="dimmed">
            A report that you save is kept here, and never changes when the project does.
          </Text>
        )}
        {saved.length > 0 && (
          <UnstyledButton className="row" aria-current={!old} onClick={() => setSavedId(null)}>
            The project as it stands
          </UnstyledButton>
        )}
        {saved.map((report) => (
          <UnstyledButton
            key={report.id}
            className="row"
            aria-current={report === old}
            onClick={() => setSavedId(report.id)}
          >
            <Text inherit flex={1} truncate>
              {report.title}
            </Text>
            {new Date(report.savedAt).toLocaleString('sv').slice(0, 16)}
          </UnstyledButton>
        ))}
      </Section>
    </>
  );
  return (
    <Workspace right={panel}>
      {id ? (
        <iframe
          key={id}
          title="Report"
          src={inProject(`reports/${id}/html`)}
          style={{ flex: 1, border: 0, colorScheme: 'light' }}
        />
      ) : (
        <Box w={380} mx="auto" pt="35vh">
          {arriving ? (
            <JobProgress job={arriving} />
          ) : (
            <AutoJob
              kind="report"
              need={draft.id}
              label="Draw up the report"
              start={() => api.draft.$post()}
            />
          )}
        </Box>
      )}
    </Workspace>
  );
}

export default function Reports(): ReactElement {
  const reports = useQuery({ queryKey: ['reports'], queryFn: () => json(api.$get()), gcTime: 0 });
  const isUnmarked = useScenes().data?.every(({ targetCount }) => targetCount === 0);
  if (isUnmarked && reports.data?.saved.length === 0) {
    return (
      <Empty
        title="Nothing to report yet"
        next="The report grades marked targets. Ask the analyst to import a flight and mark or confirm its targets."
      />
    );
  }
  return <Loaded query={reports}>{(data) => <Report {...data} />}</Loaded>;
}
