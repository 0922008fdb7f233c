const COMMENTS = /\/\*[^]*?\*\/|(?:\/\/|[#;@]).*/g;
/** No assembler's syntax has a brace after a parenthesis. */
const FUNCTION_BODY = /\)\s*\{/;
/** `objdump -S` prints lines of C among its instructions. */
const DISASSEMBLED_LINE = /^ *[\da-f]+:\t/m;

/** Whether a text with no file name is C: outside strings and comments, it defines a function. */
export function isCSource(text: string): boolean {
  return (
    !DISASSEMBLED_LINE.test(text) && FUNCTION_BODY.test(text.replace(/"(?:[^"\\\n]|\\.)*"/g, '').replace(COMMENTS, ''))
  );
}
