import type { Finding } from '../../core/index.ts';
import type * as english from '../en/findings.ts';
import { formatGrouped, formatValue } from '../shared/numbers.ts';
import { isRunawayRecursion } from '../shared/stops.ts';

function explain(finding: Finding): string {
  const [line, cause] = [`第 ${finding.line} 行`, `第 ${finding.causeLine} 行`];
  const name = `\`${finding.function}\``;
  switch (finding.kind) {
    case 'stack-unbalanced':
      return finding.excess < 0
        ? `${name} 在${line}返回时，栈指针低了 ${-finding.excess} 字节：${cause}占用的空间一直没有归还。返回之前，压入的都要弹出，减去的都要加回。`
        : `${name} 在${line}返回时，栈指针高了 ${finding.excess} 字节：${cause}归还的比占用的还多。只能弹出本函数自己压入的内容。`;
    case 'return-address-overwritten':
      return `${name} 在${line}没有回到调用者，而是去了 ${formatValue(finding.found)}：${cause}覆盖了保存的返回地址。这次写入不能超出函数自己的变量。`;
    case 'return-address-lost':
      return `${name} 在${line}返回到了错误的位置：${cause}冲掉了 \`${finding.register}\` 里的返回地址，之后也没有恢复。请在那一行之前把 \`${finding.register}\` 存到栈上，返回前再取回。`;
    case 'stack-misaligned': {
      const use = finding.callee === undefined ? '通过栈指针访问内存' : `调用 \`${finding.callee}\` `;
      const origin = cause === line ? `进入 ${name} 以来一直没有重新对齐` : `这是${cause}造成的`;
      return `${line}${use}时，栈指针比 ${finding.alignment} 的倍数多出 ${finding.remainder} 字节。${origin}。请在${line}之前多留 ${finding.remainder} 字节，用完再归还。`;
    }
    case 'callee-saved-clobbered':
      return `${name} 在${line}返回时，\`${finding.register}\` 是 ${formatValue(finding.after)}，而调用者留在里面的是 ${formatValue(finding.before)}：${cause}改动了它。请在入口保存 \`${finding.register}\`，返回前恢复，或者改用临时寄存器。`;
    case 'caller-saved-lost':
      if (finding.register === undefined)
        return `${line}要检查标志位，但标志位设好之后，${cause}又调用了 \`${finding.callee}\`，而任何调用都可能改动标志位。请在调用之后重新比较，或者把比较结果放在被调用者保存寄存器里。`;
      if (finding.callee === undefined)
        return `${line}要用 \`${finding.register}\`，但${cause}的系统调用已把它从 ${formatValue(finding.before)} 变成 ${formatValue(finding.after)}：\`syscall\` 总会改写 \`rcx\` 和 \`r11\`。请把这个值放在别的寄存器里，或者放在栈上。`;
      return `${line}要用 \`${finding.register}\`，但${cause}调用 \`${finding.callee}\` 之后，它已从 ${formatValue(finding.before)} 变成 ${formatValue(finding.after)}，任何调用都有权这样做。请把这个值放在被调用者保存寄存器里，或者放在栈上。`;
    case 'below-stack-pointer': {
      const access = `${line}${finding.access === 'read' ? '读取' : '写入'}了栈指针以下 ${finding.distance} 字节处`;
      if (finding.callee !== undefined) {
        return `${access}。那里是红区，但值存进去之后，${cause}又调用了 \`${finding.callee}\`，而调用会把这块内存用作自己的栈帧。请先下移栈指针，把这个值包含进来。`;
      }
      if (finding.owner !== undefined) {
        return `${access}。${cause}写入那里时，它还属于 \`${finding.owner}\` 的栈帧；如今那次调用已经返回，下一次调用会重用这块空间。请把值放在调用者的栈帧里，或者放在堆上。`;
      }
      const beyond = finding.redZone > 0 ? `，超出了 ${finding.redZone} 字节的红区` : '';
      return `${access}${beyond}。调用、信号或中断随时可能改写那里。请先下移栈指针。`;
    }
    case 'argument-misplaced':
      return `${line}调用的 \`${finding.callee}\` 从 \`[sp${finding.offset ? `, #${finding.offset}` : ''}]\` 读取未命名参数，而${cause}把它放进了 \`${finding.register}\`。在 Apple 的 ARM64 上，未命名参数一律通过栈传递。请为每个参数留出 8 字节，把它存到那里。`;
    case 'stack-overflow':
      return isRunawayRecursion(finding)
        ? `栈在${line}耗尽，此时有 ${formatGrouped(finding.depth)} 次调用尚未返回，最近一次在${cause}。请确认递归能走到返回的那个分支。`
        : `栈在 ${name} 的${line}耗尽。请少用一些栈，循环里占用的要及时归还；大块数据应当放在堆上。`;
  }
}

export const findings: typeof english.findings = {
  title: {
    'stack-unbalanced': '栈不平衡',
    'return-address-overwritten': '返回地址被覆盖',
    'return-address-lost': '返回地址丢失',
    'stack-misaligned': '栈未对齐',
    'callee-saved-clobbered': '被调用者保存寄存器遭破坏',
    'caller-saved-lost': '调用者保存寄存器的值丢失',
    'below-stack-pointer': '访问栈指针以下的内存',
    'stack-overflow': '栈溢出',
    'argument-misplaced': '参数放错了位置',
  },
  explain,
};
