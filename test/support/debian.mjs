import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Installs these packages as root on Debian. Anywhere else it names them, and ends the process. */
export function installMissing(missing) {
  if (missing.length === 0) return;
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
