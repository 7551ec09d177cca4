/* Memory that only C holds. */
#include <stdlib.h>

void* lookup_table;

void fill_table(void) { lookup_table = calloc(7000000, 1); }
