import type { CDiagnostic } from '../../core/index.ts';
import { formatCode } from '../shared/problems.ts';

function describeFound(text: string): string {
  return text === '' ? '但文本已经结束' : `却遇到了 ${formatCode(text)}`;
}

const MESSAGES: Record<CDiagnostic['kind'], (parameters: string[]) => string> = {
  'unterminated-comment': () => '这段注释缺少结尾的 `*/`。',
  'unterminated-literal': () => '这个字符串或字符常量在本行内缺少结尾的引号。',
  'stray-character': (parameters) => `${formatCode(parameters[0])} 不是 C 的字符。字符串和注释之外请使用半角标点。`,
  'invalid-number': (parameters) => `${formatCode(parameters[0])} 不是合法的数字，或超出了所有整数类型的范围。`,
  'invalid-escape': (parameters) => `转义序列 ${formatCode(parameters[0])} 不完整或超出范围。`,
  'invalid-character': (parameters) =>
    `${formatCode(parameters[0])} 必须恰好包含一个其类型能容纳的字符。字符串要用双引号。`,
  'unknown-directive': (parameters) => `${formatCode(parameters[0])} 不是预处理指令。`,
  'invalid-directive': (parameters) => `这条 ${formatCode(parameters[0])} 指令的格式不正确。`,
  'unmatched-directive': (parameters) =>
    `这条 ${formatCode(parameters[0])} 没有对应的 \`#if\`，或出现在 \`#else\` 之后。`,
  'unterminated-conditional': (parameters) => `这条 ${formatCode(parameters[0])} 缺少 \`#endif\`。`,
  'error-directive': (parameters) => `遇到了 \`#error\`：${formatCode(parameters[0])}。`,
  'missing-include': (parameters) => `找不到要包含的文件 ${formatCode(parameters[0])}。`,
  'unsupported-header': (parameters) => `内置的 C 库不提供 ${formatCode(parameters[0])}。`,
  'unterminated-macro-call': (parameters) => `宏 ${formatCode(parameters[0])} 的实参缺少结尾的 \`)\`。`,
  'macro-argument-count': (parameters) =>
    `宏 ${formatCode(parameters[0])} 需要 ${parameters[1]} 个实参，这里给了 ${parameters[2]} 个。`,
  'invalid-paste': (parameters) => `\`##\` 拼接出的 ${formatCode(parameters[0])} 不是单个记号。`,
  'expected-token': (parameters) => `此处应为 ${formatCode(parameters[1])}，${describeFound(parameters[0])}。`,
  'expected-expression': (parameters) => `此处应为表达式，${describeFound(parameters[0])}。`,
  'expected-name': (parameters) => `此处应为名称，${describeFound(parameters[0])}。`,
  'expected-type': (parameters) => `此处应为类型，${describeFound(parameters[0])}。`,
  unsupported: (parameters) => `本书的编译器不支持 ${formatCode(parameters[0])}。`,
  undeclared: (parameters) => `${formatCode(parameters[0])} 没有声明。`,
  'missing-header': (parameters) =>
    `${formatCode(parameters[0])} 没有声明。请包含头文件 ${formatCode(parameters[1])}。`,
  'unknown-type': (parameters) => `${formatCode(parameters[0])} 不是已知的类型。`,
  'invalid-specifiers': (parameters) => `${formatCode(parameters[0])} 不是合法的类型。`,
  'invalid-storage': (parameters) => `这个声明中不能使用 ${formatCode(parameters[0])}。`,
  redefinition: (parameters) => `${formatCode(parameters[0])} 已经定义过了。`,
  'conflicting-types': (parameters) =>
    `${formatCode(parameters[0])} 在这里的类型是 ${formatCode(parameters[1])}，但之前的声明或调用把它定为 ${formatCode(parameters[2])}。`,
  'conflicting-linkage': (parameters) => `${formatCode(parameters[0])} 的声明有的带 \`static\`，有的不带。`,
  'incomplete-type': (parameters) => `类型 ${formatCode(parameters[0])} 在这里不完整，没有大小，也没有值。`,
  'invalid-element': (parameters) => `数组元素的大小必须已知，而 ${formatCode(parameters[0])} 的大小未知。`,
  'invalid-result': (parameters) => `函数不能返回 ${formatCode(parameters[0])}。请返回指针或结构体。`,
  'invalid-member': (parameters) =>
    `成员 ${formatCode(parameters[0])} 的类型不能是 ${formatCode(parameters[1])}。成员不能是函数，也只有结构体的最后一个成员可以是不带长度的数组。`,
  'invalid-length': (parameters) => `数组的长度不能是 ${parameters[0]}。`,
  'invalid-bit-field': (parameters) =>
    `位域不能是类型为 ${formatCode(parameters[0])}、宽度为 ${parameters[1]} 的成员。`,
  'invalid-alignment': (parameters) => `对齐值 ${parameters[0]} 不是 2 的幂，或者对这个类型来说太小或太大。`,
  'misplaced-variable-length': (parameters) =>
    `${formatCode(parameters[0])} 的长度必须是常量。只有非静态的局部数组可以是变长的。`,
  'not-a-parameter': (parameters) => `${formatCode(parameters[0])} 不在函数的形参列表中。`,
  'not-integer-constant': () => '此处应为整数常量。',
  'not-constant': () => '全局变量和静态变量必须用常量初始化。',
  'static-assertion': (parameters) => `这个静态断言不成立。${parameters[0]}`,
  'invalid-operand': (parameters) => `${formatCode(parameters[0])} 不能用于类型 ${formatCode(parameters[1])}。`,
  'invalid-operands': (parameters) =>
    `${formatCode(parameters[0])} 不能用于类型 ${formatCode(parameters[1])} 和 ${formatCode(parameters[2])}。`,
  'not-assignable': (parameters) =>
    `${formatCode(parameters[0])} 不能修改这个 ${formatCode(parameters[1])}：它是数组、函数或临时值。`,
  'read-only': (parameters) =>
    `${formatCode(parameters[0])} 不能修改这个 ${formatCode(parameters[1])}：它是 \`const\` 的，或含有 \`const\` 成员。`,
  'not-addressable': () => '`&` 不能取临时值、位域或 `register` 变量的地址。',
  'incompatible-types': (parameters) => `${formatCode(parameters[0])} 不能转换为 ${formatCode(parameters[1])}。`,
  'invalid-cast': (parameters) => `${formatCode(parameters[0])} 不能强制转换为 ${formatCode(parameters[1])}。`,
  'not-callable': (parameters) => `类型为 ${formatCode(parameters[0])} 的值不能被调用。`,
  'argument-count': (parameters) =>
    `${formatCode(parameters[0])} 需要 ${parameters[1]} 个实参，这里给了 ${parameters[2]} 个。`,
  'no-member': (parameters) => `${formatCode(parameters[0])} 没有名为 ${formatCode(parameters[1])} 的成员。`,
  'wrong-member-operator': (parameters) =>
    `左操作数的类型是 ${formatCode(parameters[0])}，应使用 ${formatCode(parameters[1])}。`,
  'no-generic-match': (parameters) => `这个 \`_Generic\` 没有与 ${formatCode(parameters[0])} 匹配的分支。`,
  'not-variadic': () => '`va_start` 只能用在形参以 `...` 结尾的函数中。',
  'invalid-initializer': (parameters) =>
    `${formatCode(parameters[0])} 不能这样初始化。数组要用花括号或字符串，变长数组不能带初始化器。`,
  'invalid-designator': (parameters) => `${formatCode(parameters[0])} 没有元素 ${formatCode(parameters[1])}。`,
  'misplaced-statement': (parameters) => `${formatCode(parameters[0])} 不在它所应属的语句或函数之内。`,
  'duplicate-case': (parameters) => `分支 ${formatCode(parameters[0])} 出现了两次。`,
  'undefined-label': (parameters) => `这个函数中没有标号 ${formatCode(parameters[0])}。`,
  'jump-into-scope': (parameters) => `这个跳转越过了变长的 ${formatCode(parameters[0])} 的声明。`,
  'nested-function': (parameters) =>
    `${formatCode(parameters[0])} 定义在 ${formatCode(parameters[1])} 的内部。函数不能嵌套，可能漏写了 \`}\`。`,
  'return-value-missing': (parameters) =>
    `${formatCode(parameters[0])} 必须返回 ${formatCode(parameters[1])} 类型的值。`,
  'return-value-unexpected': (parameters) =>
    `${formatCode(parameters[0])} 的返回类型是 \`void\`，\`return\` 不能带值。`,
  'limit-tokens': (parameters) => `宏和被包含的文件产生的记号超过了 ${parameters[0]} 个。`,
  'limit-tokenLength': (parameters) => `宏生成的记号超过了 ${parameters[0]} 个字符。`,
  'limit-includeDepth': (parameters) => `\`#include\` 的嵌套超过了 ${parameters[0]} 层，可能有文件包含了自身。`,
  'limit-nesting': (parameters) => `这里的嵌套超过了 ${parameters[0]} 层。`,
  'limit-chainLength': (parameters) => `连续的运算符或 \`else if\` 分支超过了 ${parameters[0]} 个。`,
  'limit-objectSize': (parameters) => `这个类型超过了 ${parameters[0]} 字节。`,
  'limit-initializerEntries': (parameters) => `这个初始化器的值超过了 ${parameters[0]} 个。`,
  'limit-errors': (parameters) => `已有 ${parameters[0]} 个错误，编译停止。`,
  'warning-directive': (parameters) => `遇到了 \`#warning\`：${formatCode(parameters[0])}。`,
  'macro-redefined': (parameters) => `宏 ${formatCode(parameters[0])} 被重新定义，且内容不同。`,
  'implicit-declaration': (parameters) =>
    `调用 ${formatCode(parameters[0])} 时没有原型，因此假定它返回 \`int\`，也不检查实参。`,
  'implicit-library-declaration': (parameters) =>
    `调用 ${formatCode(parameters[0])} 时没有原型。请包含头文件 ${formatCode(parameters[1])}。`,
  'implicit-int': (parameters) => `${formatCode(parameters[0])} 没有写类型，假定为 \`int\`。`,
  'missing-return': (parameters) => `${formatCode(parameters[0])} 可能执行到末尾而没有返回值。`,
  'assignment-as-condition': () => '这个条件是赋值。若要比较，请写 `==`。',
  'local-address-returned': (parameters) =>
    `这里返回了 ${formatCode(parameters[0])} 的地址，而它的生存期随调用一同结束。`,
  'integer-pointer-conversion': (parameters) =>
    `${formatCode(parameters[0])} 未经强制转换就转成了 ${formatCode(parameters[1])}，两者一个是整数，一个是指针。`,
  'incompatible-pointers': (parameters) =>
    `${formatCode(parameters[0])} 和 ${formatCode(parameters[1])} 指向不同的类型。`,
  'discarded-const': (parameters) =>
    `把 ${formatCode(parameters[0])} 转换为 ${formatCode(parameters[1])} 会丢掉限定符。`,
  'format-type': (parameters) =>
    `${formatCode(parameters[0])} 需要 ${formatCode(parameters[1])}，但实参的类型是 ${formatCode(parameters[2])}。`,
  'format-count': (parameters) => `这个格式需要 ${parameters[0]} 个实参，这里给了 ${parameters[1]} 个。`,
  'excess-initializer': (parameters) => `初始化器中的值超出了 ${formatCode(parameters[0])} 的容量。`,
  overflow: () => '这个常量超出了其类型的范围，或移位的位数超过了类型的宽度。',
  'division-by-zero': () => '这里除以了零。',
  'ignored-attribute': (parameters) => `未知的属性 ${formatCode(parameters[0])} 已被忽略。`,
};

export function describeCDiagnostic({ kind, parameters }: Pick<CDiagnostic, 'kind' | 'parameters'>): string {
  return MESSAGES[kind](parameters).trimEnd();
}
