// Written out here because the library for it takes 0.2 s to load, most of the command line's start-up budget.

/** Stirling's series, after shifting the argument to where it is exact to double precision. */
function logGamma(x: number): number {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const square = x * x;
  const series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * square)) / square) / square) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

const logBeta = (a: number, b: number) => logGamma(a) + logGamma(b) - logGamma(a + b);

/** The regularised incomplete beta function, by its continued fraction. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let [fraction, above, below] = [1, 1, 0];
  for (let n = 1; n < 10_000; n++) {
    const m = Math.floor(n / 2);
    const term = (x * (n % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + n - 1) * (a + n));
    below = 1 / (1 + term * below);
    above = 1 + term / above;
    fraction *= above * below;
    if (Math.abs(above * below - 1) < 1e-15) break;
  }
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta(a, b)) / (a * fraction);
}

/** The chance that Student's t exceeds `t`: a one-sided p-value. */
export function studentTail(t: number, degrees: number): number {
  const tail = incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5) / 2;
  return t < 0 ? 1 - tail : tail;
}

/** The value that Student's t exceeds with the chance `tail`, which is at most one half. */
export function studentCritical(tail: number, degrees: number): number {
  const logScale = -Math.log(degrees) / 2 - logBeta(degrees / 2, 0.5);
  // The tail is convex, so Newton's method climbs from 0 to the answer and never overshoots.
  let t = 0;
  for (let step = Infinity; step > 1e-10 * t; t += step) {
    const density = Math.exp(logScale - ((degrees + 1) / 2) * Math.log1p((t * t) / degrees));
    step = (studentTail(t, degrees) - tail) / density;
  }
  return t;
}

const known = new Map<number, Map<number, number>>();

/** How many standard errors an interval reaches to each side, if each side is to miss with the chance `tail`. */
export function criticalValue(tail: number, degrees: number): number {
  // Between 1 and 2 degrees the value falls from 12.7 to 4.3, so few are not rounded to whole ones.
  const rounded = Math.max(1, degrees < 10 ? Math.floor(10 * degrees) / 10 : Math.floor(degrees));
  const ofTail = known.get(tail) ?? known.set(tail, new Map()).get(tail)!;
  if (!ofTail.has(rounded)) ofTail.set(rounded, studentCritical(tail, rounded));
  return ofTail.get(rounded)!;
}

export const critical95 = (degrees: number) => criticalValue(0.025, degrees);
