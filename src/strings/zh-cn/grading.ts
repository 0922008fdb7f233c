import type { Subject } from '../../core/index.ts';
import type * as english from '../en/grading.ts';
import { formatGrouped } from '../shared/numbers.ts';

function subjectOf(subject: Subject): string {
  switch (subject.kind) {
    case 'result':
      return '返回值';
    case 'output':
      return '输出';
    case 'exit':
      return '退出码';
    case 'register':
      return `结束时 \`${subject.name}\` 的值`;
    case 'argument':
    case 'memory':
      return `结束时 \`${subject.name}\` 处的内存`;
  }
}

export const grading: typeof english.grading = {
  explain(failure) {
    switch (failure.kind) {
      case 'wrong':
        return `${subjectOf(failure.subject)}是 \`${failure.actual}\`，应为 \`${failure.expected}\`。`;
      case 'step-limit':
        return `执行了 ${formatGrouped(failure.steps)} 步仍未结束，看看是不是有死循环。`;
      case 'never-returned':
        return '函数没有返回调用者，而是直接结束了程序。';
      case 'overrun':
        return `写入越过了 \`${failure.name}\` 所指内存的末尾。`;
      case 'no-result-pointer':
        return `通过内存返回结果的函数，还必须把那块内存的地址留在 \`${failure.name}\` 里。`;
      case 'wrong-pop':
        return `函数从栈上清除了 ${failure.popped} 字节的参数，而调用者指望它清除 ${failure.expected} 字节。清除多少，由 \`ret\` 的操作数决定。`;
      case 'missing-label':
        return `这个用例需要标号 \`${failure.name}\`，但代码里没有。`;
      case 'never-reached':
        return `中断本应在 \`${failure.name}\` 处到来，但程序始终没有执行到那里。`;
      case 'relies-on-junk':
        return '如果没用到的寄存器初值都是零，这段代码能通过；但调用者可能在这些寄存器里、在窄参数的高位里留下任何值。';
    }
  },
  rightButBroken: '结果正确，但代码违反了调用约定。',
  notAssembled: (line) => `第 ${line} 行无法汇编，用例都没有运行。`,
  tally: (passed, total) =>
    passed < total
      ? `${total} 个用例中通过了 ${passed} 个。`
      : `${total === 1 ? '用例通过' : '用例全部通过'}，也没有违反任何规则。`,
};
