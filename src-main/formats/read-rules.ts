import { CLASSIFY_LIMITS, type Rule } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { readText } from './read-text';
import { fieldOf, readYaml } from './read-yaml';
import { namedColumns, readTable } from './table/read-table';

const CLASS_KEYS = ['class', 'name', 'label', 'code'];
const CONDITION_KEYS = ['condition', 'when', 'expression', 'expr', 'rule', 'if'];

function fromDocument(path: string, document: unknown): Rule[] {
  const listed = fieldOf(document, 'rules') ?? document;
  const entries = Array.isArray(listed)
    ? listed
    : Object.entries(typeof listed === 'object' && listed ? listed : {}).map(([name, condition]) => ({
        [name]: condition,
      }));
  // A mapping's whole-number keys come back in their own order, not the file's, and the order of rules matters.
  if (
    !Array.isArray(listed) &&
    entries.length > 1 &&
    entries.some((entry) => /^\d+$/.test(Object.keys(entry)[0]))
  ) {
    throw new InputError(
      `${path}: with numbers as classes, write the rules as a list, each starting with "- ".`,
    );
  }
  return entries.map((entry, at) => {
    const pairs = Object.entries(entry ?? {});
    const [className, condition] =
      pairs.length === 1
        ? pairs[0]
        : [CLASS_KEYS, CONDITION_KEYS].map((keys) =>
            keys.map((key) => fieldOf(entry, key)).find((value) => value != null),
          );
    if (className == null || condition == null || typeof condition === 'object')
      throw new InputError(
        `${path}: rule ${at + 1} needs a class and a condition, as in "water: nir < 500".`,
      );
    return { className: String(className).trim(), condition: String(condition) };
  });
}

async function fromLines(path: string): Promise<Rule[]> {
  return (await readText(path)).split(/\r\n?|\n/).flatMap((line, at) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, className, condition] = /^\s*([^:]+?)\s*:(.+)$/.exec(line) ?? [];
    if (!condition)
      throw new InputError(
        `${path}, line ${at + 1}: expected a class, a colon and a condition, as in "water: nir < 500".`,
      );
    return [{ className, condition: condition.trim() }];
  });
}

async function fromTable(path: string): Promise<Rule[]> {
  const { columns, records } = namedColumns(await readTable(path), {
    className: CLASS_KEYS.slice(0, 3),
    condition: CONDITION_KEYS,
  });
  return records.map(({ line, cells }) => {
    const rule = { className: cells[columns.className], condition: cells[columns.condition] };
    if (!rule.className || !rule.condition)
      throw new InputError(`${path}, line ${line}: a rule needs a class and a condition.`);
    return rule;
  });
}

/** Decision rules in order: lines of `class: condition`, or the same as YAML, JSON or a table. */
export async function readRules(path: string): Promise<Rule[]> {
  const rules = /\.(json|ya?ml)$/i.test(path)
    ? fromDocument(path, await readYaml(path))
    : await (/\.[ct]sv$/i.test(path) ? fromTable(path) : fromLines(path));
  if (rules.length === 0 || rules.length > CLASSIFY_LIMITS.rules)
    throw new InputError(`${path}: expected 1 to ${CLASSIFY_LIMITS.rules} rules, got ${rules.length}.`);
  return rules;
}
