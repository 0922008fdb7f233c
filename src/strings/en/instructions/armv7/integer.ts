import { createDescription, mergeDescriptions, type Descriptions } from '../../../shared/descriptions.ts';

const SIZES = { '': 'word', b: 'byte', h: 'halfword' };

const transfers = Object.entries(SIZES).map(([letter, size]) => {
  const sized = letter ? ` ${size}` : '';
  const part = letter ? `the lowest ${size} of a register` : 'a register';
  return createDescription({
    [`ldr${letter}`]: [
      `Load register${sized}`,
      `Copies a ${size} from memory into a register${letter ? ', and fills the rest with zeros' : ''}.`,
    ],
    [`str${letter}`]: [`Store register${sized}`, `Copies ${part} into memory.`],
    [`ldr${letter}t`]: [`Load register${sized}, unprivileged`, `Loads a ${size} with only the rights of User mode.`],
    [`str${letter}t`]: [`Store register${sized}, unprivileged`, `Stores a ${size} with only the rights of User mode.`],
    ...(letter && {
      [`ldrs${letter}`]: [
        `Load register signed ${size}`,
        `Copies a ${size} from memory into a register, and fills the rest with its sign bit.`,
      ],
      [`ldrs${letter}t`]: [
        `Load register signed ${size}, unprivileged`,
        `Loads and sign-extends a ${size} with only the rights of User mode.`,
      ],
    }),
  });
});

const exclusives = Object.entries({ ...SIZES, d: 'doubleword' }).map(([letter, size]) =>
  createDescription({
    [`ldrex${letter}`]: [`Load ${size} exclusive`, `Loads a ${size} and reserves its address for an exclusive store.`],
    [`strex${letter}`]: [
      `Store ${size} exclusive`,
      `Stores a ${size} only if its address is still reserved, and gives 0 if it did or 1 if not.`,
    ],
  }),
);

const DIRECTIONS = {
  '': ['', 'from an address upward'],
  ib: [', increment before', 'from one word above an address, upward'],
  da: [', decrement after', 'from an address downward'],
  db: [', decrement before', 'from one word below an address, downward'],
};

const blocks = Object.entries(DIRECTIONS).map(([ending, [title, where]]) =>
  createDescription({
    [`ldm${ending}`]: [`Load multiple${title}`, `Loads a list of registers from memory, ${where}.`],
    [`stm${ending}`]: [`Store multiple${title}`, `Stores a list of registers in memory, ${where}.`],
    [`srs${ending}`]: [`Store return state${title}`, `Stores lr and the SPSR on a chosen mode’s stack, ${where}.`],
    [`rfe${ending}`]: [`Return from exception${title}`, `Loads pc and the CPSR from memory, ${where}.`],
  }),
);

const single = createDescription({
  mov: ['Move', 'Copies a register or a constant into a register.'],
  mvn: ['Move not', 'Copies a value into a register with every bit flipped.'],
  movw: ['Move wide', 'Puts a 16-bit constant in a register, and clears its top half.'],
  movt: ['Move top', 'Puts a 16-bit constant in the top half of a register, and keeps the bottom half.'],
  adr: ['Form an address', 'Works out the address of a nearby label from pc.'],
  add: ['Add', 'Adds two values.'],
  addw: ['Add wide', 'Adds a constant of up to 12 bits.'],
  adc: ['Add with carry', 'Adds two values and the carry flag, to continue a longer addition.'],
  sub: ['Subtract', 'Subtracts the last operand from the one before it.'],
  subw: ['Subtract wide', 'Subtracts a constant of up to 12 bits.'],
  sbc: ['Subtract with carry', 'Subtracts, and takes one more away if the carry flag is clear.'],
  rsb: ['Reverse subtract', 'Subtracts a register from the last operand.'],
  rsc: [
    'Reverse subtract with carry',
    'Subtracts a register from the last operand, less one if the carry flag is clear.',
  ],
  neg: ['Negate', 'Subtracts a register from zero.'],
  and: ['Bitwise and', 'Keeps the bits that are set in both values.'],
  orr: ['Bitwise or', 'Sets the bits that are set in either value.'],
  orn: ['Bitwise or not', 'Sets the bits that are set in the first value or clear in the second.'],
  eor: ['Bitwise exclusive or', 'Sets the bits in which two values differ.'],
  bic: ['Bit clear', 'Clears the bits of the first value that are set in the second.'],
  cmp: ['Compare', 'Subtracts only to set the flags, and throws the result away.'],
  cmn: ['Compare negative', 'Adds only to set the flags, which compares with the second value’s negative.'],
  tst: ['Test', 'Sets the flags from the bits that two values share.'],
  teq: ['Test equivalence', 'Sets the flags from the bits in which two values differ.'],
  lsl: ['Logical shift left', 'Moves the bits left and fills with zeros, doubling the value at each place.'],
  lsr: ['Logical shift right', 'Moves the bits right and fills with zeros, halving an unsigned value at each place.'],
  asr: [
    'Arithmetic shift right',
    'Moves the bits right and fills with the sign bit, halving a signed value at each place.',
  ],
  ror: ['Rotate right', 'Moves the bits right, and brings those that fall off back in at the top.'],
  rrx: ['Rotate right with extend', 'Moves the bits one place right, and brings the carry flag in at the top.'],
  mul: ['Multiply', 'Multiplies two registers and keeps the low 32 bits.'],
  mla: ['Multiply accumulate', 'Multiplies two registers and adds a third.'],
  mls: ['Multiply and subtract', 'Multiplies two registers and subtracts the product from a third.'],
  clz: ['Count leading zeros', 'Counts the zero bits above the highest set bit.'],
  rbit: ['Reverse bits', 'Puts the 32 bits in the opposite order.'],
  rev: ['Reverse bytes', 'Puts the four bytes in the opposite order.'],
  rev16: ['Reverse bytes in halfwords', 'Swaps the two bytes of each half.'],
  revsh: ['Reverse bytes in a signed halfword', 'Swaps the two low bytes, and sign-extends the result.'],
  bfc: ['Bit field clear', 'Clears a run of bits and keeps the rest.'],
  bfi: ['Bit field insert', 'Replaces a run of bits with the low bits of another register.'],

  push: ['Push', 'Lowers sp and stores a list of registers on the stack, the lowest-numbered at the lowest address.'],
  pop: ['Pop', 'Loads a list of registers from the stack and raises sp; with pc in the list, it also returns.'],
  ldrd: ['Load register dual', 'Loads two registers from neighbouring words.'],
  strd: ['Store register dual', 'Stores two registers in neighbouring words.'],
  swp: ['Swap', 'Loads a word and stores another in its place, in one step.'],
  swpb: ['Swap byte', 'Loads a byte and stores another in its place, in one step.'],
  clrex: ['Clear exclusive', 'Drops the reservation that an exclusive load made.'],
  pld: ['Preload data', 'Hints that an address will soon be read.'],
  pldw: ['Preload data for writing', 'Hints that an address will soon be written.'],
  pli: ['Preload instruction', 'Hints that the code at an address will soon run.'],

  b: ['Branch', 'Jumps to a label.'],
  bl: ['Branch with link', 'Calls a function: puts the return address in lr, and jumps.'],
  blx: ['Branch with link and exchange', 'Calls a function as `bl` does, and can switch between ARM and Thumb.'],
  bx: ['Branch and exchange', 'Jumps to the address in a register, whose lowest bit chooses Thumb or ARM.'],
  cbz: ['Compare and branch on zero', 'Jumps a short way forward if a register is zero.'],
  cbnz: ['Compare and branch on nonzero', 'Jumps a short way forward unless a register is zero.'],
  tbb: ['Table branch byte', 'Jumps forward by twice the byte that an index picks from a table.'],
  tbh: ['Table branch halfword', 'Jumps forward by twice the halfword that an index picks from a table.'],
  it: ['If-then', 'Makes up to four following Thumb instructions conditional.'],

  nop: ['No operation', 'Does nothing.'],
  yield: ['Yield', 'Hints that another thread could use the processor.'],
  wfe: ['Wait for event', 'Lets the processor rest until an event is signalled.'],
  wfi: ['Wait for interrupt', 'Lets the processor rest until an interrupt arrives.'],
  sev: ['Send event', 'Wakes processors that are waiting for an event.'],
  dmb: ['Data memory barrier', 'Makes other processors see earlier memory accesses before later ones.'],
  dsb: ['Data synchronisation barrier', 'Waits until every earlier memory access has finished.'],
  isb: ['Instruction synchronisation barrier', 'Fetches the following instructions afresh.'],
  mrs: ['Move from special register', 'Copies a status register, or another mode’s register, into a core register.'],
  msr: ['Move to special register', 'Writes a status register, or another mode’s register.'],
  cps: ['Change processor state', 'Switches to another mode, if the current one is privileged.'],
  cpsie: ['Change processor state, interrupts enabled', 'Unmasks the kinds of interrupt that it lists.'],
  cpsid: ['Change processor state, interrupts disabled', 'Masks the kinds of interrupt that it lists.'],
  svc: ['Supervisor call', 'Asks the operating system for a service, by taking an exception.'],
  smc: ['Secure monitor call', 'Takes an exception to Monitor mode.'],
  hvc: ['Hypervisor call', 'Takes an exception to Hyp mode.'],
  eret: ['Exception return', 'Goes back to the interrupted code, and restores the CPSR from the SPSR.'],
  bkpt: ['Breakpoint', 'Stops for a debugger.'],
  udf: ['Permanently undefined', 'Always traps as an undefined instruction.'],
  mrc: ['Move from coprocessor', 'Copies a system control register into a core register.'],
  mcr: ['Move to coprocessor', 'Copies a core register into a system control register.'],
});

export const integerInstructions: Descriptions = mergeDescriptions([single, ...transfers, ...exclusives, ...blocks]);
