import type { ModeName } from '../../core/index.ts';

/** Arm's names for ARMv7's modes, which every language keeps. */
const MODE_NAMES: Record<ModeName, string> = {
  usr: 'User',
  sys: 'System',
  fiq: 'FIQ',
  irq: 'IRQ',
  svc: 'Supervisor',
  abt: 'Abort',
  und: 'Undefined',
  mon: 'Monitor',
  hyp: 'Hyp',
};

export function getModeName(mode: ModeName): string {
  return MODE_NAMES[mode];
}

export function getFieldName(name: string): string {
  return name === 'mode' ? 'M' : name.toUpperCase();
}

interface BankWords {
  /** `role` is undefined for a general register. */
  banked(mode: string, base: string, role: string | undefined): string;
  nonSecure(role: string): string;
}

/** Describes `sp_irq` or `vbar_ns` from the role of `sp` or `vbar`. */
export function describeBanked(name: string, roles: Map<string, string>, messages: BankWords): string | undefined {
  const [base, owner] = name.split('_');
  const role = roles.get(base);
  if (Object.hasOwn(MODE_NAMES, owner))
    return messages.banked(getModeName(owner as ModeName), base, /^r\d/.test(base) ? undefined : role);
  return owner === 'ns' && role ? messages.nonSecure(role) : roles.get(name);
}
