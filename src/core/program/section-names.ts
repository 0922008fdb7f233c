// Section names that mean something to both the assembler and the linker.

/** Sections that list the functions to call before `main`, and after it. */
export const CONSTRUCTORS = /^(?:\.(?:(?:pre)?init_array|ctors|CRT\$XC.)\b|__DATA,__mod_init_func)/;
export const DESTRUCTORS = /^(?:\.(?:fini_array|dtors|CRT\$XT.)\b|__DATA,__mod_term_func)/;

/** The table that a bare processor enters at address 0. */
export const VECTOR_SECTION = /^[._]*(?:text\.)?(?:(?:isr|interrupt|exception|int)_?)?vec(?:tor)?s?(?:_?table)?$/i;
