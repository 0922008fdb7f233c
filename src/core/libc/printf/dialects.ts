import type { Target } from '../../abi/targets.ts';
import { formatHex } from '../../bytes.ts';

/** What C leaves to each library's `printf`. */
export interface Dialect {
  pointer(address: bigint): string;
  nullString(precision: number | undefined): string;
  /** With its sign, if it shows one. `isDefault` marks the NaN of an invalid operation. */
  nan(sign: string, isDefault: boolean): string;
  /** Whether `%a` shifts a subnormal number until its first digit is 1. */
  normalizes?: boolean;
  /** Whether `%a` keeps trailing zeros. */
  padsHex?: boolean;
  /** Whether it knows the sizes `I`, `I32` and `I64`. */
  microsoftSizes?: boolean;
  /** The size of `wchar_t`, where it is not 4. */
  wideSize?: number;
  /** Where it differs from the target's. */
  longDoubleBits?: number;
}

const BSD: Dialect = {
  pointer: (address) => formatHex(address),
  nullString: (precision) => '(null)'.slice(0, precision),
  nan: () => 'nan',
  normalizes: true,
};

const GLIBC: Dialect = {
  pointer: (address) => (address ? BSD.pointer(address) : '(nil)'),
  nullString: (precision = Infinity) => (precision < 6 ? '' : '(null)'),
  nan: (sign) => `${sign}nan`,
};

export const MINGW: Dialect = {
  ...BSD,
  pointer: (address) => address.toString(16).padStart(16, '0'),
  microsoftSizes: true,
  wideSize: 2,
  longDoubleBits: 80,
};

const UCRT: Dialect = {
  ...MINGW,
  pointer: (address) => MINGW.pointer(address).toUpperCase(),
  nan: (sign, isDefault) => (isDefault ? '-nan(ind)' : `${sign}nan`),
  normalizes: false,
  padsHex: true,
  longDoubleBits: undefined,
};

export const DIALECTS: Record<Target['system'], Dialect> = { linux: GLIBC, apple: BSD, windows: UCRT, bare: BSD };
