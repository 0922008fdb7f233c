    .section .trampolines, "awx"
    .p2align 12
    .globl _block_slots
_block_slots:
    .fill 512, 8, 0

# Each is 8 bytes, like its slot. The
# call is there to push an address.
    .globl _block_trampolines
_block_trampolines:
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3
    callq _enter_block
    .p2align 3

# In:  self, _cmd, arguments
# Out: block, self, arguments
    .globl _enter_block
_enter_block:
    popq  %r10 # trampoline + 5
    movq  %rdi, %rsi # self
    movq  -4096-5(%r10), %rdi
    jmpq  *16(%rdi) # invoke
