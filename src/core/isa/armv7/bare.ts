// What a processor with no operating system does about traps and interrupts: it takes an exception.
import { Graph } from '../../machine/graph.ts';
import { IrBuilder } from '../../machine/ir-builder.ts';
import type { Platform, Processor } from '../../machine/processor.ts';
import type { AccessKind, Trap } from '../../machine/trap.ts';
import { getBankedName, CORE_REGISTERS, MODES, type Mode } from './banks.ts';
import { advanceContext, BARE_METAL, isSecure, getMode, NON_SECURE, THUMB } from './context.ts';
import type { Decoder } from './decoder.ts';
import { getSecurityBankedName, PC, STATUS_REGISTERS } from './registers.ts';

interface Exception {
  vector: number;
  mode: Mode;
  /** The masks that it sets, unless it is taken to Hyp or Monitor mode. */
  masks: string;
  /** How far past the instruction lr points, in ARM and in Thumb. Calls have none: they link to the next one. */
  link?: readonly [number, number];
}

const EXCEPTIONS = {
  undefined: { vector: 0x04, mode: MODES.und, masks: 'i', link: [4, 2] },
  svc: { vector: 0x08, mode: MODES.svc, masks: 'i' },
  smc: { vector: 0x08, mode: MODES.mon, masks: '' },
  hvc: { vector: 0x08, mode: MODES.hyp, masks: '' },
  'prefetch-abort': { vector: 0x0c, mode: MODES.abt, masks: 'ai', link: [4, 4] },
  'data-abort': { vector: 0x10, mode: MODES.abt, masks: 'ai', link: [8, 8] },
  irq: { vector: 0x18, mode: MODES.irq, masks: 'ai', link: [4, 4] },
  fiq: { vector: 0x1c, mode: MODES.fiq, masks: 'aif', link: [4, 4] },
} satisfies Record<string, Exception>;

type ExceptionName = keyof typeof EXCEPTIONS;

const HYP_TRAP_VECTOR = 0x14;
const HIGH_VECTORS = 0xffff0000;
const SCTLR_HIGH_VECTORS = 1 << 13;
const SCTLR_THUMB_EXCEPTIONS = 1 << 30;
/** By CPSR mask, the bit of SCR that routes the exceptions of that kind to Monitor mode: EA, IRQ and FIQ. */
const SCR_ROUTING = { a: 1 << 3, i: 1 << 1, f: 1 << 2 };
const SCR_FW = 1 << 4;

/** The status code of each fault: in the short format of DFSR and IFSR, and in the long format of HSR. */
const FAULT_STATUS = {
  alignment: { short: 0x01, long: 0x21 },
  debug: { short: 0x02, long: 0x22 },
  external: { short: 0x08, long: 0x10 },
};
const DFSR_WNR = 1 << 11;
const HSR_WNR = 1 << 6;
const HSR_IL = 1 << 25;
const HSR_CLASS_OFFSET = 26;
/** HSR.EC. An undefined instruction has class 0, and no other field. */
const HSR_CLASSES = { svc: 0x11, hvc: 0x12, 'prefetch-abort': 0x21, 'data-abort': 0x25 };

interface Fault {
  cause: keyof typeof FAULT_STATUS;
  access: AccessKind;
  address?: bigint;
}

interface EntryOptions {
  /** The instruction that has yet to run: after a call the next one, by default the one at pc. */
  resumeAt?: number;
  /** What HSR receives if the exception is taken to Hyp mode. An interrupt leaves HSR unchanged. */
  syndrome?: number;
  /** Whether SCR routes the exception to Monitor mode. */
  toMonitor?: boolean;
}

export function readCpsr(processor: Pick<Processor, 'get' | 'context'>): bigint {
  const rest = BigInt(processor.context & ~(NON_SECURE | BARE_METAL));
  return STATUS_REGISTERS.reduce((cpsr, { name, offset }) => cpsr | (processor.get(name) << BigInt(offset)), rest);
}

function isScrSet(processor: Processor, mask: number): boolean {
  return (Number(processor.get('scr')) & mask) !== 0;
}

function getTargetMode(processor: Processor, { mode }: Exception, toMonitor = false): Mode {
  if (mode === MODES.mon || toMonitor) return MODES.mon;
  return getMode(processor.context) === MODES.hyp ? MODES.hyp : mode;
}

/** Entry to Hyp mode does not mask the exceptions that SCR routes to Monitor mode. */
function getEntryMasks(processor: Processor, exception: Exception, mode: Mode): Iterable<string> {
  if (mode !== MODES.hyp) return mode === MODES.mon ? 'aif' : exception.masks;
  return Object.entries(SCR_ROUTING).flatMap(([mask, routing]) => (isScrSet(processor, routing) ? [] : mask));
}

function enterException(processor: Processor, name: ExceptionName, options: EntryOptions): void {
  const { resumeAt = processor.pc, syndrome, toMonitor } = options;
  const exception: Exception = EXCEPTIONS[name];
  const { context } = processor;
  const from = getMode(context);
  const mode = getTargetMode(processor, exception, toMonitor);
  const get = (register: string): number =>
    Number(processor.get(getSecurityBankedName(register, isSecure(context) || mode === MODES.mon)));
  const set = (register: string, value: number): void => processor.set(register, BigInt(value >>> 0));

  if (!exception.link) processor.context = advanceContext(context);
  processor.set(getBankedName('spsr', mode), readCpsr(processor));
  const toHyp = mode === MODES.hyp;
  if (toHyp) set('elr_hyp', resumeAt);
  else set(getBankedName('lr', mode), resumeAt + (exception.link?.[context & THUMB ? 1 : 0] ?? 0));
  if (toHyp && syndrome !== undefined) set('hsr', syndrome);
  for (const mask of getEntryMasks(processor, exception, mode)) set(mask, 1);
  if (from === MODES.mon) set('scr', get('scr') & ~1);
  set('exclusive', 0);

  const control = get(toHyp ? 'hsctlr' : 'sctlr');
  const ordinaryTable = control & SCTLR_HIGH_VECTORS ? HIGH_VECTORS : get('vbar');
  const table = toHyp ? get('hvbar') : mode === MODES.mon ? get('mvbar') : ordinaryTable;
  const world = from === MODES.mon ? 0 : context & NON_SECURE;
  processor.context = mode.code | BARE_METAL | world | (control & SCTLR_THUMB_EXCEPTIONS ? THUMB : 0);
  processor.enterException(name, table + (toHyp && from !== mode ? HYP_TRAP_VECTOR : exception.vector), resumeAt);
}

function takeAbort(processor: Processor, { cause, access, address }: Fault): void {
  const name = access === 'execute' ? 'prefetch-abort' : 'data-abort';
  const side = access === 'execute' ? 'i' : 'd';
  const toMonitor = cause === 'external' && isScrSet(processor, SCR_ROUTING.a);
  const mode = getTargetMode(processor, EXCEPTIONS[name], toMonitor);
  const { short, long } = FAULT_STATUS[cause];
  const isWrite = access === 'write';
  // HDFAR and HIFAR are the Secure copies of DFAR and IFAR.
  const secure = isSecure(processor.context) || mode !== MODES.abt;
  if (address !== undefined) processor.set(getSecurityBankedName(`${side}far`, secure), address);
  if (mode !== MODES.hyp)
    processor.set(getSecurityBankedName(`${side}fsr`, secure), BigInt(short | (isWrite ? DFSR_WNR : 0)));
  const syndrome = (HSR_CLASSES[name] << HSR_CLASS_OFFSET) | (isWrite ? HSR_WNR : 0) | long;
  enterException(processor, name, { syndrome, toMonitor });
}

function takeCall(processor: Processor, name: 'svc' | 'hvc' | 'smc', immediate: number, resumeAt: number): void {
  if (name === 'smc') return enterException(processor, name, { resumeAt });
  const lengthBit = resumeAt - processor.pc === 4 ? HSR_IL : 0;
  const syndrome = (HSR_CLASSES[name] << HSR_CLASS_OFFSET) | lengthBit | (immediate & 0xffff);
  enterException(processor, name, { resumeAt, syndrome });
}

/** In the Non-secure state, CPSR.F does not mask an FIQ that is routed to Monitor mode while SCR.FW is clear. */
function isMasked(processor: Processor, line: string): boolean {
  if (line === 'irq') return processor.get('i') === 1n;
  const isReserved = isScrSet(processor, SCR_ROUTING.f) && !isScrSet(processor, SCR_FW) && !isSecure(processor.context);
  return processor.get('f') === 1n && !isReserved;
}

/** The first access of the instruction at pc. With the registers given as constants, its address folds to one. */
function getFirstAccess(processor: Processor, decoder: Decoder): Omit<Fault, 'cause'> {
  const { pc, context } = processor;
  const graph = new Graph();
  for (const name of CORE_REGISTERS.slice(0, PC)) {
    graph.assign(processor.register(name).word, graph.constant(Number(processor.get(name))));
  }
  const builder = new IrBuilder(graph, pc, 4, context);
  decoder.decode(processor.loadBytes(BigInt(pc), 4), pc, context)?.lower(builder);
  const [{ address }] = [...builder.loads, ...builder.stores];
  return { address: BigInt(address.words[0].value >>> 0), access: builder.loads.length === 0 ? 'write' : 'read' };
}

function handleTrap(processor: Processor, trap: Trap, next: number, decoder: Decoder): boolean {
  switch (trap.kind) {
    case 'undefined-instruction':
    case 'privileged-instruction':
      enterException(processor, 'undefined', { syndrome: 0 });
      return true;
    case 'system-call':
      takeCall(processor, trap.gate as 'svc' | 'hvc' | 'smc', trap.immediate, next);
      return true;
    case 'breakpoint':
      takeAbort(processor, { cause: 'debug', access: 'execute' });
      return true;
    case 'misaligned-pc':
      takeAbort(processor, { cause: 'alignment', access: 'execute', address: BigInt(processor.pc) });
      return true;
    case 'misaligned-access':
      takeAbort(processor, { cause: 'alignment', ...getFirstAccess(processor, decoder) });
      return true;
    case 'unmapped':
    case 'protected':
      takeAbort(processor, { cause: 'external', access: trap.access, address: trap.address });
      return true;
    default:
      return false;
  }
}

export function createBarePlatform(decoder: Decoder): Platform {
  return {
    handle: (processor, trap, next) => handleTrap(processor, trap, next, decoder),
    interrupts: {
      lines: ['fiq', 'irq'],
      isMasked,
      take: (processor, line) =>
        enterException(processor, line as ExceptionName, {
          toMonitor: isScrSet(processor, SCR_ROUTING[line === 'fiq' ? 'f' : 'i']),
        }),
    },
  };
}
