#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { failureOf } from '#main/runtime/failures';
import { byFileName } from '#main/shared/by-file-name';
import { version } from '../../../package.json';

/** `commands/<name>.ts` adds `bandsight <name>` to the program. */
const commands = byFileName(
  import.meta.glob<(program: Command) => void>('../../**/commands/*.ts', { import: 'default' }),
);

async function main(args: string[]): Promise<void> {
  const program = new Command('bandsight')
    .description('Shows which band of multispectral imagery exposes a camouflaged target.')
    .version(version)
    .exitOverride();
  const words =
    args.length === 0 || /^--(browser|port|threads|memory)/.test(args[0]) ? ['open', ...args] : args;
  // Loading only the command that was named keeps the start quick.
  const named = commands.get(words[0]);
  for (const register of await Promise.all(
    (named ? [named] : [...commands].sort(([a], [b]) => a.localeCompare(b)).map(([, load]) => load)).map(
      (load) => load(),
    ),
  )) {
    register(program);
  }
  await program.parseAsync(words, { from: 'user' });
}

// Heaps are small and planes short-lived, so marking in steps only starts full collections early: a fifth of the time.
setFlagsFromString('--no-incremental-marking');

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const { kind, message } = failureOf(error);
  console.error(`bandsight: ${message}`);
  if (kind === 'our fault') console.error(error);
  process.exitCode = kind === 'bad input' ? 2 : 1;
});
