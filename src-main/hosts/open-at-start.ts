import { statSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { startImport } from '#main/features/imagery/in-project/import-imagery';
import type { Engine } from '#main/project/engine';
import type { Opening } from '#main/shared/desktop-bridge';
import { InputError, messageOf } from '#main/shared/input-error';
import { DATABASE_FILE } from '#main/shared/project-naming';
import { isProject } from '#main/store/project';

/** A project is named by its folder or, as in a double click, by its database. Anything else is taken for imagery. */
export function openingOf(path: string): Opening {
  if (isProject(path)) return { kind: 'project', path };
  if (!statSync(path).isFile() || extname(path).toLowerCase() !== extname(DATABASE_FILE))
    return { kind: 'imagery', path };
  // Its folder would open, but with another database than the one that was chosen.
  if (basename(path).toLowerCase() !== DATABASE_FILE || !isProject(dirname(path)))
    throw new InputError(
      `${path}: to open this, put it in a folder of its own and name it ${DATABASE_FILE}.`,
    );
  return { kind: 'project', path: dirname(path) };
}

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
  const opening = path ? openingOf(path) : null;
  if (opening?.kind === 'project') return engine.openProject(opening.path);
  const [recent = home.sampleProject] = home.recentProjects();
  if (!path) return openFirst(engine, [recent, home.ownProject, home.sampleProject]);
  await openFirst(engine, recent === home.sampleProject ? [home.ownProject] : [recent, home.ownProject]);
  await startImport(engine, path);
}
