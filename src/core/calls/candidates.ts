const KINDS = [
  'bad-return',
  'saved-changed',
  'scratch-read',
  'below-sp',
  'misaligned-call',
  'stack-meets-code',
  'unnamed-argument',
] as const;

/** Something that looked wrong at full speed. Replaying it decides whether it was. */
export interface CandidateViolation {
  kind: (typeof KINDS)[number];
  step: number;
  address: number;
  /** The mask bit of the register, the alignment that was required, or the index of the argument. */
  detail: number;
}

interface Site {
  count: number;
  nextSample: number;
  lastStep: number;
}

const FIRST_SAMPLE_COUNT = 4;
const SAMPLE_GROWTH = 8;
const MAX_PER_KIND = 400;
const MAX_DETAIL = 64;

/**
 * Samples the candidates of each kind and detail at each address: the first few, and then ever more rarely. So a fault
 * in a loop costs almost nothing, and one that starts late is still examined.
 */
export class CandidateList {
  all: CandidateViolation[] = [];
  readonly #sites = new Map<number, Map<number, Site>>();
  readonly #countByKind = KINDS.map(() => 0);

  /** Returns how often the run has met this one, or 0 for a step that is being replayed. */
  add(kind: CandidateViolation['kind'], address: number, step: number, detail = 0): number {
    const kindIndex = KINDS.indexOf(kind);
    const key = kindIndex * MAX_DETAIL + detail;
    const sites = this.#sites.get(key) ?? new Map<number, Site>();
    const site = sites.get(address) ?? { count: 0, nextSample: 1, lastStep: -1 };
    if (step <= site.lastStep) return 0;
    if (site.count === 0) this.#sites.set(key, sites.set(address, site));
    site.lastStep = step;
    if (++site.count === site.nextSample && this.#countByKind[kindIndex] < MAX_PER_KIND) {
      site.nextSample = site.count < FIRST_SAMPLE_COUNT ? site.count + 1 : site.count * SAMPLE_GROWTH;
      this.#countByKind[kindIndex]++;
      this.all.push({ kind, address, step, detail });
    }
    return site.count;
  }

  truncate(step: number): void {
    this.all = this.all.filter((candidate) => candidate.step < step);
    KINDS.forEach((kind, index) => (this.#countByKind[index] = this.all.filter((kept) => kept.kind === kind).length));
    for (const sites of this.#sites.values()) {
      for (const site of sites.values())
        if (site.lastStep >= step) Object.assign(site, { count: 0, nextSample: 1, lastStep: step - 1 });
    }
  }
}
