// Firefox gives every file its own localStorage. So each page embeds the same file, the storage frame, sends it every
// change, and mirrors its items. A change is listed as unsent until the frame has it, so none is lost.
/* global computeChecksum */
(() => {
  if (!navigator.userAgent.includes('Firefox')) return;
  const UNSENT_KEY = 'unsent';
  const { setItem, removeItem } = Storage.prototype;
  const frame = document.createElement('iframe');
  let isSendQueued = false;

  function listKeys() {
    return Object.keys(localStorage).filter((key) => key !== UNSENT_KEY);
  }

  /** Maps each unsent key to the checksum of the value that it replaced. The first release stored only the keys. */
  function readUnsent() {
    const entries = JSON.parse(localStorage.getItem(UNSENT_KEY)) ?? listKeys();
    return new Map(entries.map((entry) => (typeof entry === 'string' ? [entry, null] : entry)));
  }

  function writeUnsent(entries) {
    setItem.call(localStorage, UNSENT_KEY, JSON.stringify([...entries]));
  }

  function writeValue(key, value) {
    (value === null ? removeItem : setItem).call(localStorage, key, value);
  }

  function sendChanges() {
    isSendQueued = false;
    const changes = [...readUnsent()].map(([key, baseChecksum]) => [key, localStorage.getItem(key), baseChecksum]);
    frame.contentWindow?.postMessage(changes, '*');
  }

  /** Stores `value` and lists it as unsent, or throws and does neither. */
  function applyChange(key, value) {
    const [oldValue, unsent] = [localStorage.getItem(key), readUnsent()];
    writeValue(key, value);
    try {
      if (!unsent.has(key)) writeUnsent(unsent.set(key, computeChecksum(oldValue)));
    } catch (error) {
      writeValue(key, oldValue);
      throw error;
    }
    if (!isSendQueued) Promise.resolve().then(sendChanges);
    isSendQueued = true;
  }

  Storage.prototype.setItem = function (key, value) {
    return this === localStorage ? applyChange(key, value) : setItem.call(this, key, value);
  };
  Storage.prototype.removeItem = function (key) {
    return this === localStorage ? applyChange(key, null) : removeItem.call(this, key);
  };

  addEventListener('message', ({ source, data: items }) => {
    if (source !== frame.contentWindow) return;
    const isDifferent = (key) => localStorage.getItem(key) !== (items[key] ?? null);
    const unsent = new Map([...readUnsent()].filter(([key]) => isDifferent(key)));
    writeUnsent(unsent);
    const staleKeys = [...listKeys(), ...Object.keys(items)].filter(
      (key) => key !== UNSENT_KEY && isDifferent(key) && !unsent.has(key),
    );
    for (const key of staleKeys) {
      try {
        writeValue(key, items[key] ?? null);
      } catch {
        // Storage is full, so this item stays stale. Its checksum keeps a later change from destroying the newer value.
      }
    }
    if (staleKeys.length > 0) dispatchEvent(new Event('storage'));
  });

  frame.hidden = true;
  frame.src = document.currentScript.dataset.frame;
  frame.onload = sendChanges;
  document.head.append(frame);
})();
