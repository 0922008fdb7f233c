import type { Assumption, InferenceReport } from '../../core/index.ts';

const ASSUMPTIONS: Record<Assumption, string> = {
  'semicolon-comments': '分号被当作注释的开头。',
  'restored-sections': '文本没有分节，所以数据已从代码中移出。',
  'writable-variables': '文本没有分节，所以代码和变量都可写。',
};

export function describeInference({ target, instructionSet, entry, assumptions }: InferenceReport): string {
  const settings = [
    target && `目标平台 \`${target}\``,
    instructionSet && `指令集 \`.${instructionSet}\``,
    entry && `入口 \`${entry}\``,
  ].filter(Boolean);
  const sentences = assumptions.map((assumption) => ASSUMPTIONS[assumption]);
  return (settings.length > 0 ? [`推断结果：${settings.join('，')}。`, ...sentences] : sentences).join('');
}
