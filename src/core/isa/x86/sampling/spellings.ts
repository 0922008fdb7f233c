// Ways to write an instruction that our own disassembly never uses. Only their bytes are compared.
import type { Sample } from '../../testing/sample.ts';
import type { WordBits } from '../definition.ts';

const ATT = `
  sall %eax; shrl $1,%ecx; sarb %cl,%dl; shld %eax,%edx; shrdl %cl,%eax,%edx; imul $300,%ecx; imull $3,%edx,%eax
  andl $0xfffffff0,%esp; andw $0xff80,%ax; addb $255,%al; cmpb $-1,%cl; test (%eax),%ecx; xchg (%eax),%ecx
  xchg %eax,%eax; xchg %eax,%ecx; xchg %ecx,%edx; xchg %ax,%ax; int $3; rep ret; repz ret; rep bsfl %eax,%eax; rep nop
  rep stosb; rep stosw; rep movsl; repnz scasb; repe cmpsb; lodsb; xlatb; movsw; stos %al,%es:(%edi); movsb (%esi),(%edi)
  movzx %al,%ecx; movsx %ax,%ecx; movzbw %al,%cx; movsbl %ah,%ecx; cdq; cwde; setz %al; setnae (%eax); seteb %al
  cmovngel %eax,%ecx; cmovll %eax,%ecx; jnz .+4; jc .+129; jpe .+130; jmp .-126; jmp .-127; loopz .+2; bnd jmp .+400
  movl %gs:20,%eax; movl %fs:(%eax,%ebx),%ecx; movl %ds:(%eax),%ecx; movl %ds:(%ebp),%ecx; movl 0(,%eax,4),%ecx
  movl (%eax,%ebx,),%ecx; movl (2+2)*4(%eax),%ecx; leal -1(%eax),%ecx; lock addw $1,(%eax); lock xchg (%eax),%ecx
  cmpltsd %xmm1,%xmm0; cmpnleps (%eax),%xmm0; cmpunordss %xmm1,%xmm2; blendvps %xmm1,%xmm2; cvtsi2sd (%eax),%xmm0
  cvtsi2sdl %eax,%xmm0; cvttsd2sil %xmm0,%eax; faddp; fsubp; fsubrp; fdivp; fdivrp %st(2); fadd %st(2); fsub %st(3)
  fxch; fucom; fucomip; fucompi %st(2),%st; fcomi %st(3); fildq (%eax); fistpq (%eax); fstsw %ax; fnstsw; fstcw (%eax)
  finit; wait; pushw $1; pushfw; leave; ud2a; MOVL %EAX,%ECX`;

const INTEL = `
  mov eax,DWORD PTR -4[ebp]; mov eax,DWORD PTR 8[ebp+ecx*4]; mov eax,[4*ecx+ebx+8]; mov eax,[ecx+esp]; mov eax,[ebx][esi]
  mov eax,[ebx-4-4]; mov eax,[ebx]+4; mov eax,ds:0x1000; mov eax,DWORD PTR gs:20; mov ecx,fs:[eax]; mov eax,OFFSET FLAT:16
  mov eax,DWORD PTR 0[0+ecx*8]; mov BYTE PTR [eax],200; mov [eax],cl; and esp,0xfffffff0; sal eax; sar eax,1; imul eax,10
  rep stosd; rep movsd; movsd xmm0,xmm1; cmpsd; cmpsd xmm0,xmm1,1; rep stos DWORD PTR es:[edi],eax; movsb; cltd
  rep movs BYTE PTR es:[edi],BYTE PTR ds:[esi]; jmp short .+8; lea eax,[eax+eax*2]; lea eax,DWORD PTR [eax+1]; enter 16,0
  fld TBYTE PTR [eax]; faddp st(1),st; fsubp st(1),st; fsubrp st(2),st; fdiv st(1),st; fdivr st,st(1); fsubp; fdivp st(1)
  fcomip st,st(1); fstp st(0); movq xmm0,QWORD PTR [eax]; movd xmm0,[eax]; movaps xmm0,[eax]; movzx eax,BYTE PTR [eax]`;

const ONLY = {
  32: [
    'pushl 4(%ecx); pushal; popfl; retl; calll *%eax; jmp *16(,%eax,4); notrack jmp *%eax; aam; aad',
    'pushad; popfd; push [eax]; call [DWORD PTR [eax]]; jmp [DWORD PTR 16[0+eax*4]]; push DWORD PTR 5',
  ],
  64: [
    `retq; retq $8; leaveq; pushfq; callq *%rax; jmpq *8(%rip); notrack jmp *%rax; pushq $-1; push (%rax); movq $1,%rax
     movq $0x80000000,%rax; movabsq $1,%rax; movq $0xffffffffffffffff,%rax; and $0xfffffffffffffff0,%rsp; movd %rax,%xmm0
     movd %xmm0,%rax; movq (%r8),%xmm9; movq %xmm1,%xmm2; xchg %rax,%rax; xchg %eax,%r8d; movslq %eax,%rcx; cqo; cdqe
     movsxd %eax,%rcx; movq %fs:40,%rax; mov 0x1122334455,%al; rep stosq; leal 0xffffffff(%rax),%ecx; cvtsi2sdq (%rax),%xmm0
     movb %sil,(%rax); movl (%r13),%eax; movl (%r12),%eax; nopw 0(%rax,%rax,1); nopl 0x100(%rax)`,
    `movsx rax,eax; movsx rax,DWORD PTR [rax]; movabs rax,1; mov rax,0x123456789; call [QWORD PTR [rax]]; call [rax]
     mov rax,QWORD PTR 16[rip+4]; mov rax,QWORD PTR [rip+0xfffffffffffffff0]; rep movsq; pushfq; cltq; notrack jmp rax`,
  ],
};

function createSamples(list: string, mode?: 'intel'): Sample[] {
  return list
    .trim()
    .split(/\s*[;\n]\s*/)
    .map((text) => ({ text, mode, encodingOnly: true }));
}

export function generateAliasSamples(wordBits: WordBits): Sample[] {
  const [att, intel] = ONLY[wordBits];
  return [...createSamples(`${ATT}\n${att}`), ...createSamples(`${INTEL}\n${intel}`, 'intel')];
}
