#include "mpl/launcher.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace mc::mpl {
namespace {

struct LauncherVariables {
    const char* rank;
    const char* size;
};

// Slurm comes last, since its variables also reach the ranks of an mpiexec that runs inside an allocation. Its step
// size is set only by srun, whereas SLURM_NTASKS would make a batch script's plain command look like one rank of many.
constexpr std::array<LauncherVariables, 3> kLaunchers{{
    {"PMI_RANK", "PMI_SIZE"},
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
}};

// Launchers that hand out a connection and leave the rest to be asked over it.
constexpr std::array kConnectionVariables{"PMI_FD", "PMI_PORT", "PMIX_RANK"};

std::optional<int> count_in_environment(const char* variable) {
    const char* const value = std::getenv(variable);
    if (value == nullptr) return std::nullopt;
    const std::string_view text = value;
    int count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc{} || end != text.end() || count < 0) return std::nullopt;
    return count;
}

}  // namespace

LaunchPosition launch_position() {
    for (const LauncherVariables& variables : kLaunchers) {
        const std::optional<int> rank = count_in_environment(variables.rank);
        const std::optional<int> size = count_in_environment(variables.size);
        if (rank && size && *rank < *size) return {*rank, *size, true};
    }
    const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
    return {0, 1, std::any_of(kConnectionVariables.begin(), kConnectionVariables.end(), is_set)};
}

}  // namespace mc::mpl
