#include "textflag.h"

#define SYS_CLONE 220
#define VM_VFORK_SIGCHLD 0x4111

TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-8
	MOVD $VM_VFORK_SIGCHLD, R0
	MOVD ZR, R1                // no stack of its own
	MOVD $SYS_CLONE, R8
	SVC
	MOVD R0, ret+0(FP)
	RET
