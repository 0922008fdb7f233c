// Samples that random fields do not reach: uses of sp and pc, other spellings, and the assembler's substitutions.
import { drawCodePointer, DATA, STACK, type Random, type Sample } from '../testing/sample.ts';

function lines(text: string): string[] {
  return text
    .split(/\s*[|\n]\s*/)
    .filter(Boolean)
    .map((sample) => sample.replaceAll('; ', '\n'));
}

/** r1 points at data, and r2 is small. */
const BOTH = lines(`
  mov r0, #-1 | mov r0, #-256 | mov r0, #0x1234 | mvn r0, #-2 | movs r0, #0xff000000 | mov r0, 7 | mov a1, v1
  add r0, r3, #-4 | adds r0, #-1 | sub r0, r3, #-300 | subs r0, r3, #-1 | cmp r0, #-1 | cmn r0, #-5 | cmp r0, #-256
  and r0, r3, #-256 | ands r0, #0xfffffff0 | bic r0, r3, #-2 | adc r0, r3, #-1 | sbc r0, r3, #-256
  add r0, r3 | adds r0, r3 | add r0, r3, r0 | ands r0, r3, r0 | eors r0, r3, r0 | orrs r0, r3 | adcs r0, r3, r0
  muls r0, r3 | muls r0, r0, r3 | mul r0, r3 | mul r0, r0, r3 | neg r0, r3 | negs r0, r3 | cpy r0, r3
  mov r0, r3, lsl #2 | movs r0, r3, asl #1 | movs r0, r3, lsr #32 | movs r0, r3, asr #32 | movs r0, r3, rrx
  mov r0, r3, ror r2 | lsls r0, r2 | lsl r0, #3 | lsrs r0, r3, #0 | movs r0, r3 | mov r8, r8 | rrxs r0, r3
  add sp, #16 | sub sp, sp, #1024 | add sp, sp, #-8 | add r7, sp, #0 | add r0, sp, #1020 | add r0, sp, r0 | add sp, r2
  sub sp, sp, r2 | mov sp, r1 | mov fp, sp | cmp sp, r1 | add r0, pc | mov r0, pc | nop; add r0, pc
  adr r0, .+0x100 | adr r0, .-0x40 | adr r8, .+0x44 | nop; adr r0, .+0x102 | add r0, pc, #8
  ldr r0, .+0x100 | ldr r9, .+0x204 | nop; ldr r0, .+0x200 | ldrh r0, .+0x100 | ldrsb r0, .+0x101 | ldr r0, [pc, #0x200]
  ldrd r4, r5, .+0x100 | vldr d1, .+0x108 | vldr.32 s3, [pc, #0x100] | pld .+0x100 | ldr r0, [r1, #1] | ldr r0, [r1, #0]
  ldr r0, [sp] | str r0, [sp, #1020] | str r0, [sp, #-4]! | ldr r0, [sp], #4 | strb r0, [sp, #3] | ldr r0, [r1, +r2]
  ldrd r4, r5, [r1], #-4 | add r1, #2; ldm r1, {r4, r5} | ldrd r4, [r1] | strd r4, [sp, #-8]! | ldrd r4, r5, [r1, #-8] | str lr, [sp, #-4]! | str sp, [r1] | ldr sp, [r1]
  push {r4} | push {lr} | push {r8} | pop {r4} | pop {r8} | push {r4-r7, lr} | push {r4-r11, lr} | pop {r0-r3, ip}
  stmfd sp!, {r4, lr} | ldmfd sp!, {r4, r5} | stmdb sp!, {r4} | stmia r1, {r0} | ldmia r1!, {r8} | ldm r1, {r0, r1}
  stmea r1!, {r3, r4} | ldmea r1!, {r3, r4} | stmia r1!, {r3-r6} | ldmdb r1, {r4} | stm sp, {r0, r3} | ldm sp, {r0, r3}
  ldrex r0, [r1]; strex r3, r4, [r1] | ldrexb r0, [r1]; strexb r3, r4, [r1] | ldrexh r0, [r1]; strexh r3, r4, [r1]
  ldrexd r4, r5, [r1]; strexd r3, r6, r7, [r1] | ldrex r0, [r1]; clrex; strex r3, r4, [r1]
  msr apsr_nzcvq, r0 | msr apsr_g, r0 | msr cpsr_f, r0 | mrs r0, apsr; lsr r0, #16 | dmb | isb | dsb ishst
  vmsr fpscr, r3; vmrs r0, fpscr | vmsr fpscr, r3; vadd.f32 s0, s1, s2 | vmsr fpscr, r3; vcvtr.s32.f64 s0, d1
  vmsr fpscr, r3; vdiv.f64 d0, d1, d2 | vcmp.f64 d0, d0; vmrs APSR_nzcv, fpscr | vcmpe.f32 s0, #0.0
  vpush {d8-d15} | vpop {s16-s19} | vpush.64 {d8} | vldm r1!, {d0-d3} | vstmia.64 r1, {d16-d17} | vldr.64 d0, [r1]
  vmov s0, s1 | vmov.f32 s0, #1.0e+0 | vmov.f64 d0, #-5.000000e-01 | vmov.f32 s1, #2 | vmov.32 r0, d1[1] | vmov d0[1], r0
  fadds s0, s1, s2 | fmuld d0, d1, d2 | fnmacs s0, s1, s2 | fmscd d0, d1, d2 | fnmscs s0, s1, s2 | fcmpzs s0; fmstat
  fcmpezd d1 | fcmped d0, d1 | fsitod d0, s3 | ftouizs s0, s1 | ftosid s0, d1 | fcvtds d0, s3 | fcvtsd s0, d1 | fmsr s0, r0
  fmrrd r4, r5, d1 | flds s0, [r1, #4] | fstd d0, [r1] | fstmfdd sp!, {d8} | fldmias r1, {s0-s2} | fconsts s0, #112
  fcpyd d0, d1 | pkhtb r0, r3, r4 | mov %r0, $1 | ldr r0, [r1, $4]
  vadd.f32 s0, s1 | vadd.s32 q0, q1, q2 | vorr q8, q9, q9 | vmov.i32 q8, #0x0 | vmov.i64 d0, #0xffffffffffffffff
  vand.i32 d0, d1, d2 | vzip.32 d0, d1 | vuzp.32 d2, d3 | vext.32 q0, q1, q2, #3 | vext.16 d0, d1, d2, #1
  vclt.s32 q0, q1, q2 | vcle.f32 d0, d1, d2 | vld1.64 {d16-d17}, [r1:128] | vld1.32 {q0}, [r1, :64]! | vshll.s8 q0, d4, #8
  vst1.8 {d0, d1}, [r1], r2 | vld1.f32 {d0[1]}, [r1:32] | b .+0x40 | bcs .-0x40 | bne .+0x200 | b .+0x2000 | bl .+0x40
`);

const ARM = lines(`
  addeqs r0, r3, r4 | addseq r0, r3, r4 | ldreqb r0, [r1] | ldrnesh r0, [r1, r2] | strhih r0, [r1] | ldmeqfd sp!, {r4, r5}
  stmfa r1!, {r3, r4} | ldmfa r1!, {r3, r4} | stmed r1, {r3, r4} | ldmed r1, {r3, r4} | umulleqs r0, r3, r4, r5
  add r0, r3, #4, 2 | movs r0, #0, 12 | ldr r0, [r1, #-0] | str pc, [r1] | push {fp, ip, lr, pc} | add r0, pc, r2, lsl #2
  msr cpsr_f, #0xf0000000 | add pc, pc, r2, lsl #2 | sub pc, pc, #0x100 | nop {0} | bic sp, sp, #7
`);

const THUMB = lines(`
  add r0, r3, #0xfff | sub r0, r3, #0x123 | add r0, r3, #-0x123 | orr r0, r3, #-256 | orn r0, r3, #-2 | mov r0, #0x00ab00ab
  ands r0, r3, #0xab00ab00 | movs r0, #0x80808080 | adds.w r0, r0, #1 | add.n r0, r8 | b.w .+0x40 | push.w {r4, r5}
  ite eq; moveq r0, #1; movne r0, #2 | itttt cs; addcs r0, #1; lslcs r0, #1; cmpcs r0, r3; subcs r0, r3
  itete lt; addlt r0, r3; addge r0, r4; mullt r0, r3; negge r0, r0 | itet hi; addshi r0, r3; movls r3, r4; mvnhi r4, r5
  itt ne; addne r0, r3, r0; bne .+0x40 | it gt; blgt .+0x400 | nop; blx .+0x42 | cbz r2, .+0x40
  ldr.w r0, .+0x100 | ldrb r0, .+0x100 | ldrsh r0, .+0x100 | pli .+0x100 | pld [pc, #-8] | nop; adr.w r0, .+0x41
`);

/** Every place that these could take a code pointer from holds one. */
const RETURNS = lines(`
  bx lr | blx lr | mov pc, lr | mov pc, r3 | pop {pc} | pop {r4, pc} | pop {r4, r8, pc} | ldr pc, [sp], #4
  ldr pc, [sp, #4] | ldmfd sp!, {r4, pc} | ldr pc, [sp, r2, lsl #2]
`);

const ONLY_ENCODED = lines(`
  swi 0 | svc #0x12 | movs pc, lr | subs pc, lr, #4 | subs pc, lr, #0 | msr cpsr, r0 | msr SPSR_cxsf, r0 | mrs r0, SPSR
  cpsie i | cpsid if, #0x13 | cps #0x1f | srsfd sp!, #0x13 | srsdb #0x12! | rfefd sp! | rfeia r0 | mrc p15, 0, r0, c13, c0, 3
  mcr p15, #0, r0, c12, c0 | mrs r0, sp_usr | msr elr_hyp, r0 | mrs r1, spsr_fiq | bx pc
`);

export function* generateWrittenSamples(random: Random): Generator<Sample> {
  for (const mode of [undefined, 'thumb'] as const) {
    for (const text of [...BOTH, ...(mode ? THUMB : ARM)]) {
      const settings = text.startsWith('vmsr') ? { r3: random.below(16) << 22 } : undefined;
      yield { text, mode, registers: { r1: DATA, r2: 4 * random.below(8), ...settings } };
    }
    for (const text of RETURNS) {
      for (const thumbBit of [0, 1]) {
        const value = drawCodePointer(random) + thumbBit;
        const memory = [0, 4, 8].map((offset) => ({ address: STACK + offset, size: 4, value }));
        yield { text, mode, registers: { lr: value, r3: value, r2: 1 }, memory };
      }
    }
    for (const text of ONLY_ENCODED) yield { text, mode, encodingOnly: true };
  }
}
