// Reduces a source text to the statements that inference may use. The target is not known yet, so this removes what
// is a comment on any target, and the contents of every string.

/** Whether `;` separates statements, as in GNU as, or starts a comment, as on Apple arm64 and in NASM. */
export type SemicolonRole = 'separator' | 'comment';

export interface Evidence {
  /** One statement a line, in lower case, with single spaces, and without labels. */
  code: string;
  /** `code` without the source's own names, so that a label `rax` or a macro `push` is not taken for the real one. */
  instructions: string;
  /** The labels and constants that the source defines, in lower case. */
  definedNames: ReadonlySet<string>;
}

/** Stands for a label in Microsoft's mangling, which starts with `?` and so needs quotes. */
export const MICROSOFT_LABEL = '__microsoft_mangled';

const MAX_STATEMENT_CHARS = 200;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:\\.|[^\\\n])'?`;
const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
/** The positions where Arm has an immediate, and where x86 cannot end a statement. */
const IMMEDIATE = String.raw`#(?<=(?:[,[{]|,\s?(?:ls[lr]|asr|ror|[su]xt[bhwx])|(?:^|[\n:;])[ \t]{0,40}(?:svc|swi|cps|brk|bkpt))[ \t]{0,40}#)`;
const MODIFIER = String.raw`@(?<=[\w")]@)(?:plt|(?:got|tlvp)?page(?:off)?|got(?:off|pcrel)?)\b|@(?<=(?:,[ \t]?|__real|__xmm)@)`;

function createLexemePattern(semicolon: SemicolonRole): RegExp {
  const lineComment = String.raw`(?://|[#@${semicolon === 'comment' ? ';' : ''}])[^\n]*`;
  return new RegExp(`(${QUOTED})|(${BLOCK_COMMENT})|${IMMEDIATE}|${MODIFIER}|(${lineComment})`, 'gi');
}

/** Replaces each closed block comment with spaces, so that lines and columns stay. */
export function blankBlockComments(lines: readonly string[]): readonly string[] {
  if (!lines.some((line) => line.includes('/*'))) return lines;
  return lines
    .join('\n')
    .replace(createLexemePattern('separator'), (lexeme, _quoted, block?: string) =>
      block?.endsWith('*/') ? block.replace(/[^\n]/g, ' ') : lexeme,
    )
    .split('\n');
}

/** Each string becomes `""`. */
export function removeCommentsAndStrings(text: string, semicolon: SemicolonRole): string {
  return text.replace(
    createLexemePattern(semicolon),
    (lexeme, quoted: string | undefined, block: string | undefined, comment: string | undefined, index: number) => {
      if (quoted) return /^"\?.*@/.test(quoted) && text[index + quoted.length] === ':' ? MICROSOFT_LABEL : '""';
      if (block) return block.includes('\n') ? '\n' : ' ';
      return comment ? '' : lexeme;
    },
  );
}

const LABEL = /^([\p{L}\d_.$]+|"") ?:(?!:) ?/u;
const DEFINITION = /^\.(?:equ|equiv|set|l?comm|macro) ([\p{L}\d_.$]+)|^([\p{L}\d_.$]+) ?=/u;
const ASSIGNED_NUMBER = /^(?:\.(?:equ|equiv|set) ([\w.$]+) ?,|([\w.$]+) ?=) ?(\d+)$/;

/** Follows `.if` and its kin as far as simple conditions allow. Both branches of any other count as assembled. */
class Conditionals {
  /** Whether the current branch of each open conditional is taken; undefined where that is unknown. */
  readonly #branches: (boolean | undefined)[] = [];
  readonly #numbers = new Map<string, number>();
  #skippedCount = 0;

  /** False for a conditional directive, and for a statement in a branch that is not taken. */
  isAssembled(text: string, definedNames: ReadonlySet<string>): boolean {
    if (text.startsWith('.if')) this.#open(this.#evaluate(text, definedNames));
    else if (text === '.endif') this.#close();
    else if (text.startsWith('.else')) {
      const wasTaken = this.#close();
      this.#open(wasTaken ? false : wasTaken === false && text === '.else' ? true : undefined);
    } else if (this.#skippedCount === 0) {
      const [, declared, name = declared, value] = ASSIGNED_NUMBER.exec(text) ?? [];
      if (name) this.#numbers.set(name, Number(value));
      return true;
    }
    return false;
  }

  #open(isTaken: boolean | undefined): void {
    this.#branches.push(isTaken);
    if (isTaken === false) this.#skippedCount++;
  }

  #close(): boolean | undefined {
    const wasTaken = this.#branches.pop();
    if (wasTaken === false) this.#skippedCount--;
    return wasTaken;
  }

  #evaluate(text: string, definedNames: ReadonlySet<string>): boolean | undefined {
    const [, directive, operand, compared] = /^\.(if(?:n?def|eq|ne)?) ([\w.$]+)(?: ?== ?(\d+))?$/.exec(text) ?? [];
    if (!directive) return undefined;
    if (directive.endsWith('def')) return definedNames.has(operand) === (directive === 'ifdef');
    const value = /^\d+$/.test(operand) ? Number(operand) : this.#numbers.get(operand);
    if (value === undefined) return undefined;
    return (compared ? value === Number(compared) : value !== 0) !== (directive === 'ifeq');
  }
}

/** `files` holds the lines of each source. */
export function extractEvidence(files: readonly (readonly string[])[], semicolon: SemicolonRole): Evidence {
  const statements: string[] = [];
  const definedNames = new Set<string>();
  const macroNames = new Set<string>();
  for (const lines of files) {
    const conditionals = new Conditionals();
    for (const written of removeCommentsAndStrings(lines.join('\n'), semicolon).split(/[\n;]/)) {
      let text = written.trim().replace(/\s+/g, ' ').slice(0, MAX_STATEMENT_CHARS).toLowerCase();
      const labels: string[] = [];
      for (let label; (label = LABEL.exec(text)); text = text.slice(label[0].length)) labels.push(label[1]);
      if (!conditionals.isAssembled(text, definedNames)) continue;
      for (const label of labels) definedNames.add(label);
      if (text === '.end') break;
      const [, declared, name = declared] = DEFINITION.exec(text) ?? [];
      if (name) (text.startsWith('.macro') ? macroNames : definedNames).add(name);
      if (text) statements.push(text);
    }
  }
  const code = `${statements.join('\n')}\n`;
  const instructions = code.replace(/(?<![\w.%]|\w\$)[a-z]\w*/g, (name, index: number) => {
    const isMnemonic = index === 0 || code[index - 1] === '\n';
    return (isMnemonic ? macroNames : definedNames).has(name) ? 'name' : name;
  });
  return { code, instructions, definedNames };
}
