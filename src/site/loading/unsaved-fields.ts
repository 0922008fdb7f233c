// Browsers that remember a failed import recover only by reloading. This carries the text of each `data-unsaved` field
// across the reload. Code editors need no help: see EarlyInput.astro.

const STORAGE_KEY = `callret:unsaved-fields:${location.pathname}`;

function findFields(): (HTMLTextAreaElement | HTMLInputElement)[] {
  return [...document.querySelectorAll<HTMLTextAreaElement | HTMLInputElement>('[data-unsaved]')];
}

export function saveFields(): void {
  const values = findFields().map(({ value, defaultValue }) => (value === defaultValue ? null : value));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(values));
}

export function restoreFields(): void {
  let values: (string | null)[];
  try {
    values = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as typeof values;
    sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // With storage blocked, nothing was saved.
    return;
  }
  for (const [index, field] of findFields().entries()) {
    const value = values.at(index) ?? field.value;
    if (value === field.value) continue;
    field.value = value;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  }
}
