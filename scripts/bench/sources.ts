// Assembly for the measurements that need no compiler.

export const FIBONACCI = `
fib:
    mov %edi, %eax
    cmp $2, %edi
    jl 1f
    push %rbx
    push %rdi
    push %rdi
    dec %edi
    call fib
    mov %eax, %ebx
    mov (%rsp), %edi
    sub $2, %edi
    call fib
    add %ebx, %eax
    add $16, %rsp
    pop %rbx
1:  ret
`;

/** A program of about this many lines: copies of one function, the first of which is called. */
export function createFibonacciProgram(argument: number, lines = 0): string {
  const copies = Array.from({ length: lines / FIBONACCI.split('\n').length }, (_, index) =>
    FIBONACCI.replaceAll('fib', `fib${index}`),
  );
  return [`main:\n    mov $${argument}, %edi\n    jmp fib`, FIBONACCI, ...copies].join('\n');
}

export const LONG_RUNS = {
  'Shallow recursion': createFibonacciProgram(45),
  'Rewriting a 32 MiB heap block again and again': `
    main: push %rbx; mov $1 << 25, %edi; call malloc
    1:    inc %rbx; xor %ecx, %ecx
    2:    mov %rbx, (%rax,%rcx); add $64, %ecx; cmp $1 << 25, %ecx; jb 2b; jmp 1b`,
  'Recursing 500,000 calls deep again and again': `
    main: inc %rbx; mov $500000, %edi; call down; jmp main
    down: push %rbx; dec %edi; jz 1f; call down
    1:    pop %rbx; ret`,
};
