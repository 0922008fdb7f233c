import type * as english from '../en/exercises.ts';

export const exercises: typeof english.exercises = {
  exercise: (number) => `练习 ${number}`,
  hint: (number, total) => (total > 1 ? `提示 ${number}/${total}` : '提示'),
  solution: '解答',
  solved: '已完成',
  answer: '答案：',
  prediction: '你的预测',
  check: '检查',
  from: '转到起点',
  watch: '看实际执行',
  verdicts: {
    right: '答对了。',
    wrong: '还不对。',
    unreadable: '请输入一个数（如 42、-8、0x2a）或一个位置（如 main+0x14）。',
    unchosen: '请先选一个答案。',
  },
  bench: {
    code: '你的代码',
    support: '一同汇编的代码',
    cases: '用例',
    run: '运行用例',
    restore: '从头再来',
    undoRestore: '找回我的代码',
    step: '单步查看',
    stepSolution: '单步查看解答',
    close: '关闭',
    passed: '通过',
    failed: '未通过',
    wholeProgram: '整个程序',
    internalError: '模拟器因内部错误而停止。',
  },
};
