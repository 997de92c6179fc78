import { spawnSync } from 'node:child_process';
import which from 'which';
import { timeProcess } from './measure';

/** The time of Orfeo Toolbox's applications, one after another. Undefined where it is not installed. */
export function timeOrfeo(...steps) {
  if (!which.sync('otbcli_BandMath', { nothrow: true })) return undefined;
  const { stdout, stderr } = spawnSync('otbcli_BandMath', ['-version'], { encoding: 'utf8' });
  const times = steps.map(
    ([application, ...args]) => timeProcess(`otbcli_${application}`, args, { repeats: 1 }).ms,
  );
  return {
    name: `Orfeo ${/\d+\.\d+\.\d+/.exec(stdout + stderr)?.[0]} ${steps.at(-1)[0]}`,
    ms: times.reduce((sum, ms) => sum + ms),
  };
}
