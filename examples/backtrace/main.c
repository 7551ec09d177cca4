/* A C program that prints its own stack. With mpicensus installed:
 *     cc -g main.c $(pkg-config --cflags --libs mpicensus-backtrace) && ./a.out */
#include <mpl/backtrace.h>

static void check_residual(double residual) {
    if (residual > 1.0) MPL_backtrace_show(stderr);
}

int main(void) {
    check_residual(2.5);
    return 0;
}
