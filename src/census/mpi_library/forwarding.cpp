// Each of these functions takes at most eight integers and pointers, so one signature passes on the arguments of all.
// They are hidden, so that MPI's calls to itself do not come here. The linker names any that the list lacks.
#include "census/mpi_library/forwarding.hpp"

#include <dlfcn.h>

#include <cstdint>

namespace mc::census {
namespace {

using Word = std::uintptr_t;
using MpiFunction = int(Word, Word, Word, Word, Word, Word, Word, Word);

constexpr int kMpiErrOther = 15;

void* mpi_library = nullptr;

MpiFunction* mpi_function(const char* name) {
    for (const char* const file : kMpichLibraries) {
        if (mpi_library == nullptr) forward_mpi_to(dlopen(file, RTLD_LAZY | RTLD_NOLOAD));
    }
    return mpi_library != nullptr ? reinterpret_cast<MpiFunction*>(dlsym(mpi_library, name)) : nullptr;
}

}  // namespace

bool forward_mpi_to(void* library) {
    // MPICH's mpi.h has programs call this, so every library of its ABI has it.
    if (library == nullptr || dlsym(library, "MPIR_Dup_fn") == nullptr) return false;
    mpi_library = library;
    return true;
}

#define MC_FORWARD(name)                                                                                      \
    extern "C" [[gnu::visibility("hidden")]] int name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, \
                                                      Word h) {                                               \
        static MpiFunction* const function = mpi_function(#name);                                             \
        return function != nullptr ? function(a, b, c, d, e, f, g, h) : kMpiErrOther;                         \
    }

MC_FORWARD(MPI_Comm_create_errhandler)
MC_FORWARD(MPI_Comm_rank)
MC_FORWARD(MPI_Comm_set_errhandler)
MC_FORWARD(MPI_Comm_size)
MC_FORWARD(MPI_Errhandler_free)
MC_FORWARD(MPI_Error_class)
MC_FORWARD(MPI_Error_string)
MC_FORWARD(MPI_Finalize)
MC_FORWARD(MPI_Get_count)
MC_FORWARD(MPI_Iallgather)
MC_FORWARD(MPI_Improbe)
MC_FORWARD(MPI_Imrecv)
MC_FORWARD(MPI_Init)
MC_FORWARD(MPI_Irecv)
MC_FORWARD(MPI_Isend)
MC_FORWARD(MPI_Test)
MC_FORWARD(PMPI_Comm_free)
MC_FORWARD(PMPI_Comm_get_errhandler)
MC_FORWARD(PMPI_Comm_rank)
MC_FORWARD(PMPI_Comm_set_errhandler)
MC_FORWARD(PMPI_Comm_size)
MC_FORWARD(PMPI_Comm_split)
MC_FORWARD(PMPI_Comm_split_type)
MC_FORWARD(PMPI_Errhandler_free)
MC_FORWARD(PMPI_Ibarrier)
MC_FORWARD(PMPI_Ibcast)
MC_FORWARD(PMPI_Iprobe)
MC_FORWARD(PMPI_Irecv)
MC_FORWARD(PMPI_Ireduce)
MC_FORWARD(PMPI_Isend)
MC_FORWARD(PMPI_Op_create)
MC_FORWARD(PMPI_Op_free)
MC_FORWARD(PMPI_Test)
MC_FORWARD(PMPI_Type_commit)
MC_FORWARD(PMPI_Type_contiguous)
MC_FORWARD(PMPI_Type_free)

#undef MC_FORWARD

}  // namespace mc::census
