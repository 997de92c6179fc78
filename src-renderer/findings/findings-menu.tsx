import { Button, Popover, Radio, SimpleGrid, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import {
  FINDINGS_FORMATS,
  FINDINGS_SCOPES,
  type FindingsFormat,
  type FindingsScope,
} from '#main/shared/findings/findings';
import type { JobStatus } from '#main/shared/job';
import { DETAIL_LIMITS } from '#main/shared/reports/report';
import { act, engine, json } from '../shell/api';
import { JobProgress, jobEnd, useRunningJob } from '../shell/jobs';
import { NameInput } from '../shell/name-input';
import { saveFile } from '../shell/save-file';
import { useShortcuts } from '../shell/shortcuts';
import { typingSaved } from '../shell/typed-field';
import { edit } from '../shell/undo';

interface FindingsMenuProps {
  /** The file's name, without its ending. */
  name: string;
  /** Starts the job that makes the file. */
  start(settings: { format: FindingsFormat; scope: FindingsScope }): Promise<JobStatus>;
}

const DETAILS = [
  ['author', 'Author, or station'],
  ['banner', 'Handling banner'],
] as const;
const TABLE_FORMATS = ['kmz', 'gpkg', 'geojson', 'csv'] as const;

/** These are also those of the camouflage report. */
function Details(): ReactElement[] | undefined {
  const api = engine.reports.details;
  const { data: details } = useQuery({ queryKey: ['report details'], queryFn: () => json(api.$get()) });
  return (
    details &&
    DETAILS.map(([field, label]) => (
      <NameInput
        key={field}
        label={label}
        value={details[field]}
        maxLength={DETAIL_LIMITS[field]}
        mayBeEmpty
        onCommit={(text) =>
          edit(() => api.$put({ json: { from: details, to: { ...details, [field]: text } } }))
        }
      />
    ))
  );
}

/** Saves a list of objects as a findings report, or for a GIS. */
export function FindingsMenu({ name, start }: FindingsMenuProps): ReactElement {
  const [isOpen, { toggle, close }] = useDisclosure();
  const [scope, setScope] = useState<FindingsScope>('confirmed');
  const [isSaving, setSaving] = useState(false);
  const running = useRunningJob('findings');

  async function save(format: FindingsFormat): Promise<void> {
    if (isSaving) return;
    setSaving(true);
    // Verdicts and details that were just given belong in the file.
    await typingSaved();
    const started = await act(() => start({ format, scope }));
    const job = started && (await jobEnd(started));
    setSaving(false);
    if (job?.state !== 'done') return;
    close();
    await saveFile(`${name}.${format}`, engine.findings.exports[':id'].$get({ param: { id: `${job.id}` } }));
  }
  useShortcuts([{ keys: 'mod+S', label: 'Save the findings report', run: () => save('pdf') }]);

  return (
    <Popover opened={isOpen} onDismiss={close} position="bottom-end" shadow="md" width={280} trapFocus>
      <Popover.Target>
        <Button variant="default" flex="none" leftSection={<IconDownload size={16} />} onClick={toggle}>
          Export
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="xs">
          <Radio.Group
            label="Objects"
            size="xs"
            value={scope}
            onChange={(one) => setScope(one as FindingsScope)}
          >
            <Stack gap={4} mt={4}>
              {Object.entries(FINDINGS_SCOPES).map(([value, label]) => (
                <Radio
                  key={value}
                  value={value}
                  label={label}
                  data-autofocus={value === scope || undefined}
                />
              ))}
            </Stack>
          </Radio.Group>
          <Details />
          <Button disabled={isSaving} onClick={() => save('pdf')}>
            {FINDINGS_FORMATS.pdf}
          </Button>
          <SimpleGrid cols={2} spacing={6} verticalSpacing={6}>
            {TABLE_FORMATS.map((format) => (
              <Button key={format} variant="default" px={4} disabled={isSaving} onClick={() => save(format)}>
                {FINDINGS_FORMATS[format]}
              </Button>
            ))}
          </SimpleGrid>
          {running && <JobProgress job={running} />}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
