import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { dirname } from 'node:path';
import { HAS_PEERS, RESULTS } from './measure';

const duration = (ms) =>
  ms === undefined
    ? ''
    : ms >= 1000
      ? `${Number((ms / 1000).toPrecision(3))} s`
      : `${Number(ms.toPrecision(ms < 100 ? 2 : 3))} ms`;

export function setup() {
  mkdirSync(dirname(RESULTS), { recursive: true });
  writeFileSync(RESULTS, '');
  if (!HAS_PEERS)
    console.warn('No peers are installed, so only Bandsight is timed. See test/bench/install-peers.sh.');
}

export function teardown() {
  const rows = readFileSync(RESULTS, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  console.log(
    `${cpus()[0].model}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`,
  );
  console.log(
    '| Task | Input | Ours | Peer | Its time | Ratio | Our memory |\n|---|---|--:|---|--:|--:|--:|',
  );
  for (const { task, input, ms, mb, peer = '', peerMs } of rows) {
    const ratio = peerMs ? `${(peerMs / ms).toFixed(1)}x` : '';
    console.log(
      `| ${[task, input, duration(ms), peer, duration(peerMs), ratio, mb ? `${Math.round(mb)} MB` : ''].join(' | ')} |`,
    );
  }
}
