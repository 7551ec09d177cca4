# MC_JIT
# Sets ASMJIT_LIBS and the conditional USE_JIT. asmjit has no pkg-config module, and renames things between releases, so
# the test uses names of the release that src/rts/jit is written for.
AC_DEFUN([MC_JIT], [
AC_ARG_WITH([asmjit],
    [AS_HELP_STRING([--without-asmjit], [only interpret (default: have a JIT on x86-64 if asmjit is installed)])],
    [], [with_asmjit=check])

mc_use_jit=no
AS_IF([test "$with_asmjit" != no], [
    mc_saved_libs=$LIBS
    LIBS="-lasmjit $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
#ifndef __x86_64__
#error the JIT has no back end for this processor
#endif
#include <asmjit/x86.h>]], [[
asmjit::CodeHolder code;
asmjit::x86::Assembler(&code).j(asmjit::x86::CondCode::kZero, asmjit::Label());
code.resolveUnresolvedLinks();]])],
        [mc_use_jit=yes; ASMJIT_LIBS=-lasmjit])
    LIBS=$mc_saved_libs])
AS_IF([test "$with_asmjit,$mc_use_jit" = yes,no], [MC_MISSING([asmjit, on x86-64], [libasmjit-dev])])
AC_MSG_NOTICE([programs run as machine code: $mc_use_jit])
AC_SUBST([ASMJIT_LIBS])
AM_CONDITIONAL([USE_JIT], [test $mc_use_jit = yes])
])
