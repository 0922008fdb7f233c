import type { SymbolicAddress, StopReport, Trap, UnhandledException } from '../../core/index.ts';
import type * as english from '../en/stops.ts';
import { formatGrouped, formatHex } from '../shared/numbers.ts';
import {
  getAbsenceCause,
  getAccessCause,
  listSomeLabels,
  getSymbol,
  type AbsentCode,
  type BadAccess,
} from '../shared/stops.ts';
import { addSpacing } from './spacing.ts';
import { EXCEPTIONS } from './steps.ts';

const ABORT_CAUSES = {
  abort: '程序调用了 `abort`',
  assertion: '断言失败，程序中止',
  'stack-smashed': '栈保护发现金丝雀值被覆盖，中止了程序',
  'buffer-overflow': '库发现缓冲区不够大，中止了程序',
  'invalid-free': '程序释放了未分配的内存，或者重复释放，因而中止',
  'invalid-stream': '传给库的流不是 `FILE` 指针，比如传的是 `stdout` 的地址而不是它的值',
};

const FAULT_CAUSES = {
  'read-only': '那里是只读的',
  null: '用的是空指针',
  unallocated: '`malloc` 没有申请过那里的内存，或者已经归还',
  unmapped: '那里没有内存',
};

const START_RETURN_CAUSES = {
  stack: '内核放在栈顶的是 `argc`，不是返回地址',
  'link-register': '内核留在链接寄存器里的是零，不是返回地址',
};

function named(address: bigint, place: SymbolicAddress | undefined): string {
  if (place?.kind === 'stack' || place?.kind === 'heap')
    return `${place.kind === 'stack' ? '栈' : '堆'}上的 ${formatHex(address)}`;
  const symbol = getSymbol(place);
  return symbol ? `${formatHex(address)}（${symbol}）` : formatHex(address);
}

function badAccess(trap: BadAccess, report: StopReport): string {
  const { place, inside } = report;
  const where = named(trap.address, place);
  if (trap.access === 'execute')
    return `段错误：程序跳转到${where}，${trap.kind === 'protected' ? '那里不可执行' : '那里没有内存'}`;
  const tried = `${inside ? `\`${inside}\`` : '程序'}试图${trap.access === 'read' ? '读取' : '写入'}`;
  if (place?.kind === 'library') return `${tried} \`${place.name}\`，但程序没有定义这个变量`;
  if (report.missingAnchor)
    return `${tried} \`${report.missingAnchor}\` 后面的一个变量，但文本里没有它。请在 Compiler Explorer 中关闭对未使用标号和伪指令的过滤，再重新复制`;
  const cause = getAccessCause(trap, report);
  if (cause === 'bytes-unknown')
    return `${tried}${where}，但粘贴的内容没有给出那里的字节。请连同机器码一起粘贴，比如 gdb 的 \`disassemble /r\` 的输出`;
  if (cause === 'outside-paste') return `${tried}${where}，那里不在粘贴的范围内`;
  return `段错误：${tried}${where}，${FAULT_CAUSES[cause]}`;
}

function absentCode(trap: AbsentCode, report: StopReport): string {
  const name = `\`${trap.name}\``;
  switch (getAbsenceCause(trap, report)) {
    case 'past-paste':
      return '程序执行到了粘贴内容的末尾之后';
    case 'past-end':
      return '程序越过了最后一条指令：少了一条返回或跳转指令';
    case 'input':
      return `程序执行到 ${name}，但模拟器没有输入可读。请把数值直接写在程序里`;
    case 'unnamed':
      return `程序执行到 ${name}，但粘贴的内容里没有这个名字。如果它就是显示为 \`${report.unnamedFunction}\` 的函数，请把那个标题里的名字改成 \`_${trap.name}\``;
    case 'outside-paste':
      return `程序执行到 ${formatHex(trap.address)}${trap.name ? `（${name}）` : ''}，那里不在粘贴的范围内`;
    case 'undefined':
      return `程序执行到 ${name}，但程序和模拟器的库都没有定义它`;
    case 'no-code':
      return `程序执行到 ${formatHex(trap.address)}，那里没有代码`;
  }
}

function fault(trap: Trap, report: StopReport): string {
  if (report.startReturnedThrough && 'address' in trap)
    return `段错误：\`_start\` 返回到了 ${formatHex(trap.address)}，但没有谁调用过它。${START_RETURN_CAUSES[report.startReturnedThrough]}。请用 exit 系统调用结束程序，或者调用 \`exit\``;
  switch (trap.kind) {
    case 'unmapped':
    case 'protected':
      return badAccess(trap, report);
    case 'misaligned-access':
      return `这条指令要求地址是 ${trap.alignment} 的倍数`;
    case 'misaligned-sp':
      return '栈指针不是 16 的倍数，处理器拒绝通过它访问内存';
    case 'misaligned-call':
      return `\`${report.inside}\` 崩溃了：它访问栈所用的指令要求调用时栈指针是 ${trap.alignment} 的倍数`;
    case 'misaligned-pc':
      return '程序跳转到的地址不可能是一条指令的开头';
    case 'divide-error':
      return '除数为零，或者商太大，寄存器放不下';
    case 'breakpoint':
      return '程序执行到一条断点指令';
    case 'undefined-instruction':
      return '程序执行到一条未定义的指令，处理器拒绝执行';
    case 'privileged-instruction':
      return '这条指令需要特权，而程序没有';
    case 'unsupported':
      if (trap.name && report.pasted && !report.inside)
        return `模拟器不支持这条 \`${trap.name}\`，或者它和下一个地址之间少了一行`;
      return trap.name ? `模拟器不支持 \`${trap.name}\`` : '这里的字节不是模拟器支持的指令';
    case 'authentication-failed':
      return '带签名的指针没有通过验证：它本身，或者签名时所用的栈指针，已经变了';
    case 'system-call':
      return `这个目标平台不会响应 \`${trap.gate}\``;
    case 'wait':
      return '处理器正在等待中断';
    case 'absent-code':
      return absentCode(trap, report);
    case 'unlinked':
      return '这一行来自目标文件，链接器还没有填入地址。请粘贴链接后的程序，或者 `-S` 生成的汇编源码';
    case 'floats-unplaced':
      return `从代码看不出 \`${report.inside}\` 该用 VFP 寄存器还是通用寄存器传递浮点数。用 VFP 寄存器请加上 \`.eabi_attribute 28, 1\`，用通用寄存器请加上 \`.eabi_attribute 28, 0\``;
    case 'unsupported-system-call':
      return `模拟器不支持 ${trap.number} 号系统调用，只支持 write 和 exit`;
    case 'abort':
      return ABORT_CAUSES[trap.cause];
    case 'limit':
      return `程序超出了模拟器的${trap.resource === 'output' ? '输出' : '内存'}上限（${formatGrouped(trap.limit)} 字节）`;
  }
}

function describeExceptionCause(trap: Trap | undefined): string {
  if (trap?.kind === 'unmapped') return `（${formatHex(trap.address)} 处没有内存）`;
  if (trap?.kind === 'misaligned-access') return `（地址不是 ${trap.alignment} 的倍数）`;
  if (trap?.kind !== 'undefined-instruction' || !trap.disabledBy) return '';
  return `（浮点单元被 \`${trap.disabledBy}\` 禁用）`;
}

function describeException(exception: UnhandledException | undefined): string {
  if (!exception) return '';
  const { name, line, trap } = exception;
  const event = trap ? `引发了${EXCEPTIONS[name]}${describeExceptionCause(trap)}` : `被 ${EXCEPTIONS[name]} 打断`;
  return `未处理的异常：${line === undefined ? '程序' : `第 ${line} 行`}${event}，没有处理程序从中返回。`;
}

function describeOutcome(report: StopReport): string {
  const { stop } = report;
  switch (stop.kind) {
    case 'exit':
      return `程序已结束，退出码为 ${stop.code}。`;
    case 'fault':
      return addSpacing(`${fault(stop.trap, report)}。`);
    case 'endless-loop':
      return `机器的状态和 ${stop.period} 步之前一模一样，所以会永远循环下去。`;
    case 'waiting':
      return '处理器空闲，正在等待中断。';
  }
}

export const stops: typeof english.stops = {
  explain: (report) => describeException(report.exception) + describeOutcome(report),
  launchProblem(problem) {
    switch (problem.kind) {
      case 'no-instructions':
        return '没有可执行的指令';
      case 'unknown-entry':
        return `没有标号为 \`${problem.name}\` 的代码${problem.labels.length > 0 ? `，现有的标号是 ${listSomeLabels(problem.labels).join('、')}` : ''}`;
      case 'unknown-register':
        return `这个目标平台没有寄存器 \`${problem.name}\``;
      case 'value-too-wide':
        return `\`${problem.name}\` 只有 ${problem.bits} 位，放不下给它的值`;
    }
  },
  labelUnflushed: (isLost) => (isLost ? '未刷新，已丢失' : '在缓冲区中'),
  describeUnflushed: (isLost) =>
    isLost ? '已丢失：这些输出还没刷新，程序就结束了' : '还在输出缓冲区里，等待换行或刷新',
  stepLimit: (steps, exception) => `${describeException(exception)}执行了 ${formatGrouped(steps)} 步，仍未结束。`,
};
