/* Exports what CPython does, as far as a stack needs. Its frames cannot be read. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef VERSION
#define VERSION "3.12.0"
#endif

/* NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): these are CPython's names. */
long PyCode_Type[5] = {[4] = 192};
static void* volatile kept;

const char* Py_GetVersion(void) { return VERSION " (main)"; }
void* PyGILState_GetThisThreadState(void) { return (void*)8; }

int Py_AddPendingCall(void) { return 0; }

__attribute__((noinline)) int _PyEval_EvalFrameDefault(size_t bytes) {
    kept = memset(malloc(bytes), 1, bytes);
    return 1;
}
/* NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier) */

int main(void) {
    const int count = _PyEval_EvalFrameDefault(3 << 20) + _PyEval_EvalFrameDefault(5 << 20);
    printf("%d\n", count);
    return 0;
}
