// The context word: the parts of the CPSR that decide how bytes are decoded, each where the CPSR has it.
import { MODES, findModeByCode, type Mode } from './banks.ts';

export const MODE_BITS = 0x1f;
export const THUMB = 0x20;
export const IT_BITS = 0x0600fc00;
/** A copy of SCR.NS, in a bit that the CPSR reserves, because it chooses between banks of CP15 registers. */
export const NON_SECURE = 0x100000;
/** Set when there is no operating system, in another reserved bit. Only then can floating point be disabled. */
export const BARE_METAL = 0x200000;

export function getMode(context: number): Mode {
  return findModeByCode(context & MODE_BITS) ?? MODES.usr;
}

/** Monitor mode is secure whatever SCR.NS says. */
export function isSecure(context: number): boolean {
  return !(context & NON_SECURE) || getMode(context) === MODES.mon;
}

/** The next instruction's condition in the high four bits, and what is left of the block in the low; 0 outside one. */
export function getItState(context: number): number {
  return ((context >> 8) & 0xfc) | ((context >> 25) & 3);
}

export function withItState(context: number, it: number): number {
  return (context & ~IT_BITS) | ((it & 0xfc) << 8) | ((it & 3) << 25);
}

export function advanceItState(it: number): number {
  return it & 7 ? (it & 0xe0) | ((it << 1) & 0x1f) : 0;
}

/** The context after an instruction that does not itself change it. */
export function advanceContext(context: number): number {
  return withItState(context, advanceItState(getItState(context)));
}

/** What an instruction sees when it reads pc. */
export function getVisiblePc(address: number, thumb: boolean): number {
  return address + (thumb ? 4 : 8);
}

/** What literals, `adr` and `blx` count from. */
export function getAlignedPc(address: number, thumb: boolean): number {
  return getVisiblePc(address, thumb) - (address & 3);
}
