import { stat } from 'node:fs/promises';
import { startImport } from '#main/features/imagery/in-project/import-imagery';
import type { Engine } from '#main/project/engine';
import { messageOf } from '#main/shared/input-error';
import { isProject } from '#main/store/project';

/** Opens the first of these that can be opened. If that is not the first of all, the engine's notice says why. */
async function openFirst(engine: Engine, folders: string[]): Promise<void> {
  const causes: string[] = [];
  for (const folder of new Set(folders)) {
    try {
      await engine.openProject(folder);
      if (causes.length) engine.notice = `${causes[0]} ${engine.project.name} is open in its place.`;
      return;
    } catch (error) {
      causes.push(messageOf(error));
    }
  }
  await engine.openStandIn();
  engine.notice = `${causes[0]} No other could be opened either. Choose one from the project menu.`;
}

/** Opens a project or imports imagery. Without a path, it opens the last project, or at first the sample. */
export async function openAtStart(engine: Engine, path?: string): Promise<void> {
  const { home } = engine;
  if (path && isProject(path)) return engine.openProject(path);
  const [recent = home.sampleProject] = home.recentProjects();
  if (!path) return openFirst(engine, [recent, home.ownProject, home.sampleProject]);
  await stat(path);
  await openFirst(engine, recent === home.sampleProject ? [home.ownProject] : [recent, home.ownProject]);
  await startImport(engine, path);
}
