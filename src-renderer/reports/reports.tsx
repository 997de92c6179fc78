import { Box, Button, Checkbox, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { type ReactElement, useEffect, useState } from 'react';
import { EVERY_OBSERVER, OBSERVERS } from '#main/shared/grading/grade';
import {
  DETAIL_LIMITS,
  REPORT_FORMATS,
  type ReportDetails,
  type ReportFormat,
  type ReportSettings,
} from '#main/shared/reports/report';
import { useScenes } from '../imagery/scenes';
import { act, engine, json } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { JobProgress, useJobs } from '../shell/jobs';
import { Empty, Loaded, Section, Warnings, Workspace } from '../shell/layout';
import { localTime } from '../shell/local-time';
import { NameInput } from '../shell/name-input';
import { saveFile } from '../shell/save-file';
import { useShortcuts } from '../shell/shortcuts';
import { typingSaved } from '../shell/typed-field';
import { edit } from '../shell/undo';
import { ReportPreview } from './report-preview';

const api = engine.reports;

const UNREAD_SHOWN = 5;

const FIELDS: [keyof ReportDetails, string][] = [
  ['title', 'Title'],
  ['author', 'Author'],
  ['banner', 'Handling banner'],
];

function Report({ details, draft, saved, unread }: InferResponseType<typeof api.$get>): ReactElement {
  const [savedId, setSavedId] = useState<string | null>(null);
  const old = saved.find(({ id }) => id === savedId);
  const id = old?.id ?? (draft.isReady ? draft.id : null);
  const jobs = useJobs();
  const arriving = jobs.find(({ kind, state }) => state === 'running' && ['import', 'sample'].includes(kind));
  const drafting = jobs.find(({ kind }) => kind === 'report');

  async function save(format: ReportFormat): Promise<void> {
    const report = old ?? (id && (await act(() => json(api.save.$post()))));
    if (report)
      await saveFile(
        `${report.title} ${report.savedAt.slice(0, 10)}.${format}`,
        api[':id'][':format'].$get({ param: { id: report.id, format } }),
      );
  }
  // What was just typed belongs in the file, so saving waits for that edit and for the draft that has it.
  const [wanted, setWanted] = useState<ReportFormat | null>(null);
  const [retries, setRetries] = useState(0);
  const givenUp = drafting && !['running', 'done'].includes(drafting.state) ? drafting.id : null;
  async function want(format: ReportFormat): Promise<void> {
    await typingSaved();
    // The screen is told of the new draft on the next turn of the event loop.
    setTimeout(() => {
      setWanted(format);
      if (givenUp !== null) setRetries((count) => count + 1);
    });
  }
  useEffect(() => {
    if (!wanted || !id) return;
    setWanted(null);
    void save(wanted);
  });
  // A draft that fails or is cancelled says so itself, and nothing is saved.
  useEffect(() => {
    if (givenUp !== null) setWanted(null);
  }, [givenUp]);
  useShortcuts([{ keys: 'mod+S', label: 'Save the report as PDF', run: () => want('pdf') }]);
  const change = (fields: Partial<ReportSettings>): Promise<unknown> =>
    edit(() => api.details.$put({ json: { from: details, to: { ...details, ...fields } } }));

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
              onCommit={(text) => change({ [field]: text })}
            />
          ))}
          {!old && (
            <>
              <Checkbox.Group
                label="Observers that count"
                description="All bands includes the thermal ones."
                size="xs"
                value={details.observers}
                onChange={(chosen) =>
                  change({ observers: EVERY_OBSERVER.filter((one) => chosen.includes(one)) })
                }
              >
                <Group gap="6px 14px" my={4}>
                  {EVERY_OBSERVER.map((observer) => (
                    <Checkbox key={observer} value={observer} label={OBSERVERS[observer]} />
                  ))}
                </Group>
              </Checkbox.Group>
              <Checkbox
                label="Annex of charts"
                checked={details.charts}
                onChange={({ target }) => change({ charts: target.checked })}
              />
            </>
          )}
          <Group grow gap={6} mt={6}>
            {REPORT_FORMATS.map((format) => (
              <Button
                key={format}
                size="sm"
                variant={format === 'pdf' ? undefined : 'default'}
                loading={wanted === format}
                onClick={() => want(format)}
              >
                Save as {format.toUpperCase()}
              </Button>
            ))}
          </Group>
        </Stack>
      </Section>
      {!old && unread.length > 0 && (
        <Section title="Not imported">
          <Warnings warnings={unread.slice(0, UNREAD_SHOWN).map((name) => `${name} could not be read.`)} />
          <Button variant="default" mt={6} onClick={() => act(() => api.unread.$delete())}>
            Stop naming these in reports
          </Button>
        </Section>
      )}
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
            {localTime(report.savedAt)}
          </UnstyledButton>
        ))}
      </Section>
    </>
  );
  return (
    <Workspace right={panel}>
      {id ? (
        <ReportPreview key={id} id={id} />
      ) : (
        <Box w={380} mx="auto" pt="35vh">
          {arriving ? (
            <JobProgress job={arriving} />
          ) : (
            <AutoJob
              kind="report"
              need={`${draft.id} ${retries}`}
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
