import type { Convention } from './convention.ts';
import { CONVENTIONS } from './conventions.ts';
import type { Target } from './targets.ts';

/** A helper that compilers call in mid-prologue, at any alignment, trusting it to change `scratch` alone. */
function createHelperConvention(base: Convention, scratch: string[], integerResults: string[]): Convention {
  const calleeSaved = base.calleeSaved.filter((name) => !scratch.includes(name));
  return {
    ...base,
    scratch,
    integerResults,
    calleeSaved,
    floatResults: [],
    conditionFlags: [],
    stackAlignment: 4,
    shadowSpace: 0,
  };
}

/** The convention that a function's name reveals, or else the target's own. */
export function getConvention(symbol: string, target: Target): Convention {
  const usual = CONVENTIONS[target.convention];
  // Clang's outliner makes a function of any repeated run of instructions, whatever registers they change.
  if (/^_?OUTLINED_FUNCTION_/.test(symbol)) return { ...usual, integerResults: usual.scratch, calleeSaved: [] };
  const isSwift = /^_?\$[sS]/.test(symbol);
  switch (target.architecture) {
    case 'i386': {
      const thunk = /^__(?:x86|i686)\.get_pc_thunk\.(\w\w)$/.exec(symbol);
      if (thunk) return createHelperConvention(usual, [`e${thunk[1]}`], [`e${thunk[1]}`]);
      if (symbol === '___chkstk_ms') return createHelperConvention(usual, [], []);
      if (/^@\w+@\d+$/.test(symbol)) return CONVENTIONS.fastcall;
      return /^\w+@\d+$/.test(symbol) ? CONVENTIONS.stdcall : usual;
    }
    case 'x86-64':
      if (symbol === '__security_check_cookie') return createHelperConvention(usual, ['rcx'], []);
      // Microsoft's manual lets `__chkstk` change r10 and r11, but Clang keeps values there across an `alloca`.
      if (/^_+chkstk(_ms|_darwin)?$/.test(symbol)) return createHelperConvention(usual, [], []);
      return isSwift ? CONVENTIONS['swift-x86-64'] : usual;
    case 'arm64':
      if (/^_+chkstk_darwin$/.test(symbol)) return createHelperConvention(usual, ['x16', 'x17'], []);
      if (symbol.startsWith('__aarch64_')) return createHelperConvention(usual, ['x0', 'x15', 'x16', 'x17'], ['x0']);
      return isSwift ? CONVENTIONS['swift-arm64'] : usual;
    case 'armv7': {
      if (symbol.startsWith('__gnu_thumb1_case_')) return createHelperConvention(usual, [], []);
      if (!symbol.startsWith('__aeabi_')) return usual;
      const soft = CONVENTIONS['aapcs32-soft'];
      if (symbol === '__aeabi_read_tp') return createHelperConvention(soft, ['r0', 'r12'], ['r0']);
      return { ...soft, integerResults: soft.integerArguments };
    }
  }
}
