import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { assemble, launch } from '../../index.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/system/${name}`, import.meta.url), 'utf8');

// A program asks for an interrupt by putting its number in r6.
const LINES = [undefined, 'irq', 'fiq'];
const HOST = `
  .macro raise_irq
  mov r6, #1
  .endm
  .macro raise_fiq
  mov r6, #2
  .endm
  .macro acknowledge
  .endm
`;

const ENABLE_FLOAT = 'mov r0, #0xf00000\nmcr p15, 0, r0, c1, c0, 2\nmov r0, #0x40000000\nvmsr fpexc, r0\n';

async function start(text) {
  const { program, diagnostics } = await assemble(text, { target: 'armv7-bare' });
  expect(diagnostics).toEqual([]);
  const { session } = await launch(program, {});
  const addressOf = (label) => program.symbols.find(({ name }) => name === label).address;
  return { machine: session.machine, addressOf };
}

describe('the system level, against qemu-system-arm', () => {
  it.each(Object.entries(JSON.parse(fixture('recorded.json')).logs))('%s', async (name, real) => {
    const { machine, addressOf } = await start(`${HOST}${fixture('prelude.inc')}${fixture(name)}finish: b finish\n`);
    const [log, finish] = ['log', 'finish'].map(addressOf);
    while (machine.pc !== finish && !machine.stop && machine.steps < 5000) {
      machine.step();
      const line = LINES[Number(machine.get('r6'))];
      if (line) machine.raiseInterrupt(line);
      machine.set('r6', 0n);
    }
    const length = (Number(machine.get('r7')) - log) / 4;
    const ours = Array.from({ length }, (_, index) => machine.memory.peekValue(log + 4 * index, 4).toString(16));
    expect(ours).toEqual(real.split(' '));
    expect(machine.pc).toBe(finish);
  });
});

describe('what the emulator lacks', () => {
  it.each([
    ['mov r0, #1\nmcr p15, 0, r0, c1, c0, 0', 'SCTLR.M'],
    ['mcr p15, 0, r0, c2, c0, 0', 'p15, 0, c2, c0, 0'],
    ['msr cpsr_x, #0x200', 'CPSR.E'],
    ['mov r0, #0x80000000\nmcr p15, 0, r0, c1, c0, 2', 'CPACR.ASEDIS'],
    ['.inst 0xf1010200', 'setend'],
    ['.inst 0xe12fff20', 'bxj'],
    ['adr r0, 1f + 1\nbx r0\n.thumb\n1: .inst.n 0xb658', 'setend'],
    [`${ENABLE_FLOAT}.inst 0xf2100b00`, 'vqdmulh'],
    [`${ENABLE_FLOAT}.inst 0xf3bb0500`, 'vrecpe'],
    ['.inst 0xe000009f', '.inst 0xe000009f'],
  ])('is a fault, not an exception: %s', async (text, name) => {
    const { machine } = await start(`_start: ${text}`);
    machine.run(10);
    expect(machine.stop).toEqual({ kind: 'fault', trap: { kind: 'unsupported', name } });
  });
});

// The expected values are from the manual's pseudocode for exception entry and its table of asynchronous masks.
describe('SCR', () => {
  const enterNonSecure = (scr) => `
    _start: adr r0, monitor
    mcr p15, 0, r0, c12, c0, 1
    cps #0x16
    mov r0, #${scr}
    mcr p15, 0, r0, c1, c1, 0
    cps #0x13
    mov r1, #0xf0000000
    ldr r0, [r1]
    .balign 32
    monitor: .space 32`;

  it('routes an external abort to Monitor mode when EA is set', async () => {
    const { machine, addressOf } = await start(enterNonSecure(0x39));
    machine.run(8);
    expect(machine.pc).toBe(addressOf('monitor') + 0x10);
    expect(['dfsr', 'dfar', 'dfsr_ns', 'lr_mon'].map((name) => machine.get(name))).toEqual([8n, 0xf0000000n, 0n, 36n]);
  });

  it.each([
    [0x05, true],
    [0x15, false],
  ])('decides by FW whether CPSR.F masks an FIQ routed to Monitor mode: %d', async (scr, interruptible) => {
    const { machine } = await start(enterNonSecure(scr));
    machine.run(6);
    expect(machine.interruptible).toBe(interruptible);
  });
});
