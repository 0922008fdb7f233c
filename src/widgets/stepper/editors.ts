// What Edit loads, as one file.
export { default as ListingEditor } from './ListingEditor.svelte';
export { default as SourceEditor } from './SourceEditor.svelte';
export { default as SourceEditorBar } from './SourceEditorBar.svelte';
