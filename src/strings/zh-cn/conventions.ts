import type { Bank, PlacementRule, PrototypeProblem } from '../../core/index.ts';
import type * as english from '../en/conventions.ts';
import { CONVENTION_NAMES } from '../shared/convention-names.ts';
import { describeCDiagnostic } from './c-diagnostics.ts';

const BANKS: Record<Bank, string> = { integer: '整数', float: '浮点' };
const IN_MEMORY = {
  struct: '在 Linux 上，结构体和联合体都不通过寄存器返回',
  'odd-size': '它的大小不是 1、2、4 或 8 字节',
  'mixed-x87': '它让 long double 与别的类型重叠',
};

function rule(rule: PlacementRule): string {
  switch (rule.kind) {
    case 'next-register':
      return `占用下一个空闲的${BANKS[rule.bank]}寄存器。`;
    case 'result-register':
      return `通过第一个${BANKS[rule.bank]}返回值寄存器返回。`;
    case 'registers-exhausted':
      return `${BANKS[rule.bank]}寄存器已经用完，所以放到栈上。`;
    case 'too-few-registers':
      return `剩下的${BANKS[rule.bank]}寄存器放不下它，所以整个放到栈上。${rule.closesBank ? '后面的参数也不能再用这些寄存器。' : '后面的参数仍然可以用这些寄存器。'}`;
    case 'stack-only':
      return '所有参数都放在栈上，第一个参数的地址最低。';
    case 'fastcall-unfit':
      return '只有不超过 4 字节的整数和指针才用寄存器。后面的参数怎么办，各编译器做法不一；这里是 Clang 在 Linux 上的做法。';
    case 'fastcall-forfeit':
      return '虽然还有空闲的寄存器，但 Clang 把它算作已被前面的结构体用掉。';
    case 'variadic-cdecl':
      return '可变参数函数不知道该弹出多少字节，所以这次调用退回 cdecl，用栈传参。';
    case 'unnamed-on-stack':
      return 'Apple 把未命名参数一律放到栈上，即使还有空闲的寄存器。';
    case 'x87-in-memory':
      return 'long double 归 x87 单元处理，而 x87 没有参数寄存器，所以放到栈上。';
    case 'x87-result':
      return '以 80 位浮点数的形式，放在 x87 寄存器栈的栈顶返回。';
    case 'vector-result':
      return 'Microsoft 的编译器没有 128 位整数，Clang 把它当作向量返回。';
    case 'eightbytes':
      return `不超过 16 字节的值用寄存器传递，每 8 字节一个：这 8 字节里只有浮点数就用浮点寄存器，否则用整数寄存器。这里的划分是：${rule.banks.map((bank) => BANKS[bank]).join('、')}。`;
    case 'too-large-for-registers':
      return `超过 ${rule.limit} 字节，所以调用者把它整个复制到栈上。`;
    case 'large-by-reference':
      return `超过 ${rule.limit} 字节，所以调用者复制一份，传递副本的地址。`;
    case 'by-position':
      return `排在第 ${rule.position} 位，所以占用同类寄存器中的第 ${rule.position} 个。`;
    case 'float-in-both':
      return `在可变参数调用中，浮点数要同时放进两类寄存器的第 ${rule.position} 个，因为被调用者可能从任何一个读取。`;
    case 'beyond-fourth':
      return '只有前四个位置有寄存器。其余的各占 8 字节，放在影子空间上方。';
    case 'odd-size-by-reference':
      return '它的大小不是 1、2、4 或 8 字节，所以调用者复制一份，传递副本的地址。';
    case 'struct-as-integer':
      return '大小为 1、2、4 或 8 字节的结构体或联合体，不论内容是什么，都当作整数传递。';
    case 'register-pair':
      return '宽度是寄存器的两倍，所以占两个，低半部分在前。';
    case 'struct-in-registers':
      return '它的字节按内存里的原样装入整数寄存器。';
    case 'split':
      return `${rule.skipped ? `为了对齐，${rule.skipped} 空着不用。` : ''}开头的字节装满剩下的寄存器，其余放到栈上。`;
    case 'soft-float':
      return '按软浮点规则，浮点数当作同样大小的整数传递。';
    case 'variadic-soft-float':
      return '可变参数调用全程采用软浮点规则，所以浮点数当作整数传递。';
    case 'back-fill':
      return '回头填补前面较宽的参数留下的空位。';
    case 'even-register':
      return `为了对齐，它要从偶数号寄存器开始，所以 ${rule.register} 空着不用。`;
    case 'homogeneous':
      return `只含同一种浮点类型、且不超过四个成员时，每个成员各占一个浮点寄存器。这里有 ${rule.count} 个。`;
    case 'swift-expanded':
      return `Swift 把每个浮点数、每 8 字节里的整数，分别当作独立的值传递。这里共 ${rule.count} 个。`;
    case 'swift-indirect':
      return `拆开后需要 ${rule.count} 个寄存器，而 Swift 最多允许四个，所以它留在内存里，只传地址。`;
    case 'packed-on-stack':
      return '寄存器已经用完。Apple 按它本身的大小紧凑地放到栈上，不凑成 8 字节的栈槽。';
    case 'large-result':
      return `超过 ${rule.limit} 字节，所以调用者为它留出内存，并传入地址。`;
    case 'result-in-memory':
      return `${IN_MEMORY[rule.cause]}，所以调用者为它留出内存，并传入地址。`;
  }
}

function found(text: string): string {
  return text === '' ? '文本却已经结束' : `却出现了“${text}”`;
}

const LIMITED = { characters: '个字符', parameters: '个参数', scalars: '个数值或指针（在一个值里）', depth: '层嵌套' };

const UNSUPPORTED = {
  'bit-field': '不支持位域，请改写成容纳它们的整数。',
  'empty-struct': '结构体或联合体至少要有一个成员。',
  'flexible-array': '不支持大小不固定的成员。',
  'layout-attribute': '紧凑排列或对齐属性改变了这个结构体的布局，这里画不出来。',
  reference: '不支持 C++ 引用。引用是按指针传递的，请把 & 写成 *。',
  'second-function': '这是第二个函数。一次只能写一个。',
};

const limit: typeof english.conventions.limit = ({ what, limit }) => `最多 ${limit} ${LIMITED[what]}。`;

function problem(problem: PrototypeProblem): string {
  switch (problem.kind) {
    case 'no-function':
      return '这里还没有函数。请声明一个，如 int add(int a, int b)。';
    case 'void-value':
      return '值的类型不能是 void。';
    case 'bad-length':
      return '数组的长度至少是 1。';
    case 'bad-result':
      return '函数不能返回数组或函数。请返回指针，或者把数组包进结构体。';
    case 'invalid-c':
      return describeCDiagnostic(problem.diagnostic).replace(/`([^`]*)`/g, '“$1”');
    case 'open-comment':
      return '这段注释没有结束。';
    case 'overflow':
      return '这个常量超出了它的类型的范围。';
    case 'unknown-word':
      return `“${problem.name}”可能是会改变类型的宏或编译器关键字。如果它只是个名字，请换一个。`;
    case 'expected':
      return `这里应该是“${problem.token}”，${found(problem.found)}。`;
    case 'missing':
      return `这里应该是${{ name: '名字', type: '类型' }[problem.what]}，${found(problem.found)}。`;
    case 'unknown-type':
      return `“${problem.name}”不是已知的类型，请先用 typedef 定义。`;
    case 'incomplete-type':
      return `“${problem.name}”没有定义，无法知道它的大小。请先定义。`;
    case 'invalid-type':
      return `“${problem.name}”不是合法的类型。`;
    case 'redefined':
      return `“${problem.name}”已经定义过了。`;
    case 'unsupported-word':
      return `不支持 ${problem.name}。`;
    case 'unsupported':
      return UNSUPPORTED[problem.feature];
    case 'limit':
      return limit(problem);
  }
}

export const conventions: typeof english.conventions = {
  labels: {
    field: 'C 函数原型',
    examples: '例子',
    conventions: '调用约定',
    trace: '追踪',
    registers: '寄存器中',
    stack: '栈上',
    result: '返回值',
    why: '原因',
    none: '无',
    legend: '每一行的最低字节画在右边。栈偏移以刚进入被调用者时为准；& 表示传的是地址而不是值；斜线部分是填充。',
    names: CONVENTION_NAMES,
  },
  examples: {
    integers: '十个整数',
    mixed: '整数和浮点数',
    small: '小结构体',
    floats: '浮点结构体',
    large: '大结构体',
    variadic: 'printf',
  },
  result: '返回值',
  unnamed: (position) => `arg${position}`,
  inMemory: '内存',
  returnAddress: '返回地址',
  shadowSpace: '影子空间',
  rule,
  promoted: (type) => `提升为 ${type}。`,
  echo: (register) => `被调用者通过 ${register} 交回这个地址。`,
  pops: (callee, caller) =>
    `被调用者返回时弹出 ${callee} 字节${caller > 0 ? `，其余 ${caller} 字节由调用者清除` : ''}。`,
  vectorCount: (count) => `设为 ${count}，即存放参数的浮点寄存器的个数。`,
  unsupportedReasons: {
    'no-int128': '这个 32 位平台没有 __int128。',
    'swift-variadic': 'Swift 的调用约定没有 C 风格的可变参数调用。',
    'swift-wide': '这个工具不处理 Swift 调用约定下 16 字节的数。',
  },
  limit,
  problem,
  at: (line, column) => (line > 1 ? `第 ${line} 行第 ${column} 列` : `第 ${column} 列`),
  table: {
    registers: '各调用约定的寄存器',
    stack: '各调用约定的栈和类型大小，单位为字节',
    convention: '调用约定',
    integerArguments: '整数参数',
    floatArguments: '浮点参数',
    results: '返回值',
    calleeSaved: '被调用者保存',
    resultPointer: '结果指针',
    onStack: '栈',
    stackAlignment: '调用时的对齐',
    redZone: '红区',
    shadowSpace: '影子空间',
    removedBy: '参数由谁清除',
    caller: '调用者',
    callee: '被调用者',
    pointer: '指针',
    none: '无',
  },
};
