@ What the programs need from QEMU's `virt` board: interrupts from its controller, a serial port, and a way to exit.
        .syntax unified
        .cpu cortex-a15
        .fpu neon-vfpv4

        .macro raise control
        mov     r4, #0x08000000
        add     r5, r4, #0x10000
        mov     r6, #1
        str     r6, [r4]
        mov     r6, #0xff
        str     r6, [r5, #4]
        mov     r6, #\control
        str     r6, [r5]
        mov     r6, #0x02000000
        str     r6, [r4, #0xf00]
        .endm

        .macro raise_irq
        raise   1
        .endm

        .macro raise_fiq
        raise   9
        .endm

        .macro acknowledge
        ldr     r5, =0x08010000
        ldr     r6, [r5, #0x0c]
        str     r6, [r5, #0x10]
        .endm

        .section .text.finish, "ax"
finish: ldr     r4, =log
        mov     r5, #0x09000000
1:      ldrb    r0, [r4], #1
        strb    r0, [r5]
        cmp     r4, r7
        blo     1b
        mov     r0, #0x18
        ldr     r1, =0x20026
        svc     #0x123456
        .ltorg
        .text
