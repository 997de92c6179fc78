import jsep from 'jsep';
import { bandMathsKernels, OPERATIONS } from '#main/kernels/band-maths';
import { type Band, isMeasured, physicalValue, unitSymbol } from '#main/shared/band';
import { LONGEST_EXPRESSION } from '#main/shared/imagery/formula';
import { InputError } from '#main/shared/input-error';
import type { Plane } from '#main/shared/raster';
import { bandsNamed } from './bands-named';

/** A band's name as a formula must write it. */
const inFormula = (name: string): string => (/^[a-z_]\w*(\.[a-z_]\w*)?$/i.test(name) ? name : `"${name}"`);

type Operation = (typeof OPERATIONS)[number];
/** Pairs of an operation and its argument. */
type Code = number[];

for (const [word, precedence] of Object.entries({ or: 1, OR: 1, and: 2, AND: 2, '=': 6, '<>': 6 }))
  jsep.addBinaryOp(word, precedence);
for (const power of ['^', '**']) jsep.addBinaryOp(power, 11, true);
for (const word of ['not', 'NOT']) jsep.addUnaryOp(word);

const SYNONYMS: Record<string, string> = {
  '&&': 'and',
  '||': 'or',
  '**': '^',
  '=': '==',
  '<>': '!=',
  '!': 'not',
  ln: 'log',
  pow: '^',
};
const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];
const FUNCTIONS = 'abs, sqrt, log, log10, exp, pow, min, max, if, at, scaled, celsius';
const DEEPEST = 200;

const canonical = (word: string): string =>
  Object.hasOwn(SYNONYMS, word.toLowerCase()) ? SYNONYMS[word.toLowerCase()] : word.toLowerCase();
const step = (operation: Operation, argument: number = 0): Code => [OPERATIONS.indexOf(operation), argument];
const apply = (operation: Operation, ...operands: Code[]): Code => [...operands.flat(), ...step(operation)];
const isUnary = (node: jsep.Expression, operator: string): boolean =>
  node.type === 'UnaryExpression' && canonical(String(node.operator)) === operator;

/** Turns a parsed expression into a program for the kernel. Nothing in it is ever run as JavaScript. */
class Compiler {
  /** The positions of the bands that it reads. */
  readonly inputs: number[] = [];

  constructor(private readonly bands: Band[]) {}

  compile(parsed: jsep.Expression, depth: number = 0): Code {
    if (depth > DEEPEST) throw new InputError('it is nested too deeply.');
    const node = parsed as jsep.CoreExpression;
    const inner = (child: jsep.Expression): Code => this.compile(child, depth + 1);
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string') return this.read(this.bandOf(node));
        if (node.value !== null && Number.isFinite(Math.fround(Number(node.value))))
          return step('constant', Number(node.value));
        break;
      case 'Identifier':
      case 'MemberExpression':
        return this.read(this.bandOf(node));
      case 'UnaryExpression':
        if (node.operator === '~') break;
        return node.operator === '+'
          ? inner(node.argument)
          : apply(node.operator === '-' ? 'negate' : 'not', inner(node.argument));
      case 'BinaryExpression':
        return this.binary(node, inner);
      case 'ConditionalExpression':
        return apply('choose', ...[node.test, node.consequent, node.alternate].map(inner));
      case 'CallExpression':
        return this.call(canonical(String(node.callee.name)), node, inner);
    }
    throw new InputError(
      'expected one formula, with an operator between its parts and a point in its decimals.',
    );
  }

  private read(band: number): Code {
    if (!this.inputs.includes(band)) this.inputs.push(band);
    return step('band', this.inputs.indexOf(band));
  }

  /** A name, a quoted name, `b3` for the third band, or `at(842)` for the nearest to a wavelength. */
  private bandOf(parsed: jsep.Expression): number {
    const node = parsed as jsep.CoreExpression;
    if (node.type === 'CallExpression' && node.callee.name === 'at' && node.arguments.length === 1) {
      const gaps = this.bands.map((band) =>
        isMeasured(band) && band.wavelengthNm !== null
          ? Math.abs(band.wavelengthNm - Number(node.arguments[0].value))
          : Infinity,
      );
      const nearest = gaps.indexOf(Math.min(...gaps));
      if (gaps[nearest] <= Math.max(25, this.bands[nearest]?.widthNm ?? 0)) return nearest;
      throw new InputError(`the scene has no band at ${node.arguments[0].value} nm.`);
    }
    const name = String(
      node.type === 'MemberExpression'
        ? `${node.object.name}.${node.property.name}`
        : (node.name ?? node.value),
    );
    const numbered = this.bands.filter(({ role }) => role === 'measurement' || role === 'context')[
      Number(/^b(\d+)$/i.exec(name)?.[1]) - 1
    ];
    return numbered && !this.bands.some((band) => band.name === name)
      ? this.bands.indexOf(numbered)
      : bandsNamed(this.bands, [name], inFormula)[0];
  }

  private binary(node: jsep.BinaryExpression, inner: (child: jsep.Expression) => Code): Code {
    const operator = canonical(node.operator);
    const { left, right } = node;
    // The parser binds "not" and a minus sign tighter than people do.
    if (isUnary(left, 'not') && COMPARISONS.includes(operator))
      return apply('not', inner({ ...node, left: left.argument as jsep.Expression }));
    if (isUnary(left, 'not') && operator !== 'and' && operator !== 'or')
      throw new InputError('put what "not" applies to in brackets.');
    if (isUnary(left, '-') && operator === '^')
      throw new InputError('-a^b is ambiguous. Write -(a^b) or pow(-a, b).');
    if (/[<>]/.test(operator) && left.type === 'BinaryExpression' && /[<>]/.test(String(left.operator)))
      throw new InputError('write a < b and b < c, not a < b < c.');
    if (operator === '>' || operator === '>=')
      return apply(operator === '>' ? '<' : '<=', inner(right), inner(left));
    if (operator === '!=') return apply('not', apply('==', inner(left), inner(right)));
    if (!OPERATIONS.includes(operator as Operation))
      throw new InputError(`there is no operator ${node.operator}.`);
    return apply(operator as Operation, inner(left), inner(right));
  }

  private call(name: string, node: jsep.CallExpression, inner: (child: jsep.Expression) => Code): Code {
    const given = node.arguments;
    const wanted =
      name === 'if' ? 3 : name === '^' ? 2 : name === 'min' || name === 'max' ? Math.max(2, given.length) : 1;
    if (name !== '^' && !FUNCTIONS.split(', ').includes(name))
      throw new InputError(
        `there is no function ${node.callee.name ?? 'of that kind'}. There are ${FUNCTIONS}.`,
      );
    if (given.length !== wanted)
      throw new InputError(`${node.callee.name} takes ${wanted} in its brackets, not ${given.length}.`);
    if (name === 'at') return this.read(this.bandOf(node));
    if (name === 'scaled' || name === 'celsius') {
      const index = this.bandOf(given[0]);
      const band = this.bands[index];
      if (name === 'celsius' && !unitSymbol(band))
        throw new InputError(`band ${band.name} has no unit of temperature. Give it one in the band table.`);
      const zero = physicalValue(band, 0);
      const gain = band.scale / (band.unit === 'centikelvin' ? 100 : 1);
      return zero === 0 && gain === 1
        ? this.read(index)
        : apply('*', apply('+', this.read(index), step('constant', zero / gain)), step('constant', gain));
    }
    const operands = given.map(inner);
    if (name === 'log10') return apply('/', apply('log', operands[0]), step('constant', Math.LN10));
    if (name === 'if') return apply('choose', ...operands);
    return wanted === 1
      ? apply(name as Operation, operands[0])
      : operands.reduce((a, b) => apply(name as Operation, a, b));
  }
}

export interface CompiledExpression {
  /** The bands that it reads, and whose planes `combine` takes in this order. */
  inputs: number[];
  combine(planes: Plane[]): Plane;
}

/** Computed in floating point on stored values. Where an input is invalid or the result is not finite, there is no data. */
export function compileExpression(expression: string, bands: Band[]): CompiledExpression {
  const compiler = new Compiler(bands);
  try {
    if (expression.length > LONGEST_EXPRESSION)
      throw new InputError(`it may have ${LONGEST_EXPRESSION} characters.`);
    const code = compiler.compile(jsep(expression.replace(/−/g, '-')));
    // A constant is valid wherever the first band is.
    const program = new Float32Array(
      compiler.inputs.length ? code : apply('+', code, apply('*', step('band'), step('constant'))),
    );
    return {
      inputs: compiler.inputs.length ? compiler.inputs : [0],
      combine(planes) {
        const out = new Float32Array(planes[0].length);
        bandMathsKernels.evaluate(planes, program, out);
        return out;
      },
    };
  } catch (error) {
    const cause = (error as Error).message.replace(/^./, (first) => first.toLowerCase()).replace(/\.?$/, '.');
    throw new InputError(`"${expression.slice(0, 80)}": ${cause}`);
  }
}
