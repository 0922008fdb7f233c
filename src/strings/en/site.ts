export const site = {
  title: 'Call and Return',
  subtitle: 'How function calls really work',
  parts: ['The machine', 'Calls on x86', 'Calls on ARM64', 'ARMv7', 'Harder calls', 'Dynamic calls'],
  appendices: 'Appendices',
  chapter: (number: number): string => `Chapter ${number}`,
  appendix: (letter: string): string => `Appendix ${letter}`,

  skipToText: 'Skip to the text',
  contents: 'Contents',
  onThisPage: 'On this page',
  neighbours: 'Previous and next page',
  previous: 'Previous',
  next: 'Next',
  darkTheme: 'Dark theme',
  close: 'Close',
  recap: 'What to take with you',
  download: 'Download the book to read offline',
  licence: 'The text is licensed under CC BY 4.0, the code under the MIT licence.',

  search: 'Search',
  searchHint: 'A word, a register or an instruction',
  searchEmpty: 'Nothing in the book matches that.',

  loadFailure:
    'Part of this page could not be loaded. Check your connection and try again, or else reload. Your code is kept.',
  retry: 'Try again',
  reload: 'Reload',
  offlineReady: 'Ready offline: this browser has stored the whole book.',

  notFoundTitle: 'Bad return address',
  notFoundDescription: 'There is no page at this address.',
  notFoundAction: 'Return to the front page',
};
