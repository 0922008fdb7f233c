import { formatHex, formatHexBytes, type Session, type StepRecord } from '../../core/index.ts';

/** One line of `callret trace`. */
export function formatTraceLine(session: Session, record: StepRecord): string {
  const { instruction, address, writes, stores, transfer, exception } = record;
  const symbolicAddress = session.locate(address);
  const text =
    instruction?.decoded.text(session.program.dialect) ??
    (symbolicAddress?.kind === 'library' && !exception ? `<${symbolicAddress.name}>` : '');
  const changes = [
    ...writes
      .filter(({ register, before, after }) => register.group !== 'flag' || before !== after)
      .map(({ register, after }) => `${register.name}=${formatHex(after)}`),
    ...stores.map(
      (store) => `[${formatHex(store.address)}]=${store.size > 16 ? `(${store.size} bytes)` : formatHex(store.value)}`,
    ),
    ...(transfer?.taken ? [`${session.machine.architecture.pcName}=${formatHex(transfer.target)}`] : []),
    ...(exception ? [`exception=${exception}`] : []),
    ...(session.stop?.kind === 'fault' ? ['fault'] : []),
  ];
  return `${formatHex(address)}  ${text.padEnd(36)}  ${changes.join(' ')}`.trimEnd();
}

/** The lines of `callret asm`: the code, with its labels. */
export function* formatAssemblyLines(session: Session): Generator<string> {
  const { symbols, dialect } = session.program;
  const labels = new Map(symbols.filter(({ kind }) => kind !== 'local').map(({ address, name }) => [address, name]));
  for (const { address, bytes, decoded, refused, kind } of session.disassemble()) {
    if (kind === 'padding' || bytes.length === 0) continue;
    const pairs = formatHexBytes(bytes.subarray(0, 16));
    const text =
      decoded?.text(dialect) ?? (refused ? `(${refused}: not supported)` : `(${bytes.length} bytes of data)`);
    const label = labels.has(address) ? `  <${labels.get(address)}>` : '';
    yield `${formatHex(address)}  ${pairs.padEnd(30)}  ${label ? text.padEnd(36) : text}${label}`;
  }
}
