// Holds the shared copy of the reader's work for page.js, and replies to each batch of changes with all of it.
/* global computeChecksum */
const WORK_PREFIX = 'callret:work:1:';
/** What this frame wrote for its own page, which may send a further change before it receives the reply. */
const writtenValues = new Map();

function sendItems() {
  parent.postMessage({ ...localStorage }, '*');
}

/** A stored value that the page never saw first becomes a conflict copy, named as in conflict-copies.ts. */
function applyChange(key, value, baseChecksum) {
  const storedValue = localStorage.getItem(key);
  if (storedValue === value) return;
  const isKnown = computeChecksum(storedValue) === baseChecksum || storedValue === writtenValues.get(key);
  if (storedValue && !isKnown && key.startsWith(WORK_PREFIX)) {
    const name = key.slice(WORK_PREFIX.length).replace(/^kept\/(.*)#[^#]*$/, '$1');
    localStorage.setItem(`${WORK_PREFIX}kept/${name}#${computeChecksum(storedValue) >>> 0}`, storedValue);
  }
  if (value === null) localStorage.removeItem(key);
  else localStorage.setItem(key, value);
  writtenValues.set(key, value);
}

addEventListener('storage', sendItems);
addEventListener('message', ({ source, data: changes }) => {
  if (source !== parent) return;
  for (const change of changes) {
    try {
      applyChange(...change);
    } catch {
      // Storage is full. The page retains the change, and sends it again with its next batch.
    }
  }
  sendItems();
});
