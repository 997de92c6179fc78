import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { writeWholeFile } from '#main/formats/write-whole';
import { packagePath } from '#main/package-path';
import { desktopName } from '../../../package.json';

/** As in electron-builder.yml. */
const MIME_TYPE = 'application/x-bandsight-project';

const MIME_INFO = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="${MIME_TYPE}">
    <comment>Bandsight project</comment>
    <glob pattern="*.bandsight"/>
  </mime-type>
</mime-info>
`;

/** A desktop entry escapes an argument within its quotes, and then once more as a string. */
function quoted(argument: string): string {
  const escaped = argument.replace(/["`$\\]/g, '\\$&');
  return `"${escaped.replaceAll('\\', '\\\\').replaceAll('%', '%%')}"`;
}

function desktopEntry(appImage: string): string {
  return `[Desktop Entry]
Type=Application
Name=Bandsight
Exec=${quoted(appImage)} %F
Icon=bandsight
Categories=Science;
MimeType=${MIME_TYPE};
StartupWMClass=bandsight
`;
}

/** An AppImage has no installer. This does for one user what an installer would: a launcher, and the type of a project. */
export async function addToDesktop(appImage: string): Promise<void> {
  const data = process.env.XDG_DATA_HOME || join(homedir(), '.local/share');
  const icon = await readFile(packagePath('resources/icon.svg'));
  await writeWholeFile(join(data, 'icons/hicolor/scalable/apps/bandsight.svg'), icon);
  await writeWholeFile(join(data, 'applications', desktopName), desktopEntry(appImage));
  await writeWholeFile(join(data, 'mime/packages/bandsight.xml'), MIME_INFO);
  const run = promisify(execFile);
  await run('update-mime-database', [join(data, 'mime')]);
  await run('xdg-mime', ['default', desktopName, MIME_TYPE]);
}
