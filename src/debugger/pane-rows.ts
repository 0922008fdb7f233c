// Chooses the registers and flags that a figure shows, from what its dry runs used.
import type { RunAnalysis, Session } from '../core/index.ts';
import type { SourceText } from './source-text.ts';
import type { PaneRows } from './variant.ts';

function findAliases({ machine }: Session, { lines }: SourceText): PaneRows['aliases'] {
  const listedNames = new Set(
    lines.flatMap(({ tokens }) => tokens.flatMap(([kind, text]) => (kind === 'r' ? [text.toLowerCase()] : []))),
  );
  const pairs = [...listedNames].map((alias) => [machine.architecture.registers.find(alias)?.name ?? alias, alias]);
  return Object.fromEntries(pairs.filter(([name, alias]) => name !== alias));
}

/** A register is shown by its name in `chosenNames`, or else by the widest that a dry run used. */
export function selectPaneRows(
  session: Session,
  dryRuns: Pick<RunAnalysis, 'registers' | 'flags' | 'smallSlots'>[],
  chosenNames: string[],
  assembly: SourceText,
): PaneRows {
  const { registers } = session.machine.architecture;
  const chosen = chosenNames.flatMap((name) => registers.find(name.toLowerCase().replace('%', '')) ?? []);
  const used = dryRuns
    .flatMap((run) => [...run.registers, ...run.flags].map((name) => registers.get(name)))
    .filter(({ whole }) => !chosen.some((other) => other.whole === whole))
    .sort((a, b) => a.bits - b.bits);
  const widest = new Map(used.map((register) => [register.whole, register])).values();
  const shown = [...widest, ...chosen].sort((a, b) => a.index - b.index);
  return {
    registers: shown.filter(({ group }) => group !== 'flag').map(({ name }) => name),
    flags: shown.filter(({ group }) => group === 'flag').map(({ name }) => name),
    aliases: findAliases(session, assembly),
    unit: dryRuns[0].smallSlots ? 4 : 8,
  };
}
