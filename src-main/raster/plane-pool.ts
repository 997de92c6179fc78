import type { Plane } from '#main/shared/raster';

/** Lends planes to work that needs many for a moment. Fresh memory costs more than a kernel's pass over it. */
export class PlanePool {
  private readonly planes: Plane[] = [];
  private lent = 0;

  /** Its values are left over from an earlier use. */
  take(length: number): Plane {
    if (!(this.planes[this.lent]?.length >= length)) this.planes[this.lent] = new Float32Array(length);
    return this.planes[this.lent++].subarray(0, length);
  }

  /** The planes that `use` takes go back when it returns. */
  within<Result>(use: () => Result): Result {
    const { lent } = this;
    try {
      return use();
    } finally {
      this.lent = lent;
    }
  }
}

let kept: WeakRef<PlanePool> | undefined;

/** This thread's pool. The garbage collector may take it back between tasks. */
export function planePool(): PlanePool {
  const pool = kept?.deref() ?? new PlanePool();
  kept = new WeakRef(pool);
  return pool;
}
