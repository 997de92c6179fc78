import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { XMLParser } from 'fast-xml-parser';
import pMap from 'p-map';
import { beforeAll, describe, expect, test } from 'vitest';
import { FAMILIES, nativeCopy, nodeGyp, TARGETS } from './native-copy';

/** What node-gyp writes into config.gypi on Windows. */
const WINDOWS_CONFIG = {
  target_defaults: { msbuild_toolset: 'v143', msvs_windows_target_platform_version: '10.0.26100.0' },
};
const MARCH = { avx2: ['/clang:-march=x86-64-v3'], avx512: ['/clang:-march=x86-64-v4'] };

const run = (command, ...args) => execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
const toPosix = (path) => path.replaceAll('\\', '/');
/** The items of a setting, less the mark for those that it inherits. */
const itemsOf = (setting, separator) => setting.split(separator).filter((item) => !item.startsWith('%'));

function generateProjects(arch) {
  const folder = nativeCopy(`windows-${arch}`);
  writeFileSync(join(folder, 'windows.gypi'), JSON.stringify(WINDOWS_CONFIG));
  nodeGyp(
    folder,
    [
      'configure',
      `--arch=${arch}`,
      '--node_with_ltcg=true',
      '--',
      '-f',
      'msvs',
      '-DOS=win',
      '-I',
      'windows.gypi',
    ],
    // The generator cannot write its files under a UTF-8 locale.
    { GYP_MSVS_VERSION: '2022', GYP_MSVS_OVERRIDE_PATH: folder, LC_ALL: 'en_US.cp1252' },
  );
  return join(folder, 'build');
}

function readProject(build, target) {
  const text = readFileSync(join(build, `${target}.vcxproj`), 'utf8');
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false });
  const { ItemDefinitionGroup, ItemGroup } = parser.parse(text).Project;
  return {
    text,
    settings: ItemDefinitionGroup.find(({ Condition }) => Condition.includes('Release')).ClCompile,
    sources: ItemGroup.flatMap(({ ClCompile }) => ClCompile ?? []).map(({ Include }) => toPosix(Include)),
  };
}

describe.each(['x64', 'arm64'])('gyp’s Visual Studio projects for %s, which MSBuild has not read', (arch) => {
  let build = '';
  beforeAll(() => {
    build = generateProjects(arch);
  });

  test.each(TARGETS[arch])('%s is built by Clang, with exceptions, no contraction and no LTCG', (target) => {
    const { text, settings, sources } = readProject(build, target);
    expect(text.match(/(?<=<PlatformToolset>)\w+/g)).toEqual(['ClangCL']);
    expect(text).not.toMatch(/LTCG|WholeProgramOptimization|_HAS_EXCEPTIONS/);
    expect(settings).toMatchObject({ ExceptionHandling: 'Sync', FloatingPointModel: 'Precise' });
    const options = itemsOf(settings.AdditionalOptions, ' ');
    expect(options).toContain('/clang:-ffp-contract=off');
    expect(options.filter((option) => option.includes('-march'))).toEqual(MARCH[target] ?? []);
    expect(sources.map((path) => basename(path, '.cc')).sort()).toEqual(
      target === 'bandsight' ? ['binding', 'win_delay_load_hook'] : FAMILIES.toSorted(),
    );
  });
});

/** Microsoft's headers cannot be had, so MinGW's stand in. They expect GCC's macros. */
function mingwHeaders() {
  const library = join(
    dirname(run('x86_64-w64-mingw32-g++-posix', '-print-libgcc-file-name')),
    'include/c++',
  );
  return [
    ...['/clang:-fgnuc-version=12', '-D__STRICT_ANSI__', '-D__declspec=__declspec'],
    ...[library, join(library, 'x86_64-w64-mingw32'), '/usr/share/mingw-w64/include'].map(
      (path) => `/imsvc${path}`,
    ),
  ];
}

describe('clang-cl for Windows on x64, with MinGW’s headers and not Microsoft’s, and nothing linked or run', () => {
  let build = '';
  let headers = [];
  beforeAll(() => {
    build = generateProjects('x64');
    headers = mingwHeaders();
  });

  /** Compiles our sources of a project with its own settings, and gives their library. A warning is an error. */
  async function compile(target) {
    const { settings, sources } = readProject(build, target);
    const options = [
      ...['--driver-mode=cl', '--target=x86_64-pc-windows-msvc', '/c', '/W3', '/WX', ...headers],
      // As MSBuild spells the settings that the tests above have checked.
      ...['/EHsc', '/fp:precise', '/Ox', '/GR-', '/MT'],
      ...itemsOf(settings.AdditionalOptions, ' '),
      ...itemsOf(settings.PreprocessorDefinitions, ';').map((define) => `-D${define}`),
      ...itemsOf(settings.AdditionalIncludeDirectories, ';').map((path) => `-I${toPosix(path)}`),
    ];
    mkdirSync(join(build, target), { recursive: true });
    const objects = await pMap(
      sources.filter((path) => !path.includes('win_delay_load_hook')),
      async (source) => {
        const object = join(build, target, `${basename(source, '.cc')}.obj`);
        await promisify(execFile)('clang-19', [...options, `/Fo${object}`, '--', source], { cwd: build });
        return object;
      },
      { concurrency: Number(process.env.JOBS) || availableParallelism() },
    );
    const library = join(build, `${target}.lib`);
    run('llvm-ar-19', 'rcs', library, ...objects);
    return library;
  }

  const symbols = (library, ...options) =>
    run('llvm-nm-19', '--format=just-symbols', ...options, library).split('\n');

  test.each(TARGETS.x64)('%s compiles, needs no compiler-rt, and fuses no multiply-add', async (target) => {
    const library = await compile(target);
    // compiler-rt's names start with two underscores. So do these, of the C and C++ libraries.
    const ofLibraries = /^__(chkstk|security_|CxxFrameHandler|std_terminate|imp_|mingw_|_?tls)/;
    const needed = symbols(library, '--undefined-only');
    expect(needed).toContain('__CxxFrameHandler3');
    expect(needed.filter((name) => name.startsWith('__') && !ofLibraries.test(name))).toEqual([]);
    expect(
      run('llvm-objdump-19', '--disassemble', library).match(/\bvfn?m(add|sub)\w+/)?.[0],
    ).toBeUndefined();
  });
});
