// Reading and writing the CPSR from an instruction.
import type { Value } from '../../machine/value.ts';
import { getBankedName, MODES } from './banks.ts';
import { IT_BITS, MODE_BITS, NON_SECURE, THUMB } from './context.ts';
import type { Core } from './core.ts';
import { STATUS_REGISTERS } from './registers.ts';

/** The flags, which are all that User mode may change. */
export const APSR_BITS = 0xf80f0000;
export const EXECUTION_BITS = IT_BITS | THUMB;
const BIG_ENDIAN_BIT = 9;
const MASKED_BY = { a: 'abort', i: 'irq', f: 'fiq' };

/** As `mrs` gives it: the Thumb bit and the IT state read as zero. */
export function readStatus(core: Core): Value {
  const mode = core.word(core.mode.code);
  return STATUS_REGISTERS.reduce((status, { name, offset }) => status.insert(offset, core.read(name)), mode);
}

/** The name of the current mode's SPSR. Where there is none, the instruction is refused. */
export function getSpsrName(core: Core): string | undefined {
  if (core.mode.banked.includes('spsr')) return getBankedName('spsr', core.mode);
  core.refuse();
  return undefined;
}

/** The mode that results from asking for `requested`: the current one, if that is no mode or is out of reach. */
function getGrantedMode(core: Core, requested: Value, returning: boolean): Value {
  const { mode, secure, context } = core;
  const reachable = Object.values(MODES).filter((other) => {
    if (!returning && (mode === MODES.hyp || other === MODES.hyp)) return false;
    if (other === MODES.hyp) return mode === MODES.mon && context & NON_SECURE;
    return other !== MODES.mon || secure;
  });
  const set = reachable.reduce((bits, { code }) => bits | (1 << code), 0);
  return core.word(set).shr(requested).bit(0).select(requested, mode.code);
}

/** Writes the bits in `mask`, as far as the current mode may. */
export function writeStatus(core: Core, status: Value, mask: number): void {
  const allowed = core.privileged ? mask : mask & APSR_BITS;
  core.builder.annotation =
    allowed || core.privileged ? { kind: 'masks', exceptions: MASKED_BY } : { kind: 'ignored', mode: core.mode.title };
  if ((mask >> BIG_ENDIAN_BIT) & 1)
    core.builder.raise({ kind: 'unsupported', name: 'CPSR.E' }, status.bit(BIG_ENDIAN_BIT));
  for (const { name, offset, bits } of STATUS_REGISTERS) {
    if ((allowed >> offset) & 1) core.write(name, status.extract(offset, bits));
  }
  if (!(allowed & MODE_BITS)) return;
  const execution = allowed & EXECUTION_BITS;
  const mode = getGrantedMode(core, status.and(MODE_BITS), execution !== 0);
  core.builder.setContext(mode.or(status.and(execution)).or(core.context & ~(MODE_BITS | execution)));
}

/** Restores the whole CPSR, by default from the SPSR, and goes on at `address`. */
export function returnFromException(core: Core, address: Value, from?: Value): void {
  const saved = from ? undefined : getSpsrName(core);
  const status = saved ? core.read(saved) : from;
  if (!status) return;
  writeStatus(core, status, -1);
  const unit = status.and(THUMB).eq(0).select(core.word(~3), ~1);
  core.builder.returnFromException(address.and(unit).from(address.origin));
}
