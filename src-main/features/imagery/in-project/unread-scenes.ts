import * as z from 'zod';
import type { Work } from '#main/runtime/work';
import type { Project } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { bookmark } from '#main/store/settings';

const leftOut = bookmark('unreadScenes', z.array(z.string()), []);

/** An import's work, which keeps the names of the scenes that it finds and cannot read. */
export function notingUnread(project: Project, work: Work): Work {
  return work.observedBy({
    leftOut: (name) => leftOut.save(project, [...new Set([...leftOut.read(project), name])]),
  });
}

/** Those that have not been imported since. A report must not pass over them in silence. */
export function unreadScenes(project: Project): string[] {
  const imported = new Set(listScenes(project).map(({ name }) => name));
  return leftOut.read(project).filter((name) => !imported.has(name));
}

export function forgetUnread(project: Project): void {
  leftOut.save(project, []);
}
