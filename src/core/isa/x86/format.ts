import { formatHex } from '../../bytes.ts';
import { REP, type Instruction, type MemoryOperand, type Operand } from './instruction.ts';
import { hasField } from './definition.ts';
import { SIZED } from './slot.ts';

export const SUFFIXES: Readonly<Record<number, string>> = { 8: 'b', 16: 'w', 32: 'l', 64: 'q' };
export const SIZE_KEYWORDS: Readonly<Record<number, string>> = {
  8: 'byte',
  16: 'word',
  32: 'dword',
  64: 'qword',
  80: 'tbyte',
  128: 'xmmword',
};

/** Small numbers are counts and offsets; large ones are more often addresses and masks. */
function formatNumber(value: bigint): string {
  if (value < 0n) return `-${formatNumber(-value)}`;
  return value < 4096n ? `${value}` : formatHex(value);
}

function formatRegister(name: string): string {
  return name.replace(/^st(\d)/, 'st($1)');
}

function formatDisplacement({ base, index, displacement, addressBits }: MemoryOperand): string {
  if (!base && !index) return formatNumber(BigInt.asUintN(addressBits, displacement));
  return displacement === 0n ? '' : formatNumber(displacement);
}

function formatAttOperand(operand: Operand): string {
  if (operand.kind === 'register') return `%${formatRegister(operand.name)}`;
  if (operand.kind !== 'memory') return `${operand.kind === 'immediate' ? '$' : ''}${formatNumber(operand.value)}`;
  const { segment, base, index, scale } = operand;
  const registers = `${base ? `%${base}` : ''}${index ? `,%${index},${scale}` : ''}`;
  return `${segment ? `%${segment}:` : ''}${formatDisplacement(operand)}${registers && `(${registers})`}`;
}

function formatIntelOperand(operand: Operand): string {
  if (operand.kind === 'register') return formatRegister(operand.name);
  if (operand.kind !== 'memory') return formatNumber(operand.value);
  const { bits, segment, base, index, scale } = operand;
  const terms = [base, index && `${index}*${scale}`, formatDisplacement(operand)].filter(Boolean);
  const size = bits ? `${SIZE_KEYWORDS[bits]} ptr ` : '';
  return `${size}${segment ? `${segment}:` : ''}[${terms.join(' + ').replace('+ -', '- ')}]`;
}

function getPrefixWords(
  { definition, prefixes: { lock, repeat, segment } }: Instruction,
  isIndirect: boolean,
): string[] {
  const words = lock ? ['lock'] : [];
  if (isIndirect && segment === 'ds') words.push('notrack');
  if (repeat === undefined || repeat === definition.prefix) return words;
  return [...words, repeat === REP ? 'rep' : /^(j|call|ret)/.test(definition.mnemonic) ? 'bnd' : 'repne'];
}

/** Whether the size is neither the usual one nor shown by a register. */
function needsSuffix({ definition, size, wordBits, operands }: Instruction): boolean {
  if (definition.slots.some((slot, index) => slot.register?.bits === SIZED && operands[index].kind === 'register'))
    return false;
  return definition.wordSized ? size !== wordBits : definition.slots.some((slot) => slot.memoryBits === SIZED);
}

/** AT&T syntax reverses the operands of every instruction but `enter`. */
export function orderOperands<T>(operands: T[], mnemonic: string, isIntel: boolean): T[] {
  return isIntel || mnemonic.startsWith('enter') ? operands : operands.toReversed();
}

export function format(instruction: Instruction, dialect = 'att'): string {
  const { definition, size } = instruction;
  const isIndirect = (definition.mnemonic === 'call' || definition.mnemonic === 'jmp') && hasField(definition, 'rm');
  const isIntel = dialect === 'intel';
  const operands = orderOperands(instruction.operands, definition.mnemonic, isIntel).map(
    isIntel ? formatIntelOperand : formatAttOperand,
  );
  const showsSize = isIntel
    ? needsSuffix(instruction) && !operands.some((text) => text.includes('ptr'))
    : needsSuffix(instruction) || /^mov[sz]x/.test(definition.mnemonic);
  const mnemonic = `${isIntel ? definition.mnemonic : (definition.att ?? definition.mnemonic)}${showsSize ? SUFFIXES[size] : ''}`;
  const star = isIndirect && !isIntel ? '*' : '';
  return [...getPrefixWords(instruction, isIndirect), mnemonic, star + operands.join(', ')].join(' ').trimEnd();
}
