// Brings a prediction or a choice to life. Both are plain forms, drawn by the server.
import { markSolved } from '../storage/progress.ts';
import { SavedText } from '../storage/saved-text.ts';

async function checkAnswer(form: HTMLFormElement, given: string): Promise<string> {
  const { answer } = form.dataset;
  if (answer)
    return (await import('../../debugger/exercises/prediction.ts')).checkPrediction(JSON.parse(answer), given);
  const option = form.querySelector(':checked');
  return !option ? 'unchosen' : option.hasAttribute('data-correct') ? 'right' : 'wrong';
}

export function setUpQuestion(form: HTMLFormElement): void {
  const name = form.dataset.question as `${string}/${string}`;
  const saved = new SavedText(`answer/${name}`);
  const field = form.elements.namedItem('answer') as HTMLInputElement | RadioNodeList;
  const status = form.querySelector('[role="status"]')!;
  const show = (verdict: string): void => {
    form.dataset.verdict = verdict;
    status.textContent = JSON.parse(form.dataset.verdicts ?? '')[verdict] ?? '';
    const why = verdict && form.querySelector('label:has(:checked) template');
    if (why instanceof HTMLTemplateElement) status.append(' ', why.content.cloneNode(true));
  };

  // The reader may have answered before the script loaded.
  if (field.value) saved.save(field.value);
  saved.watch((text) => {
    form.reset();
    field.value = text ?? '';
    show('');
  });
  form.addEventListener('input', () => {
    show('');
    saved.save(field.value || undefined);
  });
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const { value } = field;
    const verdict = await checkAnswer(form, value);
    if (value !== field.value) return;
    show(verdict);
    if (verdict === 'right') markSolved(name);
  });
}
