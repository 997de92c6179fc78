// Makes sure that the programs and fonts which the tests run are there. As root on Debian it installs them.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { FONTS, findProgram, PROGRAMS } from './support/programs.mjs';

// Windows and macOS come with fonts for every script.
const hasFont = (language) =>
  process.platform !== 'linux' || spawnSync('fc-list', [`:lang=${language}`]).stdout?.length > 0;
const missing = [
  ...Object.entries(PROGRAMS).flatMap(([name, { debian }]) => (findProgram(name) ? [] : [debian])),
  ...Object.entries(FONTS).flatMap(([language, debian]) => (hasFont(language) ? [] : [debian])),
];
if (missing.length > 0) {
  const install = `apt-get install -y --no-install-recommends ${missing.join(' ')}`;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    console.error(`The tests need ${missing.join(', ')}. On Debian, run:\n\n  sudo ${install}\n`);
    process.exit(1);
  }
  execSync(`apt-get update -qq && ${install} -qq`, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
