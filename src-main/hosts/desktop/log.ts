import { existsSync } from 'node:fs';
import { availableParallelism, release, totalmem } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import electronLog from 'electron-log/node.js';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { routePath } from 'hono/route';
import { packagePath } from '#main/package-path';
import { failureOf } from '#main/runtime/failures';
import { MB } from '#main/shared/bytes';
import type { JobStatus } from '#main/shared/job';
import { version } from '../../../package.json';
import { HOME_URL } from './home-url';

/** Past this size the log replaces the one older file, and starts again. */
const MAX_BYTES = MB;
const PLACES_KEPT = 8;
const ERROR_CLASSES = [TypeError, RangeError, SyntaxError, ReferenceError];
const SYSTEM_CODE = /^(E[A-Z]+|(ERR|SQLITE)_[A-Z_]+)$/;

/** How a stack may name a folder of ours, and where that is in the package. */
const ROOTS: [prefix: string, folder: string][] = [
  [pathToFileURL(packagePath('./')).href, ''],
  [packagePath('./'), ''],
  [HOME_URL, 'out/renderer/'],
];

/** The places in a stack that are in Bandsight's own scripts, as `out/main/cli.js:12:3`. Nothing else of it is kept. */
function placesIn(stack: string): string[] {
  return stack.split('\n').flatMap((line) => {
    const [prefix, folder] = ROOTS.find(([root]) => line.includes(root)) ?? [];
    if (!prefix) return [];
    const rest = line.slice(line.indexOf(prefix) + prefix.length).replaceAll('\\', '/');
    const [place, file] = /^([\w@./-]+\.[cm]?js)(:\d+){1,2}/.exec(rest) ?? [];
    return place && existsSync(packagePath(folder + file)) ? [folder + place] : [];
  });
}

const trace = (stack: string): string =>
  placesIn(stack)
    .slice(0, PLACES_KEPT)
    .map((place) => `\n    at ${place}`)
    .join('');

function describe(error: unknown): string {
  const { code, stack } = (error ?? {}) as { code?: unknown; stack?: unknown };
  const errorClass = ERROR_CLASSES.find((one) => error instanceof one)?.name;
  const words = [failureOf(error).kind, errorClass, SYSTEM_CODE.test(`${code}`) && code];
  return words.filter(Boolean).join(', ') + trace(`${stack}`);
}

/**
 * What happened, in a file that a user may send to anyone. Any message, title, path or address may hold a place's name
 * or coordinates, and no filter could tell. So none is written: a line is made only of words from our own code.
 */
export class Log {
  readonly file: string;
  private readonly logger = electronLog.create({ logId: 'bandsight' });

  constructor(folder: string) {
    this.file = join(folder, 'bandsight.log');
    const { transports } = this.logger;
    transports.console.level = false;
    transports.file.resolvePathFn = () => this.file;
    transports.file.maxSize = MAX_BYTES;
    // In UTC, since a time zone is a position too.
    transports.file.format = ({ data, level, message }) => [message.date.toISOString(), level, ...data];
  }

  started(): void {
    const { platform, arch, versions } = process;
    const machine = `${availableParallelism()} cores, ${Math.round(totalmem() / MB)} MB`;
    this.logger.info(
      `Bandsight ${version} started: Electron ${versions.electron}, ${platform} ${release()} ${arch}, ${machine}`,
    );
  }

  quit(): void {
    this.logger.info('Bandsight quit');
  }

  /** `what` must be fixed text. */
  failure(what: string, error: unknown): void {
    this.logger.error(`${what} failed: ${describe(error)}`);
  }

  jobEnded({ kind, state, warnings }: JobStatus, error?: unknown): void {
    if (state === 'failed') this.failure(`job ${kind}`, error);
    else this.logger.info(`job ${kind} ${state}, warnings: ${warnings.length}`);
  }

  /** A request is called by its route's pattern, since its address may hold names and coordinates. */
  failedRequests(): MiddlewareHandler {
    return async (c, next) => {
      await next();
      // An HTTPException is an answer, as to a window that names another project.
      if (!c.error || c.error instanceof HTTPException || failureOf(c.error).kind === 'cancelled') return;
      this.failure(`${c.req.method} ${routePath(c)}`, c.error);
    };
  }

  /** `text` is what the page printed, and `source` the address and line that printed it. */
  pageError(text: string, source: string): void {
    this.logger.error(`error in the page${trace(`${text}\n${source}`)}`);
  }

  /** `type` and `reason` are Electron's own words. */
  processGone(type: string, { reason, exitCode }: { reason: string; exitCode: number }): void {
    this.logger.error(`${type} process gone: ${reason}, exit code ${exitCode}`);
  }
}
