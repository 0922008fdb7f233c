// Prepended to page.js and storage-frame.js.
/* eslint-disable @typescript-eslint/no-unused-vars -- those scripts call computeChecksum */

/** The 32-bit FNV-1a hash of the code units of `text`, or null for an absent item. */
function computeChecksum(text) {
  if (text === null) return null;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
