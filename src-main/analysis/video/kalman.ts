/** Variances, in px and frames. */
const MEASUREMENT = 1;
const ACCELERATION = 0.3;
const FIRST_SPEED = 36;

/** A constant-velocity Kalman filter in the plane. Both axes have the same noise, and so share one covariance. */
export class KalmanFilter {
  private vx: number = 0;
  private vy: number = 0;
  private position: number = MEASUREMENT;
  private cross: number = 0;
  private speed: number = FIRST_SPEED;

  constructor(
    public x: number,
    public y: number,
  ) {}

  /** The standard deviation of the next measurement about the prediction, px. */
  get uncertainty(): number {
    return Math.sqrt(this.position + MEASUREMENT);
  }

  /** One frame on: x = F x, P = F P F' + Q. */
  predict(): void {
    this.x += this.vx;
    this.y += this.vy;
    this.position += 2 * this.cross + this.speed + ACCELERATION / 4;
    this.cross += this.speed + ACCELERATION / 2;
    this.speed += ACCELERATION;
  }

  /** K = P H' / (H P H' + R), x += K (z - H x), P -= K H P. */
  correct(x: number, y: number): void {
    const gain = this.position / (this.position + MEASUREMENT);
    const speedGain = this.cross / (this.position + MEASUREMENT);
    const dx = x - this.x;
    const dy = y - this.y;
    this.x += gain * dx;
    this.y += gain * dy;
    this.vx += speedGain * dx;
    this.vy += speedGain * dy;
    this.speed -= speedGain * this.cross;
    this.cross *= 1 - gain;
    this.position *= 1 - gain;
  }
}
