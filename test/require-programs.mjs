// Makes sure that the programs which the tests run are there. As root on Debian it installs them.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findProgram, PROGRAMS } from './support/programs.mjs';

const missing = Object.keys(PROGRAMS).filter((name) => !findProgram(name));
if (missing.length > 0) {
  const install = `apt-get install -y --no-install-recommends ${missing.map((name) => PROGRAMS[name].debian).join(' ')}`;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    console.error(`The tests need ${missing.join(', ')}. On Debian, run:\n\n  sudo ${install}\n`);
    process.exit(1);
  }
  execSync(`apt-get update -qq && ${install} -qq`, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
