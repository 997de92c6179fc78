import fc from 'fast-check';
import { expect, it } from 'vitest';
import { namedColumns, numberAt, parseTable } from '#main/formats/table/read-table';
import { InputError } from '#main/shared/input-error';

function read(text) {
  const table = parseTable(text, 'table.csv');
  const { columns, records } = namedColumns(table, { a: ['a'], b: ['b'] });
  return records.map((row) => [numberAt(table, row, columns.a), numberAt(table, row, columns.b)]);
}

it.each([
  'a,b\n1.5,2\n3,4.25',
  '\uFEFFA;B\r\n1,5;2\r\n;\r\n3;4,25\r\n',
  'Flight 7, morning\n\n b (px)\ta\n2\t1,5\n4,25\t3\n',
  'sep=;\n# note\n;a;b;\n;1.5;2;\n;3;4.25;',
  'Title,\na,b\n"1,5",2\n3,"4,25"',
])('reads %j', (text) => expect(read(text).flat()).toEqual([1.5, 2, 3, 4.25]));

it('names what is ambiguous or wrong', () => {
  expect(() => read('a;b\n1,234;2')).toThrow(/line 2.*decimal mark/);
  expect(() => read('a,b\n1,x')).toThrow(/line 2, column 2/);
  expect(() => read('a,c\n1,2')).toThrow(/no column is named b/);
});

it('gives numbers or an input error for any text', () => {
  const piece = fc.constantFrom('a', 'b', ',', ';', '\n', '"', '1', '.', '\t', ' ', '#', 'a,b\n');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      try {
        return read(pieces.join(''))
          .flat()
          .every((value) => typeof value === 'number');
      } catch (error) {
        return error instanceof InputError;
      }
    }),
  );
});
