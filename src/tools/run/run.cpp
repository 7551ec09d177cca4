#include "tools/run/run.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <exception>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>

#include "census/reduce/agreement.hpp"
#include "census/reduce/in_process.hpp"
#include "census/reduce/mpi_collectives.hpp"
#include "census/reduce/reduce.hpp"
#include "mpl/assert.hpp"
#include "mpl/clock.hpp"
#include "mpl/launcher.hpp"
#include "mpl/memory_limit.hpp"
#include "mpl/topology.hpp"
#include "rts/machine.hpp"
#include "rts/profile/profiler.hpp"
#include "rts/remote/remote.hpp"
#include "tools/output.hpp"
#include "tools/render/units.hpp"
#include "tools/run/preparation.hpp"
#include "tools/run/results.hpp"
#include "tools/status.hpp"

namespace mc::tools {
namespace {

constexpr int kOutOfMemory = 251;  // As in GHC.

// MPI_Init takes longer than a short program does, so a job with no launcher does without MPI.
std::unique_ptr<census::Collectives> join_job() {
    return mpl::launch_position().launched ? census::mpi_collectives()
                                           : std::move(census::in_process_collectives(1)[0]);
}

std::optional<Problem> read_input_from(const std::string& path) {
    std::error_code unreadable;
    if (std::filesystem::is_directory(path, unreadable)) return Problem{path + ": cannot read: it is a folder"};
    const int descriptor = ::open(path.c_str(), O_RDONLY);
    if (descriptor < 0 || ::dup2(descriptor, STDIN_FILENO) < 0)
        return Problem{path + ": cannot read: " + std::strerror(errno)};
    if (descriptor != STDIN_FILENO) ::close(descriptor);
    return std::nullopt;
}

// The launcher gives its input to rank 0. The others get a pipe that never ends, on which they would wait for ever.
std::optional<Problem> connect_input(const census::Collectives& job, const RunOptions& options) {
    if (!options.input_path.empty()) return read_input_from(options.input_path);
    return job.is_root() ? std::nullopt : read_input_from("/dev/null");
}

Result<std::unique_ptr<rts::Machine>> load_machine(const bytecode::Image& image, const rts::Options& options) {
    try {
        return std::make_unique<rts::Machine>(image, options);
    } catch (const std::bad_alloc&) {
        return Problem{"there is not enough memory to start the program"};
    } catch (const std::runtime_error& error) {
        return Problem{error.what()};
    }
}

census::RankTotals totals_so_far(census::Rank rank, int status) {
    const auto if_known = [](int index) {
        return index == mpl::Placement::kUnknown ? std::nullopt : std::optional<std::uint32_t>(index);
    };
    const mpl::Placement placement = mpl::current_placement();
    census::RankTotals totals;
    totals.rank = rank;
    totals.host = placement.host;
    totals.core = if_known(placement.core);
    totals.numa_node = if_known(placement.numa_node);
    totals.is_bound = placement.bound;
    totals.host_memory_bytes = mpl::allowed_memory_bytes();
    totals.exit_status = static_cast<std::uint32_t>(status);
    return totals;
}

census::RankProfile run_profiled(census::Rank rank, rts::Machine& machine, const RunOptions& options) {
    std::vector<std::string> arguments = options.arguments;
    arguments.insert(arguments.begin(), options.program_name);
    rts::Profiler profiler(machine);
    int status = kOutOfMemory;
    try {
        status = machine.run(std::move(arguments), &profiler);
        profiler.end_run();
    } catch (const std::bad_alloc&) {
        profiler.abandon_run();
        fail({rank_text(rank) + " ran out of memory"});
    }
    return profiler.finish(totals_so_far(rank, status));
}

int run_job(census::Collectives& job, const std::vector<std::string>& words) {
    Result<RunOptions> options = parse_run_options(words);
    if (!options) return job.is_root() ? fail_usage("mpicensus run", options.problem()) : kBadUsage;
    if (options->wants_help) return job.is_root() ? print(run_help()) : 0;

    const std::optional<bytecode::Image> image = prepare_program(job, *options);
    if (!image) return kBadInput;
    const auto sources = job.is_root() ? sources_of(*image) : std::vector<census::SourceFile>();
    Result<std::unique_ptr<rts::Machine>> machine = load_machine(*image, options->rts.runtime);
    // All ranks leave this together, so their clocks share an epoch.
    const std::optional<Problem> obstacle =
        census::first_problem(job, machine ? connect_input(job, *options) : machine.problem());
    if (obstacle) return job.is_root() ? fail(*obstacle) : kBadInput;

    census::Invocation invocation{options->program_name, options->arguments, options->rts_words,
                                  mpl::calendar_time_ns() / 1'000'000'000, options->rts.runtime.tick_nanoseconds};
    std::unique_ptr<rts::Remote> remote = rts::Remote::join(**machine, job.size());
    census::RankProfile profile = run_profiled(job.rank(), **machine, *options);
    if (remote != nullptr) std::exchange(remote, nullptr)->finish(profile.totals);
    machine->reset();  // Other ranks of this host may still need the memory.

    const auto status = static_cast<int>(profile.totals.exit_status);
    if (auto merged = census::reduce(job, std::move(invocation), std::move(profile))) {
        merged->sources = sources;
        deliver_results(*merged, *options);
    }
    return status;
}

}  // namespace

int run_command(const std::vector<std::string>& words) {
    const std::unique_ptr<census::Collectives> job = join_job();
    try {
        return run_job(*job, words);
    } catch (const std::exception& error) {
        // Leaving the job is collective, and the other ranks are in some other call.
        mpl::broken_invariant(error.what());
    }
}

}  // namespace mc::tools
