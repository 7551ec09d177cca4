/* Two lists of small blocks, the second of which grows while the scan of the first is being analysed. One block in a
 * thousand is lost. */
#include <stdlib.h>

struct Link {
    struct Link* next;
    long key;
    long value;
};

struct Link* volatile early;
struct Link* volatile late;

__attribute__((noinline)) void grow(struct Link* volatile* list, long count) {
    for (long key = 0; key < count; ++key) {
        struct Link* volatile const link = malloc(sizeof(struct Link));
        *link = (struct Link){*list, key, 0};
        if (key % 1000 != 0) *list = link;
    }
}

int main(void) {
    grow(&early, 2000000);
    grow(&late, 1000000);
}
