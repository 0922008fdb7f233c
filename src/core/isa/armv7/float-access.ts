// Whether VFP and Advanced SIMD instructions may run: the manual's CheckAdvSIMDOrVFPEnabled().
import type { Value } from '../../machine/value.ts';
import { MODES } from './banks.ts';
import { BARE_METAL } from './context.ts';
import type { Core } from './core.ts';

export const CPACR_FULL_ACCESS = 0x00f00000;
export const FPEXC_EN = 0x40000000;
const CPACR_CP10_OFFSET = 20;
const NSACR_CP10_BIT = 10;

/** Whether NSACR lets the current security state use coprocessors 10 and 11. */
export function isGrantedByNsacr(core: Core): Value {
  return core.secure ? core.builder.constant(1, 1) : core.read('nsacr').bit(NSACR_CP10_BIT);
}

/** CPACR does not apply to Hyp mode. Its field is 1 for privileged access and 3 for full access. */
function isGrantedByCpacr(core: Core): Value {
  if (core.mode === MODES.hyp) return core.builder.constant(1, 1);
  const field = core.read('cpacr').extract(CPACR_CP10_OFFSET, 2);
  return core.privileged ? field.bit(0) : field.eq(3);
}

/** Under an operating system the unit is always enabled, so no check is emitted. FPEXC.EN does not guard FPEXC. */
export function checkFloatAccess(core: Core, needsEnableBit = true): void {
  if (!(core.context & BARE_METAL)) return;
  const check = (isEnabled: Value, disabledBy: string): void =>
    core.builder.raise({ kind: 'undefined-instruction', disabledBy }, isEnabled.not());
  check(isGrantedByNsacr(core), 'NSACR');
  check(isGrantedByCpacr(core), 'CPACR');
  if (needsEnableBit) check(core.read('fpexc').and(FPEXC_EN).ne(0), 'FPEXC.EN');
}
