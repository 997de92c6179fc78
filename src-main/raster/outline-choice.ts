import { IN_PIXELS, PIXEL_OUTLINE } from '#main/formats/vector/layer';
import { InputError } from '#main/shared/input-error';
import type { OutlineOptions } from '#main/shared/targets/outline-file';
import type { SceneFeature } from './layer-in-pixels';

/** A layer of a file, with those of its features that cover a pixel of the scene. */
export interface SceneLayer {
  name: string;
  features: SceneFeature[];
}

/** Attributes that can only be the class, likeliest first, and two that often are. */
const CLASS_FIELDS = ['class', 'classname', 'class_name', 'label', 'category'];
const LIKELY_FIELDS = ['name', 'type'];
/** Attributes that are no class: what we write beside it, and what KML and GeoPackage give every feature. */
const OTHER_FIELDS = [
  'note',
  'scene',
  'position',
  'description',
  'folder',
  'fid',
  PIXEL_OUTLINE,
  ...Object.keys(IN_PIXELS),
];

const spelling = (name: string): string => name.trim().toLowerCase();

/** The file has several layers, and nothing says which is meant. */
export class LayerNeeded extends InputError {}

/** A feature's value for an attribute, in any letter case; undefined where it is blank. Some writers pad text with NUL. */
export function attributeOf({ properties }: SceneFeature, field: string): string | undefined {
  return Object.entries(properties)
    .filter(([name]) => spelling(name) === spelling(field))
    .map(([, value]) =>
      String(value ?? '')
        .replaceAll('\0', '')
        .normalize()
        .trim(),
    )
    .find(Boolean);
}

/** The attributes that have a value in some feature, each with one. */
function fieldsOf(features: SceneFeature[]): Map<string, string | number | boolean> {
  const fields = new Map<string, string | number | boolean>();
  for (const { properties } of features) {
    for (const [name, value] of Object.entries(properties))
      if (typeof value !== 'object' && String(value ?? '').trim() && !fields.has(name))
        fields.set(name, value as string);
  }
  return fields;
}

export function listFields(features: SceneFeature[]): string {
  return [...fieldsOf(features).keys()].join(', ') || 'none';
}

function fieldAmong(features: SceneFeature[], usual: string[]): string | undefined {
  const names = [...fieldsOf(features).keys()];
  return usual.map((wanted) => names.find((name) => spelling(name) === wanted)).find(Boolean);
}

export function textFieldsOf(features: SceneFeature[]): string[] {
  return [...fieldsOf(features)].flatMap(([name, value]) =>
    typeof value === 'string' && !OTHER_FIELDS.includes(spelling(name)) ? name : [],
  );
}

/** The attribute that holds the class, by its name or as the only text. With `isNameAClass`, one called name or type will do. */
export function classFieldOf(features: SceneFeature[], isNameAClass: boolean): string | undefined {
  const texts = textFieldsOf(features);
  return (
    fieldAmong(features, isNameAClass ? [...CLASS_FIELDS, ...LIKELY_FIELDS] : CLASS_FIELDS) ??
    (texts.length === 1 ? texts[0] : undefined)
  );
}

/** The only layer with features in the scene, or the only one of those with classes. Layers are never merged unasked. */
function evidentLayer<Layer extends SceneLayer>(layers: Layer[]): Layer | undefined {
  const seen = layers.filter(({ features }) => features.length > 0);
  const classed = seen.filter(({ features }) => fieldAmong(features, CLASS_FIELDS));
  return seen.length === 1 ? seen[0] : classed.length === 1 ? classed[0] : undefined;
}

export function layersNamed<Layer extends { name: string }>(
  path: string,
  layers: Layer[],
  names: string[],
): Layer[] {
  return [...new Set(names)].map((wanted) => {
    const layer =
      layers.find(({ name }) => name === wanted) ??
      layers.find(({ name }) => spelling(name) === spelling(wanted));
    if (!layer)
      throw new InputError(
        `${path}: no layer is named ${wanted}. Its layers are: ${layers.map(({ name }) => name).join(', ')}.`,
      );
    return layer;
  });
}

/** The layers to read where the user has named none. */
export function defaultLayers<Layer extends SceneLayer>(
  path: string,
  layers: Layer[],
): { layers: Layer[]; warnings: string[] } {
  const seen = layers.filter(({ features }) => features.length > 0);
  if (seen.length === 0) return { layers, warnings: [] };
  const evident = evidentLayer(layers);
  const others = seen
    .filter((layer) => layer !== evident)
    .map(({ name }) => name)
    .join(', ');
  if (!evident)
    throw new LayerNeeded(
      `${path}: it has several layers: ${others}. Choose with --layer, or in the app with From a file.`,
    );
  return {
    layers: [evident],
    warnings: others ? [`${path}: read the layer ${evident.name}, and not ${others}.`] : [],
  };
}

export function outlineOptions(layers: SceneLayer[]): OutlineOptions {
  const seen = layers.filter(({ features }) => features.length > 0);
  const { name = '', features = [] } = evidentLayer(layers) ?? seen[0] ?? {};
  const field = classFieldOf(features, true);
  const others = [...fieldsOf(features).keys()].filter(
    (other) => other !== field && !OTHER_FIELDS.includes(spelling(other)),
  );
  const isOurs = field === 'class' && fieldsOf(features).has('scene');
  return {
    layers: seen.map((layer) => ({
      name: layer.name,
      featureCount: layer.features.length,
      fields: [...fieldsOf(layer.features)].map(([own, value]) => ({
        name: own,
        example: String(value).slice(0, 40),
      })),
    })),
    suggested: { layers: [name], field },
    isSure: seen.length <= 1 && (others.length === 0 || isOurs),
  };
}
