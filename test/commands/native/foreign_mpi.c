/* With LIBRARY, an MPI other than ours, whose handles are pointers. Without, a program that uses it. */
#include <stdio.h>

#include "keep.h"

int MPI_Init(int* count, char*** words);
int MPI_Comm_rank(const char* communicator, int* rank);
int MPI_Barrier(const char* communicator);
int MPI_Finalize(void);

#ifdef LIBRARY
int MPI_Init(int* count, char*** words) { return count == NULL || words == NULL; }
int MPI_Barrier(const char* communicator) { return strcmp(communicator, "world"); }
int MPI_Finalize(void) { return 0; }

int MPI_Comm_rank(const char* communicator, int* rank) {
    *rank = atoi(getenv("PMI_RANK"));
    return strcmp(communicator, "world");
}

int PMPI_Comm_rank(const char* communicator, int* rank) { return MPI_Comm_rank(communicator, rank); }
#else
KEEP void* foreign_mesh(int rank) { return used(malloc((rank + 1) * MIB)); }

int main(int count, char** words) {
    int rank = 0;
    if (MPI_Init(&count, &words) != 0 || MPI_Comm_rank("world", &rank) != 0) return 1;
    foreign_mesh(rank);
    return MPI_Barrier("world") != 0 || MPI_Finalize() != 0;
}
#endif
