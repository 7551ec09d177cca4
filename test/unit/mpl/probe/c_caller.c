/* Shows that C can include and call the backtrace header. */
#include "mpl/backtrace.h"

/* A name that is also the mangling of a type, `float`. */
void f(void) { MPL_backtrace_show(stdout); }
