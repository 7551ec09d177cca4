// MPI's calls, under both their names, since Fortran's bindings go straight to PMPI. The hooks are in MPI's own
// library, so any other tool that takes the MPI_ names comes before us.
#include "native/preload/hooks/mpi.hpp"
#include "native/preload/loader/redirect.hpp"
#include "native/preload/mpi/quick_calls.hpp"
#include "native/preload/mpi/recorder.hpp"

namespace mc::native {

#define MC_ROW(CALL) || id == MpiCallId::CALL
consteval bool is_frequent(MpiCallId id) { return id == MpiCallId::None MC_FREQUENT_MPI_CALLS(MC_ROW); }
#undef MC_ROW

#define MC_NUMBER(CALL, FORM) (static_cast<std::uint32_t>(MpiCallId::CALL) * kHooksOfCall + (FORM))

// Each hook is hidden, but has its call's name, which a stack then shows whatever MPI's own symbols are. The fence
// keeps its frame there.
#define MC_HOOK(NAME, NUMBER)                                                                      \
    extern "C" int NAME(MC_WORDS(Word)) {                                                          \
        constexpr auto kId = static_cast<MpiCallId>((NUMBER) / kHooksOfCall);                      \
        int error = 0;                                                                             \
        if constexpr (kId == MpiCallId::Send || kId == MpiCallId::Isend) {                         \
            error = record_send<kId>(MC_FEW_WORDS(), {NUMBER, NAME}, __builtin_return_address(0)); \
        } else if constexpr (kId == MpiCallId::Recv) {                                             \
            error = record_receive(MC_FEW_WORDS(), {NUMBER, NAME});                                \
        } else if constexpr (is_frequent(kId)) {                                                   \
            error = record_frequent_call<kId>(MC_FEW_WORDS(), NUMBER);                             \
        } else if constexpr (kId == MpiCallId::Sendrecv) {                                         \
            error = record_sendrecv(MC_WORDS(), NUMBER);                                           \
        } else {                                                                                   \
            error = on_mpi_call(MC_WORDS(), NUMBER);                                               \
        }                                                                                          \
        std::atomic_signal_fence(std::memory_order_seq_cst);                                       \
        return error;                                                                              \
    }

// As a rule only the second set is used, so the two are kept on different pages.
// NOLINTBEGIN(readability-identifier-naming): these are MPI's names.
#define MC_ROW(CALL, ...) MC_HOOK(MPI_##CALL, MC_NUMBER(CALL, 0))
#define MC_BOTH(CALL, ...) MC_ROW(CALL, ) MC_HOOK(MPI_##CALL##_c, MC_NUMBER(CALL, kLargeHook))
MC_MPI_CALLS(MC_ROW, MC_BOTH)
#undef MC_ROW
#undef MC_BOTH

#define MC_ROW(CALL, ...) MC_HOOK(PMPI_##CALL, MC_NUMBER(CALL, kProfilingHook))
#define MC_BOTH(CALL, ...) MC_ROW(CALL, ) MC_HOOK(PMPI_##CALL##_c, MC_NUMBER(CALL, kLargeHook + kProfilingHook))
MC_MPI_CALLS(MC_ROW, MC_BOTH)
#undef MC_ROW
#undef MC_BOTH
// NOLINTEND(readability-identifier-naming)

namespace {

struct HookPair {
    const char* profiling_name;
    int (*plain)(MC_WORDS(Word));
    int (*profiling)(MC_WORDS(Word));
    std::uint32_t number;
};

#define MC_PAIR(NAME, NUMBER) HookPair{"PMPI_" #NAME, MPI_##NAME, PMPI_##NAME, NUMBER},
#define MC_ROW(CALL, ...) MC_PAIR(CALL, MC_NUMBER(CALL, 0))
#define MC_BOTH(CALL, ...) MC_ROW(CALL, ) MC_PAIR(CALL##_c, MC_NUMBER(CALL, kLargeHook))
constexpr auto kHookPairs = std::to_array({MC_MPI_CALLS(MC_ROW, MC_BOTH)});
#undef MC_ROW
#undef MC_BOTH

}  // namespace

// Where the two names are one function, they stay one.
void redirect_mpi_names(const LoadedModule& module) {
    for (const HookPair& pair : kHookPairs) {
        const char* const plain_name = pair.profiling_name + 1;
        const Symbol* const plain = module.find(plain_name);
        const Symbol* const profiling = module.find(pair.profiling_name);
        const bool are_one = plain != nullptr && profiling != nullptr && plain->st_value == profiling->st_value;
        redirect(module, plain_name, reinterpret_cast<void*>(are_one ? pair.profiling : pair.plain),
                 mpi_originals[pair.number + (are_one ? kProfilingHook : 0)]);
        redirect(module, pair.profiling_name, reinterpret_cast<void*>(pair.profiling),
                 mpi_originals[pair.number + kProfilingHook]);
    }
}

}  // namespace mc::native
