// Which library functions depend on the stack, as measured with Debian's glibc 2.36 and libgcc 12 for ordinary
// arguments. Host code needs no stack, so without this a call that crashes on a real system would succeed.
import type { ArchitectureName } from '../abi/targets.ts';
import { raise } from '../machine/trap.ts';
import type { Call } from './call.ts';
import { readString } from './memory.ts';
import { findOutputFile } from './streams.ts';

function matchAny(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);
}

const COMMON_LEAVES = String.raw`
  (?:__)?mem(?:cpy|move|set)(?:_chk)? memchr (?:__)?bzero bcopy st[rp]cpy strnlen strchr index fileno
  is[a-z]+ __isnan[fl]? to(?:upper|lower) __ctype_\w+ __errno_location __errno __error __main (?:l|ll|imax)?abs
  (?:sqrt|fabs|floor|ceil|trunc|round|rint|copysign|fmin|fmax)f?
  __(?:bswap|popcount|parity|clz|ctz|ffs|clrsb)[sd]i2`;

/** The functions that never access memory through sp. Every other ARM function saves registers there. */
const LEAF_FUNCTIONS: Partial<Record<ArchitectureName, RegExp>> = {
  arm64: matchAny(String.raw`${COMMON_LEAVES}
    memcmp bcmp strlen strn?(?:case)?cmp strrchr rindex _exit _Exit l?l?div (?:floor|ceil|trunc|round)l
    (?:nearbyint|fmod|fma|l?lround|l?lrint|frexp|modf|pow|exp|exp2|expm1|log|log2|log1p|hypot|asin|acos|atan)f?
    (?:sin|cos|tan|sincos)f __aarch64_\w+ __(?!popcount|fix|float)\w+ti[234] __fixuns[sd]f[dt]i __float\w+[sdt]itf
    __(?:add|sub|div)tf3 __(?:extend[sd]f|unord|eq|ne|lt|le|gt|ge)tf2 _+chkstk_darwin`),
  armv7: matchAny(String.raw`${COMMON_LEAVES}
    (?:sqrt|fabs|rint|copysign)l (?:lround|frexp|modf|hypot|acos)f __u?divsi3 __(?:mul|ashl|ashr|lshr)di3
    __(?:add|sub|mul|div)sf3 __(?:extendsf|truncdf|unord|eq|ne|lt|le|gt|ge)[sd]f2 __fix(?:uns)?[sd]fsi __fixuns[sd]fdi
    __float(?:un)?[sd]isf __gnu_thumb1_case_\w+
    __aeabi_(?:mem\w+|u?idiv|lmul|l[la]s[lr]|f(?:add|r?sub|mul|div)|[fd]cmpun|f2d|\w+2f|[fd]2(?:u?iz|ulz)|read_tp)`),
};

/** These keep a `FILE` or a `__float128` in their frame, and store to it with `movaps`. */
const ALIGNED_FRAME_FUNCTIONS = /asprintf|sscanf|^__\w+tf(?:[23]|[sdt]i|[sd]f2)?$/;
/** A longer set of characters takes the generic path, which clears a table with `movaps`. */
const MAX_VECTOR_SET_LENGTH = 16;

function usesAlignedVectorStores(call: Call, name: string, values: bigint[]): boolean {
  const { processor, target, callee } = call;
  if (target.system === 'windows') return false;
  // A variadic prologue saves xmm0 to xmm7 unless al is 0.
  if (callee.signature.named !== undefined && processor.get('al') !== 0n) return true;
  if (target.system !== 'linux') return false;
  // For an unbuffered stream, `vfprintf` builds a temporary `FILE`.
  const printsTo = /^(?:__)?v?(f?)printf(?:_chk)?$/.exec(name);
  if (printsTo) return findOutputFile(call, printsTo[1] ? values[0] : undefined)?.isUnbuffered ?? false;
  if (/^str(?:c?spn|pbrk)$/.test(name)) return readString(processor, values[1]).length > MAX_VECTOR_SET_LENGTH;
  return ALIGNED_FRAME_FUNCTIONS.test(name);
}

/** Below these, the processor faults: at `movaps`, at any A64 access through sp, and at `push` or `strd`. */
const HARDWARE_ALIGNMENTS: Record<ArchitectureName, number> = { 'x86-64': 16, i386: 1, arm64: 16, armv7: 4 };

/** Faults if the real function named `name`, given the arguments `values`, would fault with this sp. */
export function checkStackAlignment(call: Call, name: string, values: bigint[]): void {
  const { architecture } = call.target;
  const alignment = HARDWARE_ALIGNMENTS[architecture];
  if (call.callerSp % BigInt(alignment) === 0n) return;
  if (name === 'free' && values[0] === 0n) return;
  const leaves = LEAF_FUNCTIONS[architecture];
  const faults = leaves ? !leaves.test(name) : usesAlignedVectorStores(call, name, values);
  if (faults) raise({ kind: 'misaligned-call', alignment });
}
