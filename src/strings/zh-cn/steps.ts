import type { Clause, Explanation, Quantity, Slot, Term } from '../../core/index.ts';
import type * as english from '../en/steps.ts';
import { formatGrouped, formatHex } from '../shared/numbers.ts';
import { formatFormula, getNameAt, getOrdering, getPointee, updateInPlace, type Notation } from '../shared/steps.ts';
import { formatList, addSpacing } from './spacing.ts';

export const EXCEPTIONS: Record<string, string> = {
  undefined: '未定义指令异常',
  svc: '管理程序调用',
  smc: '安全监控调用',
  hvc: '虚拟机监控器调用',
  'prefetch-abort': '预取中止',
  'data-abort': '数据中止',
  irq: 'IRQ',
  fiq: 'FIQ',
};

const MASKED: Record<string, string> = { abort: '异步中止', irq: 'IRQ', fiq: 'FIQ' };
const ORDERS = { smaller: '较小', larger: '较大' };
const WIDENINGS = { sign: '符号扩展后', zero: '零扩展后' };

function bytes(count: number): string {
  return `${formatGrouped(count)} 字节`;
}

function destination(address: number | bigint, n: Notation): string {
  const name = n.describeAddress(address, true);
  return name === steps.stack.above ? name : name ? `\`${name}\`` : n.address(address);
}

function location(address: number, n: Notation): string {
  const name = getNameAt(address, n);
  return name ? `${name}（${n.address(address)}）` : n.address(address);
}

function operand(term: Term, n: Notation): string {
  return formatFormula(term, n, (from) =>
    from.kind === 'register'
      ? `\`${from.name}\`（${n.value(from)}）`
      : `${getNameAt(from.address, n) ?? n.address(from.address)} 处的 ${n.value(from)}`,
  );
}

function assignment({ register, term, widened, isPage }: Extract<Clause, { kind: 'set' }>, n: Notation): string {
  const into = `${widened ? WIDENINGS[widened] : ''}放入 \`${register}\``;
  if (isPage) return `算出一页（4,096 字节）的起始地址${n.value(term)}，${into}`;
  const pointsAt = getPointee(term, n);
  const result = `${n.value(term)}${pointsAt ? `（${pointsAt} 的地址）` : ''}`;
  switch (term.kind) {
    case 'register':
      if (widened) return `把${operand(term, n)}${into}`;
      return term.name === register
        ? `把${result}留在 \`${register}\` 里`
        : `把${operand(term, n)}复制到 \`${register}\``;
    case 'memory':
      return `从${location(term.address, n)}读出${n.value(term)}，${into}`;
    case 'operator':
      return `算出${operand(term, n)} = ${result}，${into}`;
    case 'computed':
      return `由${formatList(term.inputs.slice(0, 4).map((input) => operand(input, n)))}算出${n.value(term)}，${into}`;
    case 'number':
      return `把${result}${into}`;
  }
}

function stored(term: Term, n: Notation): string {
  return term.kind === 'operator' ? `${operand(term, n)} = ${n.value(term)}` : operand(term, n);
}

function order(left: Quantity, right: Quantity): string {
  const found = getOrdering(left, right);
  if (!found) return '两者相等';
  const [signed, unsigned] = [ORDERS[found.signed], ORDERS[found.unsigned]];
  return signed === unsigned ? `前者${signed}` : `按有符号数前者${signed}，按无符号数前者${unsigned}`;
}

function comparison({ left, right, how }: Extract<Clause, { kind: 'compare' }>, n: Notation): string {
  const [first, second] = [operand(left, n), operand(right, n)];
  if (how === 'float') return `比较${first}和${second}，用标志位记下谁大谁小`;
  if (how === 'integer') return `比较${first}和${second}，用标志位记下结果：${order(left, right)}`;
  return first === second ? `根据${first}设置标志位` : `根据${first}和${second}按位与的结果设置标志位`;
}

function reason(terms: Term[], n: Notation): string {
  const facts = terms.map((term) =>
    term.kind === 'register' ? `\`${term.name}\` 为 ${n.value(term)}` : operand(term, n),
  );
  return facts.length > 0 ? `，因为${formatList(facts, '且')}` : '';
}

function source(through: Term | undefined, n: Notation): string {
  if (through?.kind === 'register') return `，目标地址取自 \`${through.name}\``;
  return through?.kind === 'memory' ? `，目标地址取自${location(through.address, n)}处的内存` : '';
}

function describeReturn({ target, through, home }: Extract<Clause, { kind: 'return' }>, n: Notation): string {
  const arrival = home
    ? `回到${destination(target, n)}`
    : `来到${destination(target, n)}，但这个函数并不是从那里调用的`;
  if (through?.kind === 'memory') return `从栈上弹出 ${formatHex(through.value)} 并跳转过去，${arrival}`;
  return through?.kind === 'register'
    ? `跳转到 \`${through.name}\` 里的地址 ${formatHex(through.value)}，${arrival}`
    : arrival;
}

function phrase(clause: Clause, n: Notation): string {
  switch (clause.kind) {
    case 'set':
      return assignment(clause, n);
    case 'store': {
      const update = updateInPlace(clause);
      if (update) return `把${operand(update.before, n)}改为${stored(update.after, n)}`;
      const what = clause.terms.map((term) =>
        clause.terms.length <= 2 ? stored(term, n) : term.kind === 'register' ? `\`${term.name}\`` : n.value(term),
      );
      return `把${formatList(what)}存入${what.length === 1 ? location(clause.address, n) : n.address(clause.address)}`;
    }
    case 'load': {
      const { registers } = clause;
      const from = `从${registers.length === 1 ? location(clause.address, n) : n.address(clause.address)}`;
      if (registers.length === 1) return `${from}读出${n.value(registers[0].term)}，放入 \`${registers[0].name}\``;
      return `${from}加载${formatList(registers.map(({ name, term }) => `\`${name}\`${registers.length < 4 ? `（${n.value(term)}）` : ''}`))}`;
    }
    case 'move-sp':
      return `把 \`${clause.register}\` ${clause.by < 0 ? '下移' : '上移'} ${Math.abs(clause.by)} 字节`;
    case 'compare':
      return comparison(clause, n);
    case 'mask': {
      const names = formatList(clause.exceptions.map((name) => MASKED[name]));
      return clause.masked ? `屏蔽${names}` : `解除对${names}的屏蔽`;
    }
    case 'ignored':
      return `被忽略了，因为 ${clause.mode} 模式没有特权`;
    case 'flags':
      return `设置标志位${formatList(clause.flags.map((flag) => operand(flag, n)))}`;
    case 'call': {
      const home = `下一条指令的地址${clause.stored === clause.returnAddress ? formatHex(clause.stored) : `加 1（表示 Thumb），即 ${formatHex(clause.stored)}，`}`;
      return `把${home}${clause.link ? `放入 \`${clause.link}\`` : '压入栈中'}，并跳转到${destination(clause.target, n)}${source(clause.through, n)}`;
    }
    case 'return':
      return describeReturn(clause, n);
    case 'jump':
      if (!clause.taken) return `没有跳转${reason(clause.because, n)}`;
      return `跳转到${n.label(clause.target) ? `\`${n.label(clause.target)}\`` : destination(clause.target, n)}${source(clause.through, n)}${reason(clause.because, n)}`;
    case 'skipped':
      return `什么也没做${reason(clause.because, n)}`;
    case 'exception':
      return `进入${EXCEPTIONS[clause.name] ?? clause.name}的处理：保存状态，切换模式，跳转到 ${formatHex(clause.target)} 处的异常向量`;
    case 'exception-return':
      return `恢复保存的状态，回到${destination(clause.target, n)}`;
    case 'state':
      return `切换到 ${clause.name} 状态`;
    case 'mode':
      return `切换到 ${clause.name} 模式`;
    case 'print':
      return `输出了 ${bytes(clause.bytes)}`;
    case 'buffer':
      return `在输出缓冲区里留下 ${bytes(clause.bytes)}`;
    case 'result':
      return `把${n.value(clause.term)}留在${clause.term.kind === 'register' ? `\`${clause.term.name}\`` : '寄存器'}里`;
  }
}

function sentence({ actor, clauses }: Explanation, n: Notation): string {
  const subject =
    actor.kind === 'processor' ? '处理器' : `${actor.kind === 'library' ? '库函数' : ''}\`${actor.name}\``;
  const phrases = clauses.map((clause) => phrase(clause, n));
  const last = phrases.pop() ?? '没有改变任何寄存器和内存';
  const pause = phrases.some((text) => /[，：]/.test(text)) ? '；' : '，';
  // A full-width bracket brings its own space.
  return addSpacing(`${subject}${[...phrases, phrases.length > 0 ? `再${last}` : last].join(pause)}。`).replaceAll(
    '） ',
    '）',
  );
}

function label({ content, state }: Slot, described: boolean): string {
  if (state === 'dead') return '已失效';
  switch (content.kind) {
    case 'variable':
      return content.name;
    case 'return-address':
      return '返回到';
    case 'canary':
      return '金丝雀值';
    case 'saved-register':
      return `保存的 ${content.register}`;
    case 'argument':
      return content.register ? `参数 ${content.register}` : '参数';
    case 'value':
      return content.register ? `来自 ${content.register}` : described ? '临时值' : '值';
    case 'unused':
      if (content.isShadowSpace) return '影子空间';
      return described || state === 'written' ? '填充' : '未写入';
  }
}

function purpose({ content, state }: Slot, described: boolean): string {
  if (state === 'dead') return '这里在栈指针以下。字节还在，但已经不属于任何函数。';
  switch (content.kind) {
    case 'variable':
      return `${content.role === 'local' ? '局部变量' : '参数'} \`${content.name}\`，类型为 \`${content.type.name}\`。`;
    case 'return-address':
      return '返回地址：这次调用结束后要回去的地方。';
    case 'canary':
      return '栈保护的金丝雀值。函数结束时如果它变了，程序就会中止。';
    case 'saved-register':
      return `调用者的 \`${content.register}\`，暂存在这里，等待恢复。`;
    case 'argument':
      return content.register ? `通过 \`${content.register}\` 传入的值的副本。` : '通过栈传给下方函数的参数。';
    case 'value':
      return content.register ? `从 \`${content.register}\` 存入的值。` : '存入的一个值。';
    case 'unused':
      if (content.isShadowSpace) return '调用者必须为被调用者留出的空间，被调用者没有用它。';
      if (state === 'written') return '这些字节只是为了让栈保持对齐。';
      return described ? '这里没有变量，这次调用也没有往这里存过东西。' : '这次调用没有往这里存过东西。';
  }
}

function about(slot: Slot, address: string, value: string | undefined, described: boolean): string {
  const stale = slot.state === 'stale' ? '其中的内容是先前的调用留下的。' : '';
  const unset = slot.state === 'unwritten' && slot.content.kind === 'variable' ? '它还没有赋值。' : '';
  const redZone = slot.inRedZone ? '它位于红区：虽在栈指针以下，但下一次调用之前是安全的。' : '';
  return addSpacing(
    `${purpose(slot, described)}${stale}${unset}${redZone}位于${address}，共 ${bytes(slot.size)}${value ? `，内容为${value}` : ''}。`,
  );
}

export const steps: typeof english.steps = {
  ready: '点“单步”，执行标出的那条指令。',
  sentence,
  state: '状态',
  followedBy: (first, second) => first + second,
  stack: {
    above: '启动代码',
    aboveAbout: '更高的地址属于启动这个程序的代码。',
    free: '空闲',
    emptyFrame: '未占用栈',
    moreFrames: (count) => `另有 ${formatGrouped(count)} 个栈帧`,
    handler: (name, exception) => `${name}（${exception}）`,
    redZone: '红区',
    bytes,
    label,
    about,
  },
};
