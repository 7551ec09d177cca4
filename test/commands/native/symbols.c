/* Says which functions it can see. With "load LIBRARY" first, it opens that and looks there too. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <stdio.h>

#include "keep.h"

extern int MPI_Barrier(int) __attribute__((weak));
extern int MPI_Allreduce_c(void) __attribute__((weak));
extern void* mallocx(size_t, int) __attribute__((weak));
extern void free_sized(void*, size_t) __attribute__((weak));

static void describe(const char* name, const void* address) {
    Dl_info place = {0};
    if (address != NULL) dladdr(address, &place);
    printf("%s %s\n", name,
           address == NULL              ? "is absent"
           : place.dli_saddr == address ? place.dli_fname
                                        : "has no name");
}

int main(int count, char** words) {
    const int loads = count > 2 && strcmp(words[1], "load") == 0;
    void* const library = loads ? used(dlopen(words[2], RTLD_LAZY | RTLD_LOCAL)) : NULL;
    printf("weak: %d %d %d %d\n", MPI_Barrier != NULL, MPI_Allreduce_c != NULL, mallocx != NULL, free_sized != NULL);
    for (int i = loads ? 3 : 1; i < count; ++i) {
        printf("%s: %d\n", words[i], dlsym(RTLD_DEFAULT, words[i]) != NULL);
        if (loads) describe(words[i], dlsym(library, words[i]));
    }
    if (!loads) return 0;

    printf("one function: %d\n", dlsym(library, "MPI_Barrier") == dlsym(library, "PMPI_Barrier"));
    ((int (*)(void*, void*))used(dlsym(library, "MPI_Init")))(NULL, NULL);
    if (getenv("GIVE_UP") != NULL) exit(3);
    return ((int (*)(void))used(dlsym(library, "MPI_Finalize")))();
}
