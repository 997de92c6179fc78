import { once } from 'node:events';
import type { Command } from 'commander';
import type { Resources } from '#main/project/engine';
import { addResourceOptions, integerIn } from '#main/terminal/options';
import { hasDisplay, launchDesktop } from '../launch-desktop';

interface OpenOptions extends Resources {
  browser?: boolean;
  port: number;
}

async function runInBrowser(path: string | undefined, { port, ...resources }: OpenOptions): Promise<void> {
  const { Engine, appRunner } = await import('#main/project/engine');
  const engine = new Engine(undefined, appRunner(resources));
  try {
    const [{ serveInBrowser }] = await Promise.all([
      import('../../browser/serve'),
      import('../../open-at-start').then(({ openAtStart }) => openAtStart(engine, path)),
    ]);
    const host = await serveInBrowser(engine, port);
    if (engine.notice) console.error(`warning: ${engine.notice}`);
    console.log(`Bandsight is running at ${host.url}\nPress Ctrl+C to stop it.`);
    if (hasDisplay() && process.stdout.isTTY) await (await import('open')).default(host.url).catch(() => {});
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    host.close();
  } finally {
    await engine.close();
  }
}

export default function open(program: Command): void {
  addResourceOptions(program.command('open'))
    .description('open the app (the default command)')
    .argument('[path]', 'a project to open, or imagery to import')
    .option('--browser', 'serve it to your browser, even where the desktop app can run')
    .option('--port <n>', 'the port on 127.0.0.1; 0 takes any free one', integerIn(0, 65535), 0)
    .action(async (path: string | undefined, options: OpenOptions) => {
      if (options.browser || !(await launchDesktop(path, options))) await runInBrowser(path, options);
    });
}
