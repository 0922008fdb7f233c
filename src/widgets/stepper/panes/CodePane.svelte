<!-- Assembly or C, one row a line. Rows are all one height, so that arrows and scrolling need no measuring. -->
<script lang="ts">
  import '../../shared/highlight.css';
  import type { Fold, SourceText } from '../../../debugger/source-text.ts';
  import type { StepperViewModel } from '../../../debugger/view-model.ts';
  import { attachItemNavigation, scrollRangeIntoView, type OnPoint } from '../item-navigation.ts';
  import { renderMarkup } from './markup.ts';

  interface Props {
    text: SourceText;
    label: string;
    current: number | undefined;
    /** Marks of the assembly pane; the C pane has none. */
    viewModel?: StepperViewModel;
    breakpoints?: number[];
    showBytes?: boolean;
    respelled?: boolean;
    showNumbers?: boolean;
    isLinked: (line: number) => boolean;
    onPoint: OnPoint;
    onToggle: (line: number) => void;
  }

  const {
    text,
    label,
    current,
    viewModel,
    breakpoints,
    showBytes,
    respelled,
    showNumbers,
    isLinked,
    onPoint,
    onToggle,
  }: Props = $props();

  /** Past this many rows, only those near the scroll position are drawn. */
  const WINDOW = 300;

  let pane: HTMLElement;
  let unfolded = $state.raw<Fold[]>([]);
  let scrolledRows = $state(0);

  // Each apart, so that a line is drawn again only if something that it shows has changed.
  const { callerLines, findings, data, branch, unlisted, inLibrary }: Partial<StepperViewModel> = $derived(
    viewModel ?? {},
  );
  const isAssembly = $derived(viewModel !== undefined);
  const changed = $derived(new Map(data?.map((datum) => [datum.line, datum])));

  const rows = $derived.by(() => {
    const all: { line: number; fold?: Fold }[] = [];
    for (let line = text.range?.first ?? 1; line <= (text.range?.last ?? text.lines.length); line++) {
      const fold = text.folds.find((candidate) => candidate.first === line && !unfolded.includes(candidate));
      all.push({ line, fold });
      line = fold?.last ?? line;
    }
    return all;
  });
  const first = $derived(rows.length > WINDOW ? Math.max(0, 50 * Math.floor(scrolledRows / 50) - 100) : 0);
  const rowOf = (line: number | undefined): number => (line ? rows.findLastIndex((row) => row.line <= line) : -1);
  const currentRow = $derived(rowOf(current));
  const targetRow = $derived(rowOf(branch?.line));
  const widest = (part: 'address' | 'bytes'): number =>
    text.lines.reduce((limit, line) => Math.max(limit, line[part]?.length ?? 0), 0);
  const [addressWidth, bytesWidth] = $derived([widest('address'), showBytes ? widest('bytes') : 0]);

  function gutter(number: number | '', address = ''): string {
    const numbers = showNumbers ? `${number}`.padStart(`${text.lines.length}`.length) : '';
    return [numbers, address.padStart(addressWidth)].filter(Boolean).join(' ');
  }

  const rowHeight = (): number => pane.firstElementChild!.getBoundingClientRect().height / rows.length;

  $effect(() => {
    if (currentRow < 0) return;
    const row = rowHeight();
    scrollRangeIntoView(pane, (currentRow - 1) * row, (currentRow + 3) * row, row);
  });

  function use(item: HTMLElement, target: Element): void {
    const line = Number(item.closest<HTMLElement>('[data-line]')?.dataset.line);
    const { fold } = rows[rowOf(line)];
    if (fold) unfolded = [...unfolded, fold];
    else if (target === pane || target.closest('.gutter')) onToggle(line);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class="code"
  role="group"
  aria-label={label}
  tabindex="0"
  style:--rows={rows.length}
  bind:this={pane}
  onscroll={() => (scrolledRows = pane.scrollTop / rowHeight())}
  {@attach attachItemNavigation(onPoint, use)}
>
  <div class="lines" style:--skipped={first}>
    {#each rows.slice(first, first + WINDOW) as { line, fold }, index (line)}
      {const isCurrent = $derived(first + index === currentRow)}
      {const isHidden = $derived(fold !== undefined && !isCurrent)}
      {const shown = $derived(text.lines[(fold && isCurrent ? (current ?? line) : line) - 1])}
      <div
        class={[
          'line',
          {
            current: isCurrent,
            linked: isLinked(line),
            waiting: callerLines?.includes(line),
            flagged: findings?.some((finding) => finding.line === line || finding.causeLine === line),
            breakpoint: breakpoints?.includes(line),
          },
        ]}
        aria-current={isCurrent && isAssembly ? 'step' : undefined}
        data-item="row"
        data-line={line}
      >
        <span class="gutter">
          {gutter(fold ? '' : line, isHidden ? '' : shown.address)}{#if bytesWidth}<span class="bytes">
              {(isHidden ? '' : (shown.bytes ?? '')).padEnd(bytesWidth)}
            </span>{/if}
        </span>
        {#if fold}
          <span class="fold">{fold.label}</span>
        {/if}
        {#if isCurrent && unlisted}
          <code class="now" data-unlisted>→ {unlisted}</code>
        {:else if !isHidden}
          <!-- eslint-disable-next-line svelte/no-at-html-tags -- markupOf escapes the text -->
          <code>{@html renderMarkup((respelled && shown.alternateTokens) || shown.tokens)}</code>
        {/if}
        {#if isCurrent && inLibrary}
          <span class="fold">{inLibrary}</span>
        {:else if !fold && changed.has(line)}
          {const { value, isNew } = $derived(changed.get(line)!)}
          <span class={['now', { new: isNew }]}>→ {value}</span>
        {/if}
      </div>
      {#if fold}
        <div class="on-paper" data-search-ignore>
          {#each text.lines.slice(line - 1, fold.last) as hidden, offset (offset)}
            <div class="line">
              <span class="gutter">{gutter('', hidden.address)}</span>
              <code>{hidden.tokens.map(([, part]) => part).join('')}</code>
            </div>
          {/each}
        </div>
      {/if}
    {/each}
    {#if branch && currentRow >= 0 && targetRow !== currentRow}
      <div
        class={['branch', { up: targetRow < currentRow, untaken: !branch.taken }]}
        style:--from={Math.min(currentRow, targetRow)}
        style:--span={Math.abs(targetRow - currentRow)}
      ></div>
    {/if}
  </div>
</div>

<style>
  .code {
    --row: 1.35rem;
    height: min(var(--rows) * var(--row) + 1.25rem, var(--tallest));
    overflow: auto;
    padding-block: 0.25rem;
    font: var(--text-code) / var(--row) var(--font-mono);
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  .lines {
    position: relative;
    width: max-content;
    min-width: 100%;
    height: calc(var(--rows) * var(--row));
    padding-top: calc(var(--skipped) * var(--row));
  }
  .line {
    position: relative;
    display: flex;
    height: var(--row);
    padding-right: 0.6rem;
    white-space: pre;
  }
  code {
    padding: 0;
    background: none;
    font: inherit;
    white-space: inherit;
  }
  .gutter {
    flex: none;
    padding: 0 1.3ch 0 1.55rem;
    color: var(--ink-soft);
    font-size: 0.88em;
    cursor: pointer;
    user-select: none;
  }
  .bytes {
    margin-left: 1ch;
    color: var(--syntax-number);
  }
  .linked {
    background: var(--paper-sunken);
  }
  .current {
    background: var(--current-line-tint);
  }
  .current::before,
  .waiting::before {
    position: absolute;
    top: calc(50% - 0.3rem);
    left: 0.8rem;
    width: 0.45rem;
    height: 0.6rem;
    background: var(--rule-strong);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
    opacity: 0.5;
    content: '';
  }
  .current::before {
    background: var(--current-line-ink);
    opacity: 1;
  }
  .flagged code {
    text-decoration: underline wavy var(--finding-ink) 1px;
    text-underline-offset: 0.25em;
  }
  .flagged .gutter {
    color: var(--finding-ink);
    font-weight: 600;
  }
  .breakpoint::after,
  .gutter:hover::after {
    position: absolute;
    top: calc(50% - 0.25rem);
    left: 0.15rem;
    width: 0.5rem;
    height: 0.5rem;
    border: 1px solid var(--finding-ink);
    border-radius: 50%;
    pointer-events: none;
    content: '';
  }
  .breakpoint::after {
    background: var(--finding-ink);
  }
  .fold {
    margin: 0.1rem 1ch 0.1rem 0;
    padding-inline: 0.5rem;
    border-radius: var(--radius);
    background: var(--paper-sunken);
    color: var(--ink-soft);
    font: italic 0.8rem / calc(var(--row) - 0.2rem) var(--font-text);
    cursor: pointer;
  }
  .now {
    margin-left: 1ch;
    padding-inline: 0.3rem;
    border-radius: 3px;
    background: var(--paper-sunken);
  }
  .new {
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-weight: 600;
  }
  code + .fold {
    margin-left: 1ch;
  }
  .branch {
    position: absolute;
    top: calc((var(--from) + 0.5) * var(--row));
    left: 0.3rem;
    width: 0.65rem;
    height: calc(var(--span) * var(--row) + 1px);
    border: 1.5px solid var(--accent);
    border-right: 0;
    border-radius: 5px 0 0 5px;
    pointer-events: none;
  }
  .branch::after {
    position: absolute;
    right: -0.3rem;
    bottom: -0.3rem;
    width: 0.4rem;
    height: 0.5rem;
    background: var(--accent);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
    content: '';
  }
  .branch.up::after {
    top: -0.3rem;
  }
  .untaken {
    border-style: dotted;
    opacity: 0.55;
  }
  @container stepper (width < 30rem) {
    .code {
      font-size: 0.75rem;
    }
    .gutter {
      padding-right: 0.7ch;
    }
  }
  .on-paper {
    display: none;
  }
  @media print {
    .code {
      --row: 0.95rem;
      overflow: visible;
    }
    .code,
    .lines,
    .line {
      width: auto;
      height: auto !important;
      min-height: var(--row);
    }
    code {
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    .on-paper {
      display: block;
    }
    /* Its ends are counted in rows, which wrapping and unfolding have moved. */
    .branch {
      display: none;
    }
  }
</style>
