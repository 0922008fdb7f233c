import type * as english from '../en/work.ts';

export const work: typeof english.work = {
  title: '学习记录',
  about: '你的进度、答案、修改和程序都只保存在这个浏览器里。导出后可以留作备份，或转到别的浏览器。',
  read: '已读',
  solved: '已完成的练习',
  export: '导出',
  import: '导入…',
  erase: '全部清除',
  confirmErase: '要从这个浏览器清除全部进度、答案、修改和程序吗？清除后无法撤销。',
  erased: '学习记录已清除。',
  conflicts: '另存的内容',
  aboutConflicts: '这些是答案和修改的其他版本，来自别的标签页、导入的文件或尚未加载完的页面。',
  trash: '删除和替换的内容',
  aboutTrash: '删除、重置或粘贴覆盖掉的内容都在这里。恢复某一项时，现有的内容会移到这里。',
  itemText: '保存的内容',
  kinds: { answer: '答案', edit: '修改过的示例', program: '演练场程序', unknown: '' },
  reasons: {
    deleted: (date) => `${date} 删除`,
    overwritten: (date) => `${date} 替换`,
  },
  defaultNames: { draft: '草稿', conflictCopy: '早先的草稿' },
  restore: '恢复',
  restored: (name, isProgram) => (isProgram ? `“${name}”已回到演练场的列表。` : `“${name}”已恢复到所在的章节。`),
  discard: '丢弃',
  discarded: (name) => `已丢弃“${name}”。`,
  confirmDiscard: '浏览器的存储空间已满，丢弃后将无法撤销。要永久丢弃吗？',
  undo: '撤销',
  undone: '已放回另存的内容。',
  eraseItem: '清除',
  confirmEraseItem: '要清除这份内容吗？清除后无法撤销。',
  emptyTrash: '清空',
  confirmEmptyTrash: '要清除所有删除和替换的内容吗？清除后无法撤销。',
  erasedItems: (count) => `已清除 ${count} 份内容。`,
  warnings: {
    unsaved: '浏览器的存储空间已满或被禁用，离开页面后，最新的记录将会丢失。',
    notRemoved: '浏览器的存储空间不足，无法为你的内容留下副本，所以没有做任何改动。',
    conflict: '这里原先保存着不同的内容，现已另存，随时可以恢复。',
  },
  exportUnsaved: '导出记录',
  summary: ({ chapterCount, solvedCount, textCount, programCount, newerCount }) =>
    `已读 ${chapterCount} 章，完成 ${solvedCount} 道练习，保存了 ${textCount} 份答案和修改。` +
    (programCount > 0 ? `演练场里有 ${programCount} 个程序。` : '') +
    (newerCount > 0 ? `另有 ${newerCount} 项由更新的版本保存，导出时也会包含。` : ''),
  imported: ({ addedCount, conflictCount, unsavedCount }) =>
    `新增 ${addedCount} 项。` +
    (conflictCount > 0 ? `有 ${conflictCount} 项与现有记录不同，已另存。` : '') +
    (unsavedCount > 0 ? `有 ${unsavedCount} 项未能存入浏览器，请保留这个文件。` : ''),
  importErrors: {
    'too-large': '文件太大，不可能是本书导出的。记录没有改动。',
    'not-saved-work': '这不是本书导出的文件，或者文件已损坏。记录没有改动。',
    newer: '文件来自本书更新的版本，请在那个版本里导入。记录没有改动。',
  },
};
