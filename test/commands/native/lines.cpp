// Allocates from known lines: directly, through the C++ library and through MPI. Its argument is a number of cells.
#include <mpi.h>

#include <cstdlib>
#include <vector>

void* volatile last_cell;

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    for (int left = std::atoi(argv[1]); left > 0; --left) last_cell = std::malloc(100);
    std::vector<double> grid(1'000'000);
    MPI_Bcast(grid.data(), 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Finalize();
}
