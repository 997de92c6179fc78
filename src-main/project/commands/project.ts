import type { Command } from 'commander';
import { addCommand, type CommonOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';

export default function project(program: Command): void {
  const parent = program.command('project').description('carry a project to another station as one file');
  addCommand(parent, 'export', 'write a project, with its imagery, as one ZIP')
    .argument('<project>', 'a project folder')
    .requiredOption('--out <zip>', 'the file to write')
    .option('--no-imagery', 'leave out imagery and clips, where the other station has them')
    .action((folder: string, options: CommonOptions & { out: string; imagery: boolean }) =>
      runCommand(options, async (work) => {
        const { exportFolder } = await import('../export-project');
        await exportFolder(folder, options.out, options.imagery, work);
        return { json: { file: options.out }, text: `Wrote ${options.out}` };
      }),
    );
  addCommand(parent, 'import', 'make a project folder from such a file')
    .argument('<zip>', 'an exported project')
    .requiredOption('--out <dir>', 'a new folder')
    .action((path: string, options: CommonOptions & { out: string }) =>
      runCommand(options, async (work) => {
        await (await import('../import-project')).importProject(path, options.out, work);
        return { json: { folder: options.out }, text: `Open it with: bandsight open "${options.out}"` };
      }),
    );
}
