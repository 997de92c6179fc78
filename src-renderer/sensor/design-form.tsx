import { Checkbox, MultiSelect, Select, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { readCosts, readFilterList } from '#main/shared/sensor/filter-names';
import {
  CLASSIFIERS,
  DETECTOR_MATERIALS,
  type DesignSettings,
  FILTER_KINDS,
  ILLUMINATIONS,
  MOST_FILTERS,
} from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { choicesOf } from '../shell/choices';
import { Section } from '../shell/layout';
import { NumberField, TypedField } from '../shell/typed-field';
import { PresetOrCurves } from './fields';
import { changePart, type DesignFormState } from './state';

const MODEL_HINT =
  'The presets are models, not any maker’s data. Use your own curves for a design that you will order.';

function Filters({ form }: { form: DesignFormState }): ReactElement {
  const { catalogue, optics } = form.settings;
  const { illumination, detector } = optics;
  const isGenerated = catalogue.own.length === 0 && catalogue.kind !== 'bands';
  return (
    <Section title="Filters, light and detector" hint={MODEL_HINT}>
      <Stack gap={6}>
        <PresetOrCurves
          label="Filters"
          presets={FILTER_KINDS}
          value={catalogue.own.length ? catalogue.own : catalogue.kind}
          onPreset={(kind) => changePart(form, 'catalogue', { kind, own: [] })}
          onCurves={(own) => changePart(form, 'catalogue', { own, kind: 'gaussian' })}
        />
        {isGenerated && (
          <SimpleGrid cols={4} spacing={6}>
            <NumberField
              label="From, nm"
              min={100}
              max={30_000}
              value={catalogue.fromNm}
              onChange={(fromNm) => changePart(form, 'catalogue', { fromNm })}
            />
            <NumberField
              label="To, nm"
              min={100}
              max={30_000}
              value={catalogue.toNm}
              onChange={(toNm) => changePart(form, 'catalogue', { toNm })}
            />
            <NumberField
              label="Count"
              max={MOST_FILTERS}
              min={1}
              isWhole
              value={catalogue.count}
              onChange={(count) => changePart(form, 'catalogue', { count })}
            />
            <NumberField
              label="Width, nm"
              min={1}
              max={5000}
              value={catalogue.widthNm}
              onChange={(widthNm) => changePart(form, 'catalogue', { widthNm })}
            />
          </SimpleGrid>
        )}
        <SimpleGrid cols={2} spacing={6}>
          <PresetOrCurves
            label="Illumination"
            presets={ILLUMINATIONS}
            value={typeof illumination === 'string' ? illumination : [illumination]}
            onPreset={(name) => changePart(form, 'optics', { illumination: name })}
            onCurves={([curve]) => changePart(form, 'optics', { illumination: curve })}
          />
          <PresetOrCurves
            label="Detector"
            presets={DETECTOR_MATERIALS}
            value={typeof detector === 'string' ? detector : [detector]}
            onPreset={(name) => changePart(form, 'optics', { detector: name })}
            onCurves={([curve]) => changePart(form, 'optics', { detector: curve })}
          />
        </SimpleGrid>
        <SimpleGrid cols={3} spacing={6}>
          <NumberField
            label="Angle, °"
            min={0}
            max={60}
            value={optics.angleDeg}
            onChange={(angleDeg) => changePart(form, 'optics', { angleDeg })}
          />
          <NumberField
            label="Noise, %"
            min={0}
            max={100}
            value={100 * optics.noise}
            onChange={(percent) => changePart(form, 'optics', { noise: percent / 100 })}
          />
          <NumberField
            label="Tolerance, nm"
            min={0}
            max={50}
            value={optics.toleranceNm}
            onChange={(toleranceNm) => changePart(form, 'optics', { toleranceNm })}
          />
        </SimpleGrid>
        <SimpleGrid cols={2} spacing={6} mt={4}>
          <Checkbox
            label="White balance"
            checked={optics.whiteBalance}
            onChange={({ target }) => changePart(form, 'optics', { whiteBalance: target.checked })}
          />
          {isGenerated && catalogue.kind === 'metal' && (
            <Checkbox
              label="Block higher orders"
              checked={optics.blocked}
              onChange={({ target }) => changePart(form, 'optics', { blocked: target.checked })}
            />
          )}
        </SimpleGrid>
      </Stack>
    </Section>
  );
}

function ConstraintFields({ form }: { form: DesignFormState }): ReactElement {
  const { constraints, catalogue } = form.settings;
  const list = { show: (names: string[]) => names.join(', '), read: readFilterList };
  return (
    <Section
      title="Constraints"
      hint="Name filters by wavelength, range or name, with commas between them. No passband reaches into a forbidden range. A filter costs 1 unless you say otherwise."
    >
      <SimpleGrid cols={2} spacing={6}>
        <TypedField
          label="Required"
          placeholder="e.g. 550"
          {...list}
          value={constraints.required}
          onChange={(required) => changePart(form, 'constraints', { required })}
        />
        <TypedField
          label="Forbidden"
          placeholder="e.g. 1350-1450"
          {...list}
          value={constraints.forbidden}
          onChange={(forbidden) => changePart(form, 'constraints', { forbidden })}
        />
        <TypedField
          label="Costs"
          placeholder="e.g. 1700=3"
          show={(costs) =>
            Object.entries(costs)
              .map((entry) => entry.join('='))
              .join(', ')
          }
          read={readCosts}
          value={catalogue.costs}
          onChange={(costs) => changePart(form, 'catalogue', { costs })}
        />
        <NumberField
          label="Cost limit"
          placeholder="None"
          mayBeEmpty
          above={0}
          value={constraints.costLimit}
          onChange={(costLimit) => changePart(form, 'constraints', { costLimit })}
        />
      </SimpleGrid>
      <Checkbox
        mt={10}
        label="Passbands may not overlap"
        checked={constraints.noOverlap}
        onChange={({ target }) => changePart(form, 'constraints', { noOverlap: target.checked })}
      />
    </Section>
  );
}

export function DesignForm({
  form,
  library,
  isSimulated,
}: {
  form: DesignFormState;
  library: LibrarySummary;
  isSimulated: boolean;
}): ReactElement {
  const { method, targets, classifier, compareMethods } = form.settings;
  return (
    <>
      <Section title="Classes">
        <Stack gap={8}>
          <SimpleGrid cols={2} spacing={6}>
            <Select
              label="Labelled by"
              data={library.fields}
              value={library.field}
              onChange={(field) => form.change({ field, targets: [] })}
            />
            <Select
              label="Judged by"
              data={choicesOf(CLASSIFIERS)}
              value={classifier}
              onChange={(name) => form.change({ classifier: name as DesignSettings['classifier'] })}
            />
          </SimpleGrid>
          {method === 'tvi' && (
            <MultiSelect
              label="Targets to expose"
              description="The other classes are backgrounds."
              data={library.classes.map(({ name }) => name)}
              value={targets}
              onChange={(names) => form.change({ targets: names })}
            />
          )}
          <Checkbox
            label="Judge every other method too"
            checked={compareMethods}
            onChange={({ target }) => form.change({ compareMethods: target.checked })}
          />
        </Stack>
      </Section>
      {isSimulated ? (
        <Filters form={form} />
      ) : (
        <Section title="Filters">
          <Text c="dimmed">
            This library has only a few measured bands, so the design chooses among those.
          </Text>
        </Section>
      )}
      <ConstraintFields form={form} />
    </>
  );
}
