// Each rank fills a grid in proportion to its number.
#include <mpi.h>

#include <cstdlib>
#include <vector>

char* volatile last_cell;

[[gnu::noinline]] void make_cells(int count) {
    for (int cell = 0; cell < count; ++cell) last_cell = static_cast<char*>(std::malloc(1000));
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::vector<double> grid(100000 * (1 + rank));
    make_cells(300 * (1 + rank));
    make_cells(50);
    MPI_Bcast(grid.data(), 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    MPI_Finalize();
}
