/**
 * The micro-ops that compute, each on signed 32-bit words. The interpreter and the constant directory call these
 * functions; the compiler pastes their bodies, which `npm run generate` copies into operations.generated.ts.
 */
export const OPERATIONS = {
  add: (a, b) => (a + b) | 0,
  sub: (a, b) => (a - b) | 0,
  mul: (a, b) => Math.imul(a, b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  shr: (a, b) => (a >>> b) | 0,
  sar: (a, b) => a >> b,
  eq: (a, b) => +(a === b),
  ltU: (a, b) => +(a >>> 0 < b >>> 0),
  ltS: (a, b) => +(a < b),
  select: (a, b, c) => (a !== 0 ? b : c),
  clz: (a) => Math.clz32(a),
  divU: (a, b) => ((a >>> 0) / (b >>> 0)) | 0,
  divS: (a, b) => (a / b) | 0,
  // The double product is within 2^11 of the truth; taking away the exact low word leaves a multiple of 2^32 to round to.
  mulHighU: (a, b) => (((a >>> 0) * (b >>> 0) - (Math.imul(a, b) >>> 0)) / 4294967296 + 0.5) | 0,
} satisfies Record<string, (a: number, b: number, c: number) => number>;

export type Operation = keyof typeof OPERATIONS;
