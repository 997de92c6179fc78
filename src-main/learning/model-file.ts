import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { InputError } from '#main/shared/input-error';
import { packArrays } from './model-schemas';

export interface ModelFormat {
  name: string;
  version: number;
}

/** Packed or unpacked. A band predictor of 4,000 samples and ten bands is a fifth of this. */
export const MAX_MODEL_BYTES: number = 500 * 2 ** 20;

/** Gzipped JSON. Its checksum shows damage, and the same model always gives the same bytes. */
export function encodeModel({ name, version }: ModelFormat, model: object): Uint8Array {
  return gzipSync(JSON.stringify({ format: name, formatVersion: version, ...model }, packArrays), {
    level: 1,
  });
}

/** Unpacks a model file, and returns a function that gives its contents once they pass a schema. */
export function decodeModel(
  format: ModelFormat,
  bytes: Uint8Array,
  fileName: string,
): <Value>(schema: z.ZodType<Value>) => Value {
  let json: unknown;
  try {
    json = JSON.parse(gunzipSync(bytes, { maxOutputLength: MAX_MODEL_BYTES, chunkSize: 2 ** 20 }).toString());
  } catch (error) {
    throw new InputError(
      `${fileName}: the file is damaged, or is not a Bandsight model (${(error as Error).message}).`,
    );
  }
  const version = z.object({ format: z.literal(format.name), formatVersion: z.int() }).safeParse(json)
    .data?.formatVersion;
  if (version === undefined) throw new InputError(`${fileName}: not a Bandsight model of this kind.`);
  if (version !== format.version) {
    throw new InputError(
      `${fileName}: the model has format ${version}, and this Bandsight reads format ${format.version}.`,
    );
  }
  return (schema) => {
    const { data, error } = schema.safeParse(json);
    if (!error) return data;
    throw new InputError(
      `${fileName}: the model is damaged at ${error.issues[0].path.join('.')}: ${error.issues[0].message}.`,
    );
  };
}
