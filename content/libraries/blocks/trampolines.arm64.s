    .section .trampolines, "awx"
    .p2align 12
    .globl _block_slots
_block_slots:
    .fill 512, 8, 0

; Each is 8 bytes, like its slot, and
; takes the address one page below it.
    .globl _block_trampolines
_block_trampolines:
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block
    adr  x17, . - 4096
    b    _enter_block

; In:  self, _cmd, arguments
; Out: block, self, arguments
    .globl _enter_block
_enter_block:
    mov  x1, x0 ; self
    ldr  x0, [x17] ; the block
    ldr  x16, [x0, #16] ; invoke
    br   x16
