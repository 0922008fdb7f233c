import type * as english from '../en/tips.ts';
import { addSpacing } from './spacing.ts';

type RegisterFacts = Parameters<typeof english.tips.register>[0];

function identity({ name, register: { whole, bits, offset, clearsRest }, special }: RegisterFacts): string {
  const alias = name === whole.name ? '' : `\`${whole.name}\` 的别名，`;
  if (bits === whole.bits) return `\`${name}\`：${alias}${special ?? `${bits} 位寄存器`}。`;
  const part = offset > 0 ? `第 ${offset} 到 ${offset + bits - 1} 位` : `低 ${bits} 位`;
  return `\`${name}\` 是 \`${whole.name}\` 的${part}${clearsRest ? '，写入它会把其余各位清零' : ''}。`;
}

function duty({ roles, argument, register }: RegisterFacts): string {
  const kind = register.group === 'float' ? '浮点' : '';
  const carries = [argument > 0 ? `第 ${argument} 个${kind}参数` : '', roles.includes('result') ? '返回值' : ''].filter(
    Boolean,
  );
  const job = carries.length > 0 ? `用来传递${carries.join('和')}。` : '';
  if (roles.includes('callee-saved')) return `${job}由被调用者保存：函数返回时必须保持原值。`;
  return roles.includes('scratch') ? `${job}由调用者保存：任何调用都可能改动它。` : job;
}

export const tips: typeof english.tips = {
  instruction: ({ title, does }) => `${title}。${does}`,
  programCounter: (name) => `\`${name}\` 是程序计数器，存放下一条要执行的指令的地址。`,
  special: (name, phrase) => `\`${name}\`：${phrase}。`,
  register: (facts) => addSpacing(`${identity(facts)}${duty(facts)}当前值为${facts.value}。`),
};
