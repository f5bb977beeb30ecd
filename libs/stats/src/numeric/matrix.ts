// Square symmetric matrices, row by row in one Float64Array. Every inner loop walks along rows.

function dot(x: Float64Array, xFrom: number, y: Float64Array, yFrom: number, length: number): number {
  // Four sums, so that each addition need not wait for the one before.
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    s0 += x[xFrom + i]! * y[yFrom + i]!;
    s1 += x[xFrom + i + 1]! * y[yFrom + i + 1]!;
    s2 += x[xFrom + i + 2]! * y[yFrom + i + 2]!;
    s3 += x[xFrom + i + 3]! * y[yFrom + i + 3]!;
  }
  for (; i < length; i++) s0 += x[xFrom + i]! * y[yFrom + i]!;
  return s0 + s1 + s2 + s3;
}

/** The x with L Lᵀ x = right. */
export function solve(lower: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  const x = right.slice();
  for (let i = 0; i < size; i++) x[i] = (x[i]! - dot(lower, i * size, x, 0, i)) / lower[i * size + i]!;
  for (let i = size - 1; i >= 0; i--) {
    x[i]! /= lower[i * size + i]!;
    for (let j = 0; j < i; j++) x[j]! -= lower[i * size + j]! * x[i]!;
  }
  return x;
}

/** matrix × x, of which only the lower triangle is read. */
function multiply(matrix: Float64Array, x: Float64Array): Float64Array {
  const size = x.length;
  const product = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    const own = x[i]!;
    let sum = matrix[i * size + i]! * own;
    for (let j = 0; j < i; j++) {
      const entry = matrix[i * size + j]!;
      sum += entry * x[j]!;
      product[j]! += entry * own;
    }
    product[i] = sum;
  }
  return product;
}

/** Of the residual's square, as a share of the first. */
const SOLVED = 1e-16;

/**
 * The x with matrix × x = right, by conjugate gradients scaled by the diagonal, or null if so many rounds do not
 * find it. Only the lower triangle is read. Where all are linked closely, ten rounds do the work of `cholesky`.
 */
export function solveIteratively(
  matrix: Float64Array,
  right: Float64Array,
  rounds: number,
): Float64Array | null {
  const size = right.length;
  const inner = (x: Float64Array, y: Float64Array) => dot(x, 0, y, 0, size);
  const x = new Float64Array(size);
  const residual = right.slice();
  let direction = new Float64Array(size);
  let previous = Infinity;
  for (let round = 0; round < rounds; round++) {
    if (inner(residual, residual) <= SOLVED * inner(right, right)) return x;
    const scaled = residual.map((value, i) => value / matrix[i * size + i]!);
    const current = inner(residual, scaled);
    direction = direction.map((value, i) => scaled[i]! + (current / previous) * value);
    const image = multiply(matrix, direction);
    const length = current / inner(direction, image);
    if (!(length > 0)) return null;
    for (let i = 0; i < size; i++) {
      x[i]! += length * direction[i]!;
      residual[i]! -= length * image[i]!;
    }
    previous = current;
  }
  return null;
}

export function symmetric(size: number, entry: (i: number, j: number) => number): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) matrix[i * size + j] = matrix[j * size + i] = entry(i, j);
  }
  return matrix;
}

const TILE = 4;

/** Adds `factor` times the entries from `start` to `end` of y's row `from` to those of the sum's row `to`. */
function addRow(
  sum: Float64Array,
  to: number,
  factor: number,
  y: Float64Array,
  from: number,
  size: number,
  start: number,
  end: number,
): void {
  for (let j = start; j < end; j++) sum[to * size + j]! += factor * y[from * size + j]!;
}

/**
 * Adds to `sum` what the tile of x at `top` and `left` gives to the columns from `start` to `end` of x y. Written out, each
 * entry that is read serves four products, which takes half the time of going row by row.
 */
function addTile(
  sum: Float64Array,
  x: Float64Array,
  y: Float64Array,
  size: number,
  top: number,
  left: number,
  start: number,
  end: number,
): void {
  if (Math.max(top, left) + TILE > size) {
    for (let i = top; i < Math.min(top + TILE, size); i++) {
      for (let k = left; k < Math.min(left + TILE, size); k++)
        addRow(sum, i, x[i * size + k]!, y, k, size, start, end);
    }
    return;
  }
  const a = top * size;
  const b = a + size;
  const c = b + size;
  const d = c + size;
  const a0 = x[a + left]!;
  const a1 = x[a + left + 1]!;
  const a2 = x[a + left + 2]!;
  const a3 = x[a + left + 3]!;
  const b0 = x[b + left]!;
  const b1 = x[b + left + 1]!;
  const b2 = x[b + left + 2]!;
  const b3 = x[b + left + 3]!;
  const c0 = x[c + left]!;
  const c1 = x[c + left + 1]!;
  const c2 = x[c + left + 2]!;
  const c3 = x[c + left + 3]!;
  const d0 = x[d + left]!;
  const d1 = x[d + left + 1]!;
  const d2 = x[d + left + 2]!;
  const d3 = x[d + left + 3]!;
  for (let j = start, at = left * size + start; j < end; j++, at++) {
    const y0 = y[at]!;
    const y1 = y[at + size]!;
    const y2 = y[at + 2 * size]!;
    const y3 = y[at + 3 * size]!;
    sum[a + j]! += a0 * y0 + a1 * y1 + a2 * y2 + a3 * y3;
    sum[b + j]! += b0 * y0 + b1 * y1 + b2 * y2 + b3 * y3;
    sum[c + j]! += c0 * y0 + c1 * y1 + c2 * y2 + c3 * y3;
    sum[d + j]! += d0 * y0 + d1 * y1 + d2 * y2 + d3 * y3;
  }
}

/** x y, where that is known to be symmetric. `firstColumn` can skip the zeros that start a row of x. */
function symmetricProduct(
  x: Float64Array,
  y: Float64Array,
  size: number,
  firstColumn: (row: number) => number,
): Float64Array {
  const product = new Float64Array(size * size);
  for (let top = 0; top < size; top += TILE) {
    const end = Math.min(top + TILE, size);
    for (let left = firstColumn(top); left < size; left += TILE)
      addTile(product, x, y, size, top, left, 0, end);
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) product[j * size + i] = product[i * size + j]!;
  return product;
}

/** The lower triangle L with L Lᵀ = matrix, or null if the matrix is not positive definite. */
export function cholesky(matrix: Float64Array, size: number): Float64Array | null {
  // Until an entry of L is known, its place holds the products of the tiles to its left.
  const lower = new Float64Array(size * size);
  const transposed = new Float64Array(size * size);
  for (let top = 0; top < size; top += TILE) {
    const bottom = Math.min(top + TILE, size);
    for (let left = 0; left <= top; left += TILE) {
      for (let i = top; i < bottom; i++) {
        for (let j = left; j < left + TILE && j <= i; j++) {
          const known = lower[i * size + j]! + dot(lower, i * size + left, lower, j * size + left, j - left);
          const rest = matrix[i * size + j]! - known;
          if (i === j && !(rest > 0)) return null;
          transposed[j * size + i] = lower[i * size + j] =
            i === j ? Math.sqrt(rest) : rest / lower[j * size + j]!;
        }
      }
      if (left < top) addTile(lower, lower, transposed, size, top, left, left + TILE, bottom);
    }
    for (let i = top; i < bottom; i++) lower.fill(0, i * size + i + 1, i * size + bottom);
  }
  return lower;
}

/** The inverse of L Lᵀ. */
export function invert(lower: Float64Array, size: number): Float64Array {
  // The inverse of L, each row from those above it.
  const rows = new Float64Array(size * size);
  const transposed = new Float64Array(size * size);
  for (let top = 0; top < size; top += TILE) {
    for (let left = 0; left < top; left += TILE) addTile(rows, lower, rows, size, top, left, 0, left + TILE);
    for (let i = top; i < Math.min(top + TILE, size); i++) {
      for (let k = top; k < i; k++) addRow(rows, i, lower[i * size + k]!, rows, k, size, 0, k + 1);
      for (let j = 0; j <= i; j++) {
        transposed[j * size + i] = rows[i * size + j] =
          (Number(i === j) - rows[i * size + j]!) / lower[i * size + i]!;
      }
    }
  }
  return symmetricProduct(transposed, rows, size, (row) => row);
}

/** bread × filling × bread. */
export function sandwich(bread: Float64Array, filling: Float64Array, size: number): Float64Array {
  const half = new Float64Array(size * size);
  for (let top = 0; top < size; top += TILE) {
    for (let left = 0; left < size; left += TILE) addTile(half, filling, bread, size, top, left, 0, size);
  }
  return symmetricProduct(bread, half, size, () => 0);
}

/** xᵀ matrix x. */
export function quadraticForm(matrix: Float64Array, x: Float64Array): number {
  return x.reduce((sum, value, i) => sum + value * dot(matrix, i * x.length, x, 0, x.length), 0);
}
