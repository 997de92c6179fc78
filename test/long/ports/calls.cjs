// Kernel calls as bytes. A value is its kind and size (32 bits each), a double, and then its items. A call is a list.

/** In the order of ArgumentKind in native/kernels/call.h. */
const KINDS = [
  Number,
  Array,
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];
const HEADER_BYTES = 16;

const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

function encode(value) {
  const header = Buffer.alloc(HEADER_BYTES);
  if (typeof value !== 'object') {
    header.writeDoubleLE(Number(value), 8);
    return header;
  }
  const kind = KINDS.findIndex((type) => value instanceof type);
  header.writeUInt32LE(value instanceof Uint8ClampedArray ? KINDS.indexOf(Uint8Array) : kind);
  header.writeUInt32LE(value.length, 4);
  return Buffer.concat([header, ...(Array.isArray(value) ? value.map(encode) : [bytesOf(value)])]);
}

/** All the values in these bytes. A number comes as an array of one, which keeps its bits. */
function decode(bytes) {
  let at = 0;
  const take = (type, count) => {
    const array = new type(count);
    at += bytes.copy(bytesOf(array), 0, at, at + array.byteLength);
    return array;
  };
  const next = () => {
    const [kind, size] = take(Uint32Array, 2);
    const number = take(Float64Array, 1);
    if (KINDS[kind] === Number) return number;
    return KINDS[kind] === Array ? Array.from({ length: size }, next) : take(KINDS[kind], size);
  };
  const values = [];
  while (at < bytes.length) values.push(next());
  return values;
}

module.exports = { bytesOf, decode, encode };
