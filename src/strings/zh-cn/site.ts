import type * as english from '../en/site.ts';

export const site: typeof english.site = {
  title: '调用与返回',
  subtitle: '函数调用究竟是怎么回事',
  parts: ['机器', 'x86 上的调用', 'ARM64 上的调用', 'ARMv7', '更复杂的调用', '动态调用'],
  appendices: '附录',
  chapter: (number) => `第 ${number} 章`,
  appendix: (letter) => `附录 ${letter}`,

  skipToText: '跳到正文',
  contents: '目录',
  onThisPage: '本页内容',
  neighbours: '上一页和下一页',
  previous: '上一页',
  next: '下一页',
  darkTheme: '深色主题',
  close: '关闭',
  recap: '本章要点',
  download: '下载全书，离线阅读',
  licence: '正文采用 CC BY 4.0 许可，代码采用 MIT 许可。',

  search: '搜索',
  searchHint: '词语、寄存器或指令',
  searchEmpty: '书中没有找到相关内容。',

  loadFailure: '本页有一部分加载失败，请检查网络后重试，仍不行就刷新页面。你写的代码不会丢失。',
  retry: '重试',
  reload: '刷新页面',
  offlineReady: '可以离线阅读：全书已保存在这个浏览器里。',

  notFoundTitle: '返回地址有误',
  notFoundDescription: '这个地址上没有页面。',
  notFoundAction: '返回首页',
};
