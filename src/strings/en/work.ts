export type WorkCounts = Record<'chapterCount' | 'solvedCount' | 'textCount' | 'programCount' | 'newerCount', number>;
export type ImportCounts = Record<'addedCount' | 'conflictCount' | 'unsavedCount', number>;

function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

export const work = {
  title: 'Your work',
  about:
    'Your progress, answers, edits and programs stay in this browser. Export them to keep a copy or to move them to another.',
  read: 'Read',
  solved: 'Exercises solved',
  export: 'Export',
  import: 'Import…',
  erase: 'Erase all',
  confirmErase: 'Erase all your progress, answers, edits and programs from this browser? This cannot be undone.',
  erased: 'Your work has been erased.',
  conflicts: 'Set aside',
  aboutConflicts:
    'Other versions of your answers and edits: from another tab, an imported file or a page that was still loading.',
  trash: 'Deleted and replaced',
  aboutTrash: 'What you deleted, reset or pasted over. Restoring a text puts the current one here.',
  itemText: 'The saved text',
  kinds: { answer: 'Answer', edit: 'Edited listing', program: 'Playground program', unknown: '' },
  reasons: {
    deleted: (date: string): string => `removed ${date}`,
    overwritten: (date: string): string => `replaced ${date}`,
  },
  defaultNames: { draft: 'Draft', conflictCopy: 'Earlier draft' },
  restore: 'Restore',
  restored: (name: string, isProgram: boolean): string =>
    isProgram ? `“${name}” is back in the playground’s list.` : `“${name}” is restored in its chapter.`,
  discard: 'Discard',
  discarded: (name: string): string => `“${name}” was discarded.`,
  confirmDiscard: 'This browser’s storage is full, so this cannot be undone. Discard it permanently?',
  undo: 'Undo',
  undone: 'It is set aside again.',
  eraseItem: 'Erase',
  confirmEraseItem: 'Erase this text? This cannot be undone.',
  emptyTrash: 'Erase these',
  confirmEmptyTrash: 'Erase every deleted and replaced text? This cannot be undone.',
  erasedItems: (count: number): string => `Erased ${formatCount(count, 'text')}.`,
  warnings: {
    unsaved: 'This browser’s storage is full or blocked, so your latest work will be lost when you leave the page.',
    notRemoved: 'This browser’s storage is too full to keep a copy of your text, so nothing was changed.',
    conflict: 'A different text was already saved here. It has been set aside, and you can restore it.',
  },
  exportUnsaved: 'Export it',
  summary: ({ chapterCount, solvedCount, textCount, programCount, newerCount }: WorkCounts): string =>
    `${formatCount(chapterCount, 'chapter')} read, ${formatCount(solvedCount, 'exercise')} solved, ${formatCount(textCount, 'answer or edit', 'answers and edits')} saved.` +
    (programCount > 0 ? ` The playground has ${formatCount(programCount, 'program')}.` : '') +
    (newerCount > 0 ? ` A newer edition saved ${formatCount(newerCount, 'more item')}, which an export includes.` : ''),
  imported: ({ addedCount, conflictCount, unsavedCount }: ImportCounts): string =>
    `Added ${formatCount(addedCount, 'item')}.` +
    (conflictCount > 0 ? ` Set aside ${conflictCount} that differed from yours.` : '') +
    (unsavedCount > 0 ? ` This browser would not store ${formatCount(unsavedCount, 'item')}, so keep the file.` : ''),
  importErrors: {
    'too-large': 'That file is too large to be an export from this book. Nothing was changed.',
    'not-saved-work': 'That file is not an export from this book, or it is damaged. Nothing was changed.',
    newer: 'That file is from a newer edition of the book. Import it there. Nothing was changed.',
  },
};
