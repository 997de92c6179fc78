import type { Command } from 'commander';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { refuseClashes } from '#main/scenes/source-files';
import { parseSettings } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { type Aperture, describeLayout, layOutAperture } from '#main/shared/sensor/aperture-layout';
import { accuracyRows, methodOf, type SensorDesign } from '#main/shared/sensor/sensor';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';
import { counted } from '#main/shared/wording';
import { numberFor } from '#main/terminal/checked-options';
import { findImagery, findOneScene, inputFilesOf } from '#main/terminal/find-imagery';
import { addCommand, type ImageryOptions } from '#main/terminal/options';
import { type Output, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { collectLibrary, librarySummary, readLibraryFile } from '../libraries';
import { apertureSettings, wavelengthField } from '../settings';
import {
  addApertureOptions,
  addDesignOptions,
  type DesignOptions,
  designSettingsOf,
} from '../terminal/options';

interface LibraryOptions extends ImageryOptions {
  labels?: string;
  field?: string;
  imagery?: boolean;
}

type SelectOptions = LibraryOptions &
  DesignOptions &
  Aperture & { out?: string; csv?: string; preview?: string; previewOut?: string };

function addLibraryCommand(parent: Command, name: string, description: string): Command {
  return addCommand(parent, name, description)
    .argument('<library>', 'a table, an ENVI library, or ECOSTRESS text as a file or folder')
    .option('--labels <file>', 'a table of labels, in place of any beside the library')
    .option('--field <name>', 'the column of labels to use')
    .option('--imagery', 'collect the spectra from marked imagery')
    .option('--scene <name>', 'with --imagery: only this scene of a folder')
    .option('--targets <file>', 'with --imagery: labels in place of those beside it');
}

/** The library, and the files that it was read from. */
async function libraryOf(
  path: string,
  options: LibraryOptions,
  work: Work,
): Promise<{ library: SpectralLibrary; files: string[] }> {
  if (!options.imagery && !options.targets) return readLibraryFile(path, options.labels, work);
  const scenes = await findImagery(path, options, work);
  return { library: await collectLibrary(path, scenes, true, work), files: inputFilesOf(scenes) };
}

function designOutput(design: SensorDesign): Output {
  const { channels, judgement, library } = design;
  const [own, even] = judgement?.contenders ?? [];
  const accuracy = {
    selected: own?.accuracy.mean ?? null,
    equidistant: even?.accuracy.mean ?? null,
    majority: Math.max(...library.classes.map(({ count }) => count)) / library.spectrumCount,
  };
  const chosen = `Channels, most important first: ${channels.map(({ name }) => name).join(', ')}`;
  const judged = judgement && [
    textTable([['chosen by', 'accuracy', 'balanced'], ...accuracyRows(judgement, library.classes.length)]),
    `${counted(judgement.enough, 'channel')} would do as well as the best.`,
  ];
  return {
    json: {
      method: methodOf(design),
      field: library.field,
      channels: channels.map(({ name, centreNm, widthNm, cost }) => ({ name, centreNm, widthNm, cost })),
      accuracy,
      judgement,
    },
    text: [chosen, ...(judged ?? [])].join('\n\n'),
  };
}

async function select(path: string, options: SelectOptions, work: Work): Promise<Output> {
  const { out, csv, preview, previewOut } = options;
  if (!preview !== !previewOut) throw new InputError('--preview and --preview-out go together.');
  const { library, files } = await libraryOf(path, options, work.stage(0, 0));
  const inputs = [...files, options.filters, options.illumination, options.detector, preview ?? path];
  refuseClashes([out, csv, previewOut], inputs);
  const settings = await designSettingsOf(options, work);
  const { designSensor } = await import('../design-sensor');
  const design = await designSensor(library, settings, work);
  work.warn(design.warnings);
  const { drawDesignSheet, writeSensorView } = await import('../design-outputs');
  if (out)
    await writeWholeFile(out, await drawDesignSheet(design, parseSettings(apertureSettings, options), work));
  if (csv) await writeWholeFile(csv, (await import('#main/report/design-sheet')).designCsv(design));
  if (preview && previewOut)
    await writeSensorView((await findOneScene(preview, {}, work)).source, design, previewOut, work);
  return designOutput(design);
}

export default function sensor(program: Command): void {
  const group = program.command('sensor').description('design a multispectral sensor for an application');
  addApertureOptions(
    addDesignOptions(
      addLibraryCommand(group, 'select', 'choose the channels that tell a library’s classes apart'),
    ),
  )
    .option('--out <pdf>', 'write the design sheet')
    .option('--csv <file>', 'write the channels as a table')
    .option('--preview <cube>', 'simulate the sensor on a hyperspectral scene…')
    .option('--preview-out <tif>', '…and write that here')
    .action((path: string, options: SelectOptions) =>
      runCommand(options, (work) => select(path, options, work)),
    );

  addLibraryCommand(group, 'library', 'list a library’s classes').action(
    (path: string, options: LibraryOptions) =>
      runCommand(options, async (work) => {
        const { library } = await libraryOf(path, options, work);
        const { warnings, ...summary } = await librarySummary(library, options.field ?? null, work);
        work.warn(warnings);
        const { wavelengthsNm: nm, classes, field } = summary;
        return {
          json: summary,
          text: `${nm[0]} to ${nm.at(-1)} nm\n${textTable([[field, 'spectra'], ...classes.map(({ name, count }) => [name, count])])}`,
        };
      }),
  );

  addApertureOptions(
    addCommand(group, 'layout', 'trade channels against resolution in a multi-aperture camera'),
  )
    .option(
      '--wavelength <nm>',
      'where to judge the optics',
      numberFor(wavelengthField('the wavelength')),
      1700,
    )
    .action((options: Aperture & ImageryOptions & { wavelength: number }) =>
      runCommand(options, async () => {
        const layout = layOutAperture(options, options.wavelength);
        if (layout.fault) throw new InputError(layout.fault);
        return { json: layout, text: textTable(describeLayout(layout, options.wavelength), 2) };
      }),
    );
}
