#include "tools/run/run.hpp"

#include <exception>
#include <memory>
#include <optional>
#include <thread>

#include "census/mpi_library/mpi_library.hpp"
#include "census/reduce/agreement.hpp"
#include "census/reduce/in_process.hpp"
#include "census/reduce/mpi_collectives.hpp"
#include "census/reduce/reduce.hpp"
#include "census/text/secrets.hpp"
#include "mpl/assert.hpp"
#include "mpl/clock.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "rts/rank/run_rank.hpp"
#include "rts/rank/startup.hpp"
#include "supervisor/signal_safe/handlers.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"
#include "tools/run/preparation.hpp"
#include "tools/run/results.hpp"

namespace mc::tools {
namespace {

constexpr std::chrono::seconds kTimeToFinalise(15);

// MPI_Init takes longer than a short program does, so a job with no launcher does without MPI.
// So does a single rank, if there is no MPI to load.
Result<bool> prepare_mpi() {
    const mpl::LaunchPosition position = mpl::launch_position();
    if (!position.launched) return false;
    const std::optional<Problem> problem = census::load_mpi();
    if (problem && position.size > 1) return *problem;
    return !problem;
}

std::unique_ptr<census::Collectives> join_job(bool uses_mpi, census::MpiErrorHandler handler = nullptr) {
    return uses_mpi ? census::mpi_collectives(std::move(handler)) : std::move(census::in_process_collectives(1)[0]);
}

// An MPI that does not know the launcher makes a job of each process. Rank 1 says so, as some launchers give no size.
void warn_if_mpi_ignores_launcher(const census::Collectives& job) {
    constexpr const char* kWarning =
        "each rank runs as a job of its own, because the MPI that mpicensus uses does not work with this launcher; "
        "use that MPI's launcher, or build mpicensus with the launcher's MPI";
    if (job.size() == 1 && mpl::this_launch().position.rank == 1) warn({kWarning});
}

census::Invocation invocation_of(const RunOptions& options) {
    return {options.program_name, census::with_secrets_masked(options.arguments), options.rts_words,
            mpl::calendar_time_ns() / 1'000'000'000, options.rts.runtime.tick_nanoseconds};
}

// Over TCP, MPICH 4.0 can hang in MPI_Finalize. By then the job has nothing left to do but give its status.
void end_job_if_finalising_hangs(const census::JobProfile& profile) {
    int status = 0;
    for (const census::RankTotals& totals : profile.roster.totals) status |= static_cast<int>(totals.exit_status);
    std::thread([status] {
        std::this_thread::sleep_for(kTimeToFinalise);
        mpl::ask_launcher_to_end_job(status);
    }).detach();
}

struct Outcome {
    int status;
    std::optional<Problem> unwritten{};
};

Outcome run_job(census::Collectives& job, const RunOptions& options, const census::JobFiles& files,
                rts::Supervision& supervision) {
    const std::optional<bytecode::Image> image = prepare_program(job, options);
    if (!image && job.is_root()) say_nothing_was_recorded(files);
    if (!image) return {kBadInput};
    const auto sources = job.is_root() ? rts::sources_of(*image) : std::vector<census::SourceFile>();
    Result<std::unique_ptr<rts::Machine>> machine = rts::try_load_machine(*image, options.rts.runtime);
    supervisor::catch_signals();  // The unwinder sorts the JIT's frames when it first meets them, and allocates to do
                                  // so.
    // All ranks leave this together, so their clocks share an epoch.
    const std::optional<Problem> obstacle =
        census::first_problem(job, machine ? rts::connect_input(job, options.input_path) : machine.problem());
    if (obstacle) return {job.is_root() ? fail(*obstacle) : kBadInput};

    census::Invocation invocation = invocation_of(options);
    census::RankProfile profile =
        rts::run_rank(job, **machine, {options.program_name, options.arguments, options.profile_path}, supervision);
    machine->reset();  // Other ranks of this host may still need the memory.

    const auto status = static_cast<int>(profile.totals.exit_status);
    supervisor::Delivery delivery;
    if (auto merged = census::reduce(job, std::move(invocation), std::move(profile))) {
        merged->sources = sources;
        census::keep_sources(*merged, options.source);
        delivery = deliver_results(*merged, files, options.rts);
        mpl::write_standard_error(delivery.text);
        if (job.size() > 1) end_job_if_finalising_hangs(*merged);
    }
    return {status, census::first_problem(job, delivery.unwritten)};
}

supervisor::SupervisorOptions supervisor_options(const RunOptions& options) {
    supervisor::SupervisorOptions supervised{invocation_of(options), options.profile_path, options.hang_timeout};
    supervised.grace = options.grace.value_or(supervised.grace);
    supervised.files = files_of_job(options.profile_path, options.program_name, options.rts);
    supervised.write_results = [&options](census::JobProfile& job, const census::JobFiles& files) {
        census::keep_sources(job, options.source);
        return deliver_results(job, files, options.rts);
    };
    return supervised;
}

}  // namespace

int run_command(const std::vector<std::string>& words) {
    Result<bool> uses_mpi = prepare_mpi();
    if (!uses_mpi) return fail(uses_mpi.problem());
    Result<RunOptions> options = parse_run_options(words);
    if (!options || options->wants_help) {
        // The others wait in MPI_Finalize until the root has printed, since their exit may end the job.
        const std::unique_ptr<census::Collectives> job = join_job(*uses_mpi);
        if (!job->is_root()) return options ? 0 : kBadUsage;
        return options ? print(run_help()) : fail_usage("mpicensus run", options.problem());
    }
    supervisor::SupervisorOptions supervised = supervisor_options(*options);
    supervisor::fork_supervisor(supervised);
    options->profile_path = supervised.profile_path;
    rts::Supervision supervision;
    supervision.client.join_job();
    // Over a network, the first sign of a rank's death can be an error in one of its peers.
    const std::unique_ptr<census::Collectives> job =
        join_job(*uses_mpi, [&supervision](const std::string& message, int error_class) {
            supervision.client.fail(supervision.inspector.hold_for_mpi_error(message, error_class));
        });
    supervisor::catch_signals();  // MPI has taken some.
    warn_if_mpi_ignores_launcher(*job);
    supervision.client.set_position(static_cast<int>(number_of(job->rank())), static_cast<int>(job->size()));
    try {
        const Outcome outcome = run_job(*job, *options, *supervised.files, supervision);
        supervision.client.conclude(outcome.unwritten);
        return outcome.status;
    } catch (const std::exception& error) {
        // Leaving the job is collective, and the other ranks are in some other call.
        mpl::broken_invariant(error.what());
    }
}

}  // namespace mc::tools
