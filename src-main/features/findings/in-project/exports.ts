import { mosaicFolder } from '#main/features/flights/in-project/flight-map';
import type { Engine } from '#main/project/engine';
import type { Work } from '#main/runtime/work';
import { FINDINGS_FORMATS, type FindingsFormat } from '#main/shared/findings/findings';
import { InputError } from '#main/shared/input-error';
import type { JobStatus } from '#main/shared/job';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { encodeFindings, type FindingsWithScenes } from '../encode-findings';

/** Files wait here, by their job, until the screen has fetched them, so that no copy is left on the disk. */
const waiting = new WeakMap<Project, Map<number, Uint8Array>>();

/** Starts the job that makes a file of the findings that `gather` gives. */
export function startExport(
  engine: Engine,
  format: FindingsFormat,
  gather: (work: Work) => Promise<FindingsWithScenes>,
): JobStatus {
  const { project } = engine;
  const files = waiting.get(project) ?? new Map();
  waiting.set(project, files);
  const job: JobStatus = engine.jobs.start('findings', FINDINGS_FORMATS[format], async (work) => {
    const list = await gather(work.stage(0, 0));
    // A report that nothing was found is worth sending, but an empty layer is taken for a fault.
    if (list.findings.length === 0 && format !== 'pdf')
      throw new InputError(
        'There is nothing to export. Confirm an object, or include those without a verdict.',
      );
    files.set(job.id, await encodeFindings(list, format, mosaicFolder(project), work));
    return `Exported ${counted(list.findings.length, 'object')}.`;
  });
  return job;
}

/** The file that a job has made. It can be had once. */
export function takeExport(project: Project, jobId: number): Uint8Array {
  const bytes = waiting.get(project)?.get(jobId);
  if (!bytes) throw new InputError('That file is no longer there. Export it again.');
  waiting.get(project)?.delete(jobId);
  return bytes;
}
