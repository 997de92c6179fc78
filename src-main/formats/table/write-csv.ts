import Papa from 'papaparse';

export type CsvValue = string | number | boolean | null | undefined;

/** CSV that spreadsheets open as UTF-8, and in which a name such as `=1+1` stays text. */
export function toCsv(fields: string[], data: CsvValue[][]): string {
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse({ fields, data }, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
