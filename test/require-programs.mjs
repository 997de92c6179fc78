// Makes sure that the programs and fonts which the tests run are there. As root on Debian it installs them.
import { spawnSync } from 'node:child_process';
import { installMissing } from './support/debian.mjs';
import { FONTS, findProgram, PROGRAMS } from './support/programs.mjs';

// Windows and macOS come with fonts for every script.
const hasFont = (language) =>
  process.platform !== 'linux' || spawnSync('fc-list', [`:lang=${language}`]).stdout?.length > 0;
const missing = [
  ...Object.entries(PROGRAMS).flatMap(([name, { debian }]) => (findProgram(name) ? [] : [debian])),
  ...Object.entries(FONTS).flatMap(([language, debian]) => (hasFont(language) ? [] : [debian])),
];
installMissing(missing);
