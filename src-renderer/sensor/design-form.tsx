import {
  Checkbox,
  MultiSelect,
  NumberInput,
  Select,
  SimpleGrid,
  Stack,
  TagsInput,
  Text,
} from '@mantine/core';
import type { ReactElement } from 'react';
import {
  CLASSIFIERS,
  DETECTOR_MATERIALS,
  type DesignSettings,
  FILTER_KINDS,
  ILLUMINATIONS,
  MOST_FILTERS,
} from '#main/shared/sensor/sensor';
import type { LibrarySummary } from '#main/shared/sensor/spectral-library';
import { Section } from '../shell/layout';
import { choicesOf, DesignNumber, PresetOrCurves } from './fields';
import { changeDesign, changePart, useSensor } from './state';

const MODEL_HINT =
  'The presets are models, not any maker’s data. Use your own curves for a design that you will order.';

function Filters(): ReactElement {
  const { catalogue, optics } = useSensor((state) => state.settings);
  const { illumination, detector } = optics;
  const isGenerated = catalogue.own.length === 0 && catalogue.kind !== 'bands';
  return (
    <Section title="Filters, light and detector" hint={MODEL_HINT}>
      <Stack gap={6}>
        <PresetOrCurves
          label="Filters"
          presets={FILTER_KINDS}
          value={catalogue.own.length ? catalogue.own : catalogue.kind}
          onPreset={(kind) => changePart('catalogue', { kind, own: [] })}
          onCurves={(own) => changePart('catalogue', { own, kind: 'gaussian' })}
        />
        {isGenerated && (
          <SimpleGrid cols={4} spacing={6}>
            <DesignNumber
              label="From, nm"
              value={catalogue.fromNm}
              onChange={(fromNm) => changePart('catalogue', { fromNm })}
            />
            <DesignNumber
              label="To, nm"
              value={catalogue.toNm}
              onChange={(toNm) => changePart('catalogue', { toNm })}
            />
            <DesignNumber
              label="Count"
              max={MOST_FILTERS}
              allowDecimal={false}
              value={catalogue.count}
              onChange={(count) => changePart('catalogue', { count })}
            />
            <DesignNumber
              label="Width, nm"
              value={catalogue.widthNm}
              onChange={(widthNm) => changePart('catalogue', { widthNm })}
            />
          </SimpleGrid>
        )}
        <SimpleGrid cols={2} spacing={6}>
          <PresetOrCurves
            label="Illumination"
            presets={ILLUMINATIONS}
            value={typeof illumination === 'string' ? illumination : [illumination]}
            onPreset={(name) => changePart('optics', { illumination: name })}
            onCurves={([curve]) => changePart('optics', { illumination: curve })}
          />
          <PresetOrCurves
            label="Detector"
            presets={DETECTOR_MATERIALS}
            value={typeof detector === 'string' ? detector : [detector]}
            onPreset={(name) => changePart('optics', { detector: name })}
            onCurves={([curve]) => changePart('optics', { detector: curve })}
          />
        </SimpleGrid>
        <SimpleGrid cols={3} spacing={6}>
          <DesignNumber
            label="Angle, °"
            max={60}
            value={optics.angleDeg}
            onChange={(angleDeg) => changePart('optics', { angleDeg })}
          />
          <DesignNumber
            label="Noise, %"
            max={100}
            value={Number((100 * optics.noise).toPrecision(6))}
            onChange={(percent) => changePart('optics', { noise: percent / 100 })}
          />
          <DesignNumber
            label="Tolerance, nm"
            max={50}
            value={optics.toleranceNm}
            onChange={(toleranceNm) => changePart('optics', { toleranceNm })}
          />
        </SimpleGrid>
        <SimpleGrid cols={2} spacing={6} mt={4}>
          <Checkbox
            label="White balance"
            checked={optics.whiteBalance}
            onChange={({ target }) => changePart('optics', { whiteBalance: target.checked })}
          />
          {isGenerated && catalogue.kind === 'metal' && (
            <Checkbox
              label="Block higher orders"
              checked={optics.blocked}
              onChange={({ target }) => changePart('optics', { blocked: target.checked })}
            />
          )}
        </SimpleGrid>
      </Stack>
    </Section>
  );
}

function ConstraintFields(): ReactElement {
  const { constraints, catalogue } = useSensor((state) => state.settings);
  const setCosts = (entries: string[]): void => {
    const pairs = entries.map((entry) => entry.split('=')).filter(([, cost]) => Number(cost) >= 0);
    changePart('catalogue', {
      costs: Object.fromEntries(pairs.map(([filter, cost]) => [filter.trim(), Number(cost)])),
    });
  };
  return (
    <Section
      title="Constraints"
      hint="Name a filter by its wavelength or its name, and press Enter. A filter costs 1 unless you say otherwise."
    >
      <SimpleGrid cols={2} spacing={6}>
        <TagsInput
          label="Required"
          placeholder="e.g. 550"
          value={constraints.required}
          onChange={(required) => changePart('constraints', { required })}
        />
        <TagsInput
          label="Forbidden"
          placeholder="e.g. 1350-1450"
          value={constraints.forbidden}
          onChange={(forbidden) => changePart('constraints', { forbidden })}
        />
        <TagsInput
          label="Costs"
          placeholder="e.g. 1700=3"
          value={Object.entries(catalogue.costs).map((entry) => entry.join('='))}
          onChange={setCosts}
        />
        <NumberInput
          label="Cost limit"
          placeholder="None"
          hideControls
          min={0}
          value={constraints.costLimit ?? ''}
          onChange={(limit) => changePart('constraints', { costLimit: Number(limit) || null })}
        />
      </SimpleGrid>
      <Checkbox
        mt={10}
        label="Passbands may not overlap"
        checked={constraints.noOverlap}
        onChange={({ target }) => changePart('constraints', { noOverlap: target.checked })}
      />
    </Section>
  );
}

export function DesignForm({
  library,
  isSimulated,
}: {
  library: LibrarySummary;
  isSimulated: boolean;
}): ReactElement {
  const { method, targets, classifier, compareMethods } = useSensor((state) => state.settings);
  return (
    <>
      <Section title="Classes">
        <Stack gap={8}>
          <SimpleGrid cols={2} spacing={6}>
            <Select
              label="Labelled by"
              data={library.fields}
              value={library.field}
              onChange={(field) => changeDesign({ field, targets: [] })}
            />
            <Select
              label="Judged by"
              data={choicesOf(CLASSIFIERS)}
              value={classifier}
              onChange={(name) => changeDesign({ classifier: name as DesignSettings['classifier'] })}
            />
          </SimpleGrid>
          {method === 'tvi' && (
            <MultiSelect
              label="Targets to expose"
              description="The other classes are backgrounds."
              data={library.classes.map(({ name }) => name)}
              value={targets}
              onChange={(names) => changeDesign({ targets: names })}
            />
          )}
          <Checkbox
            label="Judge every other method too"
            checked={compareMethods}
            onChange={({ target }) => changeDesign({ compareMethods: target.checked })}
          />
        </Stack>
      </Section>
      {isSimulated ? (
        <Filters />
      ) : (
        <Section title="Filters">
          <Text c="dimmed">
            This library has only a few measured bands, so the design chooses among those.
          </Text>
        </Section>
      )}
      <ConstraintFields />
    </>
  );
}
