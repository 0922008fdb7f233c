import type * as english from '../en/editor.ts';

export const editor: typeof english.editor = {
  at: (line, column) => `第 ${line} 行第 ${column} 列：`,
  more: (count) => `（另有 ${count} 处错误）`,
  warning: '警告：',
  bookCompiler: '本书的编译器，未优化',
  cannotStart: (reason) => `程序无法启动：${reason}。`,
};
