/* Usage: waiter MIB [GATE [abort]]. Holds that much, says that it is ready, and ends once the file GATE exists. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void* volatile held;

int main(int argc, char** argv) {
    const char* rank = getenv("PMI_RANK");
    held = malloc((size_t)atoi(argv[1]) << 20);
    printf("ready %s %d\n", rank ? rank : "0", (int)getpid());
    fflush(stdout);
    while (argc > 2 && access(argv[2], F_OK) != 0) usleep(2000);
    if (argc > 3) abort();
    return 0;
}
