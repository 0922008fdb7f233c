<!-- Highlighted, numbered lines, set exactly as the editor sets them. -->
<script lang="ts">
  import type { Token } from '../../debugger/highlight.ts';
  import './code.css';

  const { lines, first = 1 }: { lines: Token[][]; first?: number } = $props();
</script>

<div class="source" style:counter-reset="line {first - 1}">
  {#each lines as tokens, line (line)}
    <code>
      {#each tokens as [kind, text], index (index)}<span class={kind || undefined}>{text}</span>{/each}
    </code>
  {/each}
</div>

<style>
  div {
    width: max-content;
    padding-block: var(--edge);
  }
  code {
    display: block;
    height: var(--row);
    padding: 0 0.6rem 0 0;
    font: inherit;
    white-space: pre;
  }
  code::before {
    display: inline-block;
    width: var(--numbers);
    padding-right: 0.8rem;
    color: var(--ink-soft);
    font-size: 0.88em;
    text-align: right;
    content: counter(line);
    counter-increment: line;
  }
  @media print {
    div {
      --row: 0.95rem;
      width: auto;
      break-inside: avoid;
    }
    code {
      height: auto;
      white-space: pre-wrap;
    }
  }
</style>
