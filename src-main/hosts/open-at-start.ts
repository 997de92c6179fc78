import { stat } from 'node:fs/promises';
import { startImport } from '#main/features/imagery/in-project/import-imagery';
import type { Engine } from '#main/project/engine';
import { isProject } from '#main/store/project';

/** Opens a project or imports imagery. Without a path, it opens the last project, or at first the sample. */
export async function openAtStart(engine: Engine, path?: string): Promise<void> {
  const { home } = engine;
  if (path && isProject(path)) return engine.openProject(path);
  const [recent = home.sampleProject] = home.recentProjects();
  if (!path) return engine.openProject(recent);
  await stat(path);
  await engine.openProject(recent === home.sampleProject ? home.ownProject : recent);
  await startImport(engine, path);
}
