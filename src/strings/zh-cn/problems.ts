import type * as english from '../en/problems.ts';
import { formatGrouped, formatHex } from '../shared/numbers.ts';
import { formatCode, createDescriber, MAX_FORMS, formatCharacter, type Messages, type Of } from '../shared/problems.ts';
import { formatList, addSpacing } from './spacing.ts';

function either(choices: readonly string[]): string {
  return formatList(choices.map(formatCode), '或');
}

function perhaps(suggestion: string | undefined): string {
  return suggestion ? `是不是想写 ${formatCode(suggestion)}？` : '';
}

function range({ minimum, maximum, multipleOf }: Of<'out-of-range' | 'target-out-of-reach'>): string {
  return `必须在 ${minimum} 到 ${maximum} 之间${multipleOf > 1 ? `，且是 ${multipleOf} 的倍数` : ''}`;
}

const EXPECTED = new Map([
  ['end', '语句的结尾'],
  ['expression', '数字或名字'],
  ['name', '名字'],
  ['number', '数字'],
  ['constant', '常量'],
  ['register', '寄存器'],
  ['operand', '操作数'],
  ['condition', '条件（如 `eq`）'],
  ['statement', '指令、伪指令或标号'],
  ['string', '用英文双引号括起的字符串'],
]);

const SCHEMES: Record<Of<'unencodable-constant'>['scheme'], string> = {
  bitmask: '它只接受由一段连续的 1 重复而成的位模式，如 0xff00。请先把值放进寄存器。',
  'move-wide': '它一次只能放 16 位。请用 `movz` 和 `movk`，或者用 `ldr` 并在值前加 `=`。',
  'byte-mask': '它只接受移位或重复的单个字节，或者每个字节都是 0 或 0xff 的值。其他值请从内存加载。',
  rotated: '它只接受循环移动了偶数位的单个字节。请用 `movw` 和 `movt`，或者用 `ldr` 并在值前加 `=`。',
  thumb: '它只接受移位或重复的单个字节。请用 `movw` 和 `movt`，或者用 `ldr` 并在值前加 `=`。',
  float: '它只接受 ±0.125 到 ±31 之间的少数值，如 0.5 和 10。其他值请从内存加载。',
};

const ADDRESSES: Record<Of<'bad-address'>['reason'], string> = {
  scale: '变址的比例因子只能是 1、2、4 或 8。',
  register: '地址里要用完整宽度的通用寄存器，如 64 位代码中的 `rbx`、32 位代码中的 `ebx`。',
  'mixed-sizes': '地址的基址和变址必须一样宽。',
  'stack-index': '栈指针不能作变址，请把它用作基址。',
  'rip-index': '相对于 `rip` 的地址不能带变址，请先用 `lea` 取得地址。',
  brackets: '地址中的寄存器必须写在方括号里，如 `[rbp - 8]`。',
  shape: '地址最多由三项相加：基址寄存器、变址寄存器乘以比例因子、常量。',
};

const FAMILIES: Record<Of<'unsupported-instruction'>['family'], string> = {
  AVX: 'AVX',
  BMI: '位操作扩展',
  MMX: 'MMX',
  SSE: 'SSE 的专用指令',
  SVE: 'SVE',
  x87: 'x87 的专用指令',
  system: '系统级指令',
  'fixed-point': 'Advanced SIMD 定点运算',
  estimation: 'Advanced SIMD 估算指令',
  cryptography: '密码学扩展',
  'after-armv8.1': 'Armv8.1 之后的扩展',
  tagging: '内存标记扩展',
  'half-precision': '半精度运算',
};

const LIMITS: Record<Of<'over-limit'>['limit'], (maximum: string) => string> = {
  source: (maximum) => `文本太长。展开宏之后最多 ${maximum} 个字符。`,
  line: (maximum) => `这一行太长。每行最多 ${maximum} 个字符。`,
  expansion: (maximum) => `宏和重复块最多展开出 ${maximum} 条语句，这里超出了。`,
  nesting: (maximum) => `这里的嵌套超过了 ${maximum} 层。`,
  operators: (maximum) => `一个表达式最多有 ${maximum} 个运算符。`,
  size: (maximum) => `程序太大。上限是 ${maximum} 字节。`,
  errors: (maximum) => `这一行之前已有 ${maximum} 处错误，后面的内容没有检查。`,
};

const UNSUPPORTED: Record<Of<'unsupported'>['feature'], (name: string) => string> = {
  'thread-local': (name) => `不支持线程局部存储（${name}），请改用普通的全局变量。`,
  'other-files': (name) => `一个示例只有一份文本，所以不支持 ${name}。请把那个文件的内容粘贴到这里。`,
  preprocessor: (name) => `${name} 需要 C 预处理器，而这里不运行它。请用 \`.equ\`、\`.macro\` 或 \`.if\`。`,
  'other-assembler': (name) =>
    `${name} 是 NASM、MASM、armasm 等其他汇编器的写法。请用 GNU 伪指令：\`.text\`、\`.globl\`、\`.byte\`、\`.asciz\`、\`.equ\`。`,
};

const MESSAGES: Messages = {
  'unknown-instruction': ({ mnemonic, suggestion }) =>
    `${formatCode(mnemonic)} 不是模拟器支持的指令。${perhaps(suggestion)}`,
  'foreign-instruction': ({ mnemonic, instead }) =>
    `这种处理器没有 ${formatCode(mnemonic)}，可以改写成 ${formatCode(instead)} 这样的形式。`,
  'bad-operands': ({ mnemonic, forms }) =>
    `${formatCode(mnemonic)} 不接受这样的操作数。${forms.length ? `请写成 ${either(forms.slice(0, MAX_FORMS))}。` : ''}${forms.length > MAX_FORMS ? '其余写法见指令参考。' : ''}`,
  expected: ({ required, found }) =>
    addSpacing(
      `这里应该是${EXPECTED.get(required) ?? formatCode(required)}，${found ? `却出现了 ${formatCode(found)}` : '语句却已经结束'}。`,
    ),
  'unknown-register': ({ name }) => `这种处理器没有名为 ${formatCode(name)} 的寄存器。`,
  'out-of-range': (problem) => `${problem.value} 超出了范围。这个值${range(problem)}。`,
  'unencodable-constant': ({ value, scheme }) => `这条指令放不下常量 ${value}。${SCHEMES[scheme]}`,
  'target-out-of-reach': (problem) => `目标在 ${problem.distance} 字节之外，而这条指令的距离${range(problem)}。`,
  'ambiguous-size': ({ mnemonic, choices }) =>
    `看不出这条 ${formatCode(mnemonic)} 要操作几个字节，请写成 ${either(choices)}。`,
  'register-conflict': ({ first, second }) =>
    first === second
      ? `这条指令不能在两处都用 ${formatCode(first)}。`
      : `这条指令不能同时使用 ${formatCode(first)} 和 ${formatCode(second)}。`,
  'wrong-condition': ({ expected, found }) =>
    expected
      ? `\`it\` 块规定这条指令的条件是 ${formatCode(expected)}，${found ? `它写的却是 ${formatCode(found)}` : '它却没有写条件'}。`
      : `这条指令在这里不能带条件${found ? ` ${formatCode(found)}` : ''}。如果是 Thumb 代码，请在它前面加一条 \`it\` 指令。`,
  'register-not-allowed': ({ name, mnemonic }) =>
    `${formatCode(mnemonic)} 在这里不能用 ${formatCode(name)}，请换一个寄存器。`,
  'not-encodable': ({ mnemonic, state }) =>
    state === 'narrow'
      ? `带这些操作数的 ${formatCode(mnemonic)} 没有 16 位形式。`
      : `${state === 'arm' ? 'ARM' : 'Thumb'} 代码里没有带这些操作数的 ${formatCode(mnemonic)}。`,
  'odd-register-pair': () => 'ARM 代码里的寄存器对必须是一个偶数号寄存器加上它的下一个，如 `r4, r5`。',
  'address-as-constant': () =>
    '这里必须是数字，或者用 `.equ` 定义的常量。要取得标号的地址，请用 `adr`，或者用 `ldr` 并在标号前加 `=`。',
  'branch-inside-it': () => '改变 `pc` 的指令必须是所在 `it` 块的最后一条。',
  'branch-changes-state': ({ state }) =>
    `目标是 ${state === 'arm' ? 'ARM' : 'Thumb'} 代码，这条分支指令切换不过去。请把地址加载到寄存器，再用 \`bx\` 或 \`blx\`。`,
  'no-encoding-of-length': ({ length }) => `这条指令没有长度为 ${length} 字节的编码。`,
  'two-memory-operands': ({ mnemonic }) => `${formatCode(mnemonic)} 只能有一个内存操作数，请先把另一个加载到寄存器。`,
  'wrong-operand-size': ({ mnemonic, stackBits }) =>
    stackBits
      ? `在这个目标平台上，${formatCode(mnemonic)} 操作的是 ${stackBits} 位的值，请用 ${stackBits} 位寄存器。`
      : `操作数的宽度不适合 ${formatCode(mnemonic)}。请检查它们彼此是否一致，与后缀是否一致。`,
  'bad-address': ({ reason }) => ADDRESSES[reason],
  'high-byte-unreachable': ({ name }) =>
    `${formatCode(name)} 不能与 64 位操作数或 x86-64 新增的寄存器一起使用，请先把它复制到 \`al\`。`,
  'bad-prefix': ({ prefix, mnemonic }) => `${formatCode(prefix)} 不能放在这条 ${formatCode(mnemonic)} 前面。`,
  'unsupported-instruction': ({ name, family }) =>
    addSpacing(`${formatCode(name)} 属于${FAMILIES[family]}，模拟器不支持。`),

  'unknown-directive': ({ name, suggestion }) => `${formatCode(name)} 不是汇编器支持的伪指令。${perhaps(suggestion)}`,
  'over-limit': ({ limit, maximum }) => LIMITS[limit](formatGrouped(maximum)),
  'stray-character': ({ character, meant }) =>
    `字符 ${formatCharacter(character)} 只能出现在字符串或注释里。${meant ? `请改成 ${formatCode(meant)}。` : ''}`,
  'not-utf-8': () => '这不是 UTF-8 编码的纯文本，请另存为 UTF-8 后重试。',
  unclosed: ({ opener, closer }) => `这个 ${formatCode(opener)} 缺少与之配对的 ${formatCode(closer)}。`,
  unopened: ({ opener, closer }) => `这个 ${formatCode(closer)} 前面没有与之配对的 ${formatCode(opener)}。`,
  'bad-number': ({ text }) =>
    `汇编器无法识别数字 ${formatCode(text)}。请写成 42、0x2a 或 0b101010 这样的形式；以 0 开头表示八进制。`,
  'division-by-zero': () => '这个表达式的除数为零。',
  'not-constant': () => '这个值必须在此处就能确定。请只用数字和本行之前定义的常量。',
  'unknown-modifier': ({ name }) => `${formatCode(name)} 不是汇编器支持的修饰符。支持的有 \`@PLT\`、\`:lo12:\` 等。`,
  'duplicate-symbol': ({ name, firstLine }) => `${formatCode(name)} 已在第 ${firstLine} 行定义过，请给其中一个改名。`,
  'undefined-symbol': ({ name, suggestion }) =>
    `${formatCode(name)} 没有定义。${perhaps(suggestion) || `请加上标号 ${formatCode(`${name}:`)}。`}`,
  'undefined-numeric-label': ({ label, direction }) =>
    `本行${direction === 'before' ? '之前' : '之后'}没有标号 ${formatCode(`${label}:`)}。${formatCode(`${label}f`)} 向下文查找，${formatCode(`${label}b`)} 向上文查找。`,
  'misspelt-register': ({ name, suggestion }) =>
    `${formatCode(name)} 既不是标号，也不是能用在这里的寄存器。${perhaps(suggestion)}`,
  'circular-definition': ({ name }) => `${formatCode(name)} 的定义用到了它自己。`,
  'bad-alignment': ({ value }) => `对齐值必须是 2 的幂，如 4、8、16，而 ${value} 不是。`,
  'misaligned-instruction': ({ multipleOf }) =>
    `这条指令的地址必须是 ${multipleOf} 的倍数。请在上面的数据之后加上 \`.balign ${multipleOf}\`。`,
  'moves-backwards': ({ distance }) => `这会倒退 ${distance} 字节，盖住已经放好的内容。位置只能前进。`,
  'contents-in-bss': ({ section }) =>
    `${formatCode(section)} 里只能放零。请在数据前加 \`.data\`，在指令前加 \`.text\`。`,
  'unsettled-layout': () => '某个大小依赖于它自身，地址始终定不下来。请检查引用了后面标号的 `.space` 和 `.org`。',
  'macro-arguments': ({ name, parameters }) =>
    `宏 ${formatCode(name)} ${parameters.length ? `的参数是 ${parameters.map(formatCode).join('、')}` : '不带参数'}。`,
  'requested-error': ({ message }) => `源码要求在这里停止汇编${message ? `：${message}` : '。'}`,
  'foreign-comment': ({ marker, comment }) =>
    `在这个目标平台上，${formatCode(marker)} ${marker === ';' ? '表示另起一条语句，而这条语句不合法' : '不表示注释'}。注释请用 ${formatCode(comment)} 开头。`,
  'hidden-data': ({ name }) =>
    `${formatCode(name)} 后面应有的数据不见了。请在 Compiler Explorer 中关闭对未使用标号和伪指令的过滤，再重新复制。`,
  'c-source': () => '这看起来是 C 代码，而模拟器运行的是汇编。请先用 `gcc -S` 或 `clang -S` 编译，再使用生成的汇编。',
  unsupported: ({ feature, name }) => UNSUPPORTED[feature](formatCode(name)),
  'mixed-semicolons': ({ statementLine }) =>
    `这里的 \`;\` 后面是注释，第 ${statementLine} 行的 \`;\` 后面却是语句。在这个目标平台上它用来分隔语句，注释请一律用 \`//\` 开头。`,
  'ambiguous-target': ({ targets: [first, second] }) =>
    `这段代码既可能是 ${first} 的，也可能是 ${second} 的，两者的运行结果不同。请选择目标平台（命令行中用 \`--target\`）。`,
  'ambiguous-instruction-set': () =>
    '这段代码既可能是 ARM 代码，也可能是 Thumb 代码，两者从 `pc` 读到的值不同。请在第一行加上 `.arm` 或 `.thumb`。',
  'wrong-target': ({ given, likely }) => `这看起来是 ${likely} 的代码，但目标平台是 ${given}。`,
  'unrelocatable-operand': () =>
    '这个操作数在另一个节或另一个文件里，链接器无法把它填进这条指令。请先把它的地址放进寄存器。',
  'unrelocatable-expression': () => '链接器算不出这个值。地址只能加上一个数，或者减去一个数或另一个地址。',
  'no-mach-o-relocation': ({ operand }) =>
    operand === 'address'
      ? '在 Apple 平台上，这条指令只能访问同一节里的标号。请先用带 `@PAGE` 的 `adrp`，再用带 `@PAGEOFF` 的 `add` 或 `ldr`。'
      : '在 Apple 平台上，条件分支只能跳到同一节里的标号。请改为跳到附近的一条 `b`。',
  'concatenated-files': ({ name, firstLine }) =>
    `这看起来是两个文件粘贴到了一起：第一个文件已在第 ${firstLine} 行定义了 ${formatCode(name)}。每个文件都有自己的标号，请把它们分开，例如 \`callret run main.s other.s\`，或者把源代码合成一个文件再编译。`,
  'multiple-definition': ({ name, other }) =>
    `${other.file}:${other.line} 也定义了 ${formatCode(name)}。请给其中一个改名。`,
  'not-global': ({ name, definition }) =>
    `${formatCode(name)} 定义在 ${definition.file}:${definition.line}，但只有那个文件能看到它。请在那里加上 ${formatCode(`.globl ${name}`)}。`,
  'paste-among-files': () => '反汇编结果的地址已经确定，不能再与其他文件链接。',
  'overlapping-paste': ({ address, firstLine }) =>
    `第 ${firstLine} 行已经在 ${formatHex(address)} 放了另一条指令。请一次只粘贴一个程序的内容。`,
};

export const describeProblem: typeof english.describeProblem = createDescriber(MESSAGES);
