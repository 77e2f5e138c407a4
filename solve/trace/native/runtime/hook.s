# The entry point of every event. The caller pushes the event, and boardlab_hook preserves all registers and flags.
# It saves no vector register, because the runtime is compiled without them. The pushes form a struct registers.
	.text
boardlab_hook:
	pushq	%rax
	lahf
	seto	%al
	pushq	%rax
	pushq	%rcx
	pushq	%rdx
	pushq	%rsi
	pushq	%rdi
	pushq	%r8
	pushq	%r9
	pushq	%r10
	pushq	%r11
	pushq	%rbp
	movq	%rsp, %rbp
	movq	%rsp, %rdi
	andq	$-16, %rsp
	call	boardlab_handle_event
	movq	%rbp, %rsp
	popq	%rbp
	popq	%r11
	popq	%r10
	popq	%r9
	popq	%r8
	popq	%rdi
	popq	%rsi
	popq	%rdx
	popq	%rcx
	popq	%rax
	addb	$127, %al	# restores the overflow flag
	sahf
	popq	%rax
	ret	$8
