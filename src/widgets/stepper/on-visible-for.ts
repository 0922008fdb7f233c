import type { Attachment } from 'svelte/attachments';

/** In milliseconds. Longer than a reader takes to scroll past. */
const MIN_VISIBLE_MS = 500;

/** Acts whenever an element has stayed on the screen for a moment. */
export function onVisibleFor(callback: () => void): Attachment {
  return (element) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)?.isIntersecting) timer = setTimeout(callback, MIN_VISIBLE_MS);
    });
    observer.observe(element);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  };
}
