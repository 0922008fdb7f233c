import { DATA_DIRECTIVES, PLACING_DIRECTIVES } from './data.ts';
import type { Directive, Directives } from './operands.ts';
import { SECTION_DIRECTIVES } from './sections.ts';
import { SYMBOL_DIRECTIVES } from './symbols.ts';

function indexByName(...groups: Directives[]): ReadonlyMap<string, Directive> {
  const entries = groups.flatMap((group) => Object.entries(group));
  return new Map(
    entries.flatMap(([names, directive]) => names.split(' ').map((name) => [`.${name}`, directive] as const)),
  );
}

export const DIRECTIVES = indexByName(DATA_DIRECTIVES, PLACING_DIRECTIVES, SECTION_DIRECTIVES, SYMBOL_DIRECTIVES);
export const PLACES_DATA = indexByName(DATA_DIRECTIVES);
/** All that is read inside a skipped section. */
export const LEAVES_SECTION = indexByName(SECTION_DIRECTIVES, SYMBOL_DIRECTIVES);

const NOTES = `
  file loc loc_mark_labels addrsig_sym cg_profile symver reloc gnu_attribute version
  def scl endef safeseh secrel32 secidx
  subsections_via_symbols loh data_region end_data_region no_dead_strip alt_entry linker_option reference
  lazy_reference desc cold macosx_version_min ios_version_min
  arch arch_extension cpu fpu eabi_attribute object_arch variant_pcs
  fnstart fnend cantunwind save vsave pad setfp movsp personality personalityindex handlerdata unwind_raw
  func endfunc stabs stabn stabd title sbttl list nolist psize eject print warning`;
const NOTE_NAMES = new Set(
  NOTES.trim()
    .split(/\s+/)
    .map((name) => `.${name}`),
);

/** It speaks only to debuggers, unwinders and linkers, so it changes nothing that runs. */
export function isNote(name: string): boolean {
  return NOTE_NAMES.has(name) || (/^\.(?:cfi|seh|cv)_/.test(name) && !DIRECTIVES.has(name));
}
