import type * as english from '../en/type-encoding.ts';
import { conventions } from './conventions.ts';

const TYPES: Partial<Record<string, string>> = {
  'signed char': 'signed char，也是 x86-64 macOS 上的 BOOL',
  bool: 'bool，也是 arm64 上的 BOOL',
  int32_t: '32 位的 long',
  uint32_t: '32 位的 unsigned long',
  'long long': 'long long，或 64 位的 long，如 NSInteger',
  'unsigned long long': 'unsigned long long，或 64 位的 unsigned long，如 NSUInteger',
  void: 'void：没有值',
  'char *': 'C 字符串',
  Class: '类',
  SEL: 'selector',
};

const AGGREGATES = { array: '数组', struct: '结构体', union: '联合体' };

export const typeEncoding: typeof english.typeEncoding = {
  labels: {
    field: '类型编码',
    inC: '同一个函数的 C 写法',
    offsets: '这些偏移只是大小的累加。参数真正的位置如下。',
    unconfirmedLayout: '编码不记录结构体的紧凑布局、对齐要求和向量成员。下图假定这些都不存在。',
  },
  examples: { plain: '无参数', setter: 'Setter', rectangle: '返回结构体', error: '输出参数', block: 'Block' },
  roles: { result: '返回值', self: '接收者', selector: 'selector', block: 'Block 自身', argument: '参数' },
  meaning(meaning) {
    switch (meaning.kind) {
      case 'type':
        return TYPES[meaning.name] ?? meaning.name;
      case 'qualifier':
        return `把后面的类型标记为 ${meaning.name}`;
      case 'object':
        return '对象';
      case 'class-name':
        return `声明为 ${meaning.name}`;
      case 'block':
        return 'Block';
      case 'block-signature':
        return 'Block 自己的返回值和参数';
      case 'pointer':
        return '指针，指向后面的类型';
      case 'unknown':
        return '没有编码的类型，通常是函数';
      case 'open':
        return `${AGGREGATES[meaning.of]}开始`;
      case 'close':
        return `${AGGREGATES[meaning.of]}结束`;
      case 'tag':
        return '它的名字';
      case 'no-tag':
        return '它没有名字';
      case 'members':
        return '后面是它的成员';
      case 'member-name':
        return '下一个成员的名字';
      case 'length':
        return '元素个数';
      case 'bit-field':
        return `宽度为 ${meaning.value} 的位域`;
      case 'frame-size':
        return '所有参数的总字节数';
      case 'offset':
        return meaning.value === 0 ? '它的偏移：前面没有别的参数' : '它的偏移：前面各参数的大小之和';
    }
  },
  problem(problem) {
    switch (problem.kind) {
      case 'empty':
        return '请输入类型编码，如 v16@0:8。';
      case 'cut-short':
        return '编码在一个类型的中途就结束了。';
      case 'no-value':
        return 'C 无法传递或返回这种类型。';
      case 'unknown-code':
        return problem.found.trim()
          ? `“${problem.found}”在这里没有意义。`
          : '编码里不能有空格。Clang 用空格表示 _Float16，但这里不支持这种类型。';
      case 'omitted-type':
        return '这里有一个类型没有编码，Clang 对向量和 _BitInt 就是这样处理的。从编码看不出它放在哪里。';
      case 'omitted-argument':
        return `偏移 ${problem.offset} 处的参数没有编码，Clang 对向量和 _BitInt 就是这样处理的。从编码看不出它放在哪里。`;
      case 'offset-mismatch':
        return `到这里，各参数的大小之和是 ${problem.expected}，而不是 ${problem.actual}。要么数字有误，要么某个结构体带有编码不记录的紧凑布局、对齐要求或向量成员。`;
      case 'unsupported':
        return `不支持 ${problem.name} 类型的编码。`;
      case 'no-members':
        return `“${problem.name}”没有列出成员，无法知道它的大小。`;
      case 'limit':
        return conventions.limit(problem);
    }
  },
};
