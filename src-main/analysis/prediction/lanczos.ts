const MAX_STEPS = 64;
const TOLERANCE = 1e-8;

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Of a tridiagonal matrix with eigenvalues in 0..`limit`, by bisection on Sturm's count of those above a value. */
function secondOfTridiagonal(diagonal: number[], beside: number[], limit: number): number {
  let low = 0;
  let high = limit;
  for (let halving = 0; halving < 42; halving++) {
    const middle = (low + high) / 2;
    let above = 0;
    for (let i = 0, pivot = 1; i < diagonal.length; i++) {
      pivot = diagonal[i] - middle - (i > 0 ? beside[i - 1] ** 2 / pivot : 0);
      if (pivot >= 0) above++;
    }
    if (above >= 2) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The second largest eigenvalue of a correlation matrix, given as its product with a vector. Lanczos iteration
 * needs about a dozen products, where a full decomposition would cost a hundred times as much.
 */
export function secondEigenvalue(times: (vector: Float64Array) => Float64Array, start: Float64Array): number {
  const basis: Float64Array[] = [];
  const diagonal: number[] = [];
  const beside: number[] = [];
  let vector = start;
  let length = Math.sqrt(dot(start, start));
  let estimate = 0;
  for (let step = 0; step < MAX_STEPS && length > TOLERANCE; step++) {
    for (let i = 0; i < vector.length; i++) vector[i] /= length;
    basis.push(vector);
    vector = times(vector);
    diagonal.push(dot(vector, basis[step]));
    for (const earlier of basis) {
      const along = dot(vector, earlier);
      for (let i = 0; i < vector.length; i++) vector[i] -= along * earlier[i];
    }
    length = Math.sqrt(dot(vector, vector));
    beside.push(length);
    const previous = estimate;
    estimate = secondOfTridiagonal(diagonal, beside, start.length);
    if (step > 2 && estimate - previous < TOLERANCE * estimate) break;
  }
  return estimate;
}
