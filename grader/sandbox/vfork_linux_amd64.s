#include "textflag.h"

#define SYS_VFORK 58

// The new process writes over the return address on the stack, so that waits in a register.
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-8
	POPQ  BX
	MOVQ  $SYS_VFORK, AX
	SYSCALL
	PUSHQ BX
	MOVQ  AX, ret+0(FP)
	RET
