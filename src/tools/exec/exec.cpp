#include "tools/exec/exec.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>

#include "census/store/whole_file.hpp"
#include "census/text/secrets.hpp"
#include "import/rts_words.hpp"
#include "import/running_program.hpp"
#include "mpl/clock.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "native/monitor/monitor.hpp"
#include "native/monitor/program_file.hpp"
#include "tools/cli/delivery.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"
#include "tools/exec/exec_options.hpp"

namespace mc::tools {
namespace {

// Libraries that we are linked to take signals before `main`, as UCX takes SIGHUP. A handler does not outlive exec, so
// a command under nohup would get the default action. Only .preinit_array runs before they do.
sigset_t ignored_at_start;

void note_ignored_signals(int /*count*/, char** /*arguments*/, char** /*environment*/) {
    for (int signal = 1; signal < NSIG; ++signal)
        if (struct sigaction action{}; sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
            sigaddset(&ignored_at_start, signal);
}

[[gnu::used, gnu::section(".preinit_array")]] constexpr auto kBeforeLibraries = note_ignored_signals;

void ignore_signals_as_at_start() {
    for (int signal = 1; signal < NSIG; ++signal)
        if (sigismember(&ignored_at_start, signal) == 1) std::signal(signal, SIG_IGN);
}

supervisor::SupervisorOptions job_of(const ExecOptions& options) {
    census::Invocation invocation{options.program_name, census::with_secrets_masked(options.program_arguments), {}};
    if (std::ranges::count(invocation.arguments, "+RTS") > 0) {  // Reports say which of GHC's filters were on.
        import::SplitWords words = import::split_rts_words(invocation.arguments);
        invocation.arguments = std::move(words.plain);
        invocation.runtime_flags = std::move(words.rts);
    }
    invocation.start_unix_seconds = mpl::calendar_time_ns() / 1'000'000'000;
    invocation.sample_interval_bytes = options.sample_interval_bytes;
    invocation.runtime = census::Runtime::Native;
    invocation.skipped_functions = options.skipped_functions;
    invocation.tick_nanoseconds = 1000;  // Samples of CPU time weigh whole microseconds.
    supervisor::SupervisorOptions job;
    job.invocation = std::move(invocation);
    job.profile_path = options.profile_path;
    job.hang_timeout = options.hang_timeout;
    job.grace = options.grace.value_or(job.grace);
    job.files = job_files(options.profile_path);
    job.is_profile_path_chosen = options.is_profile_path_chosen;
    job.has_monitor = true;
    job.write_results = [extent = options.source](census::JobProfile& profile, const census::JobFiles& files) {
        census::keep_sources(profile, extent);
        return deliver_profile(profile, files);
    };
    return job;
}

// A default path that cannot be written is no reason to refuse the job: it gets a warning at the end.
std::optional<Problem> check_profile_of(const ExecOptions& options, const std::string& program_path) {
    std::vector<std::string> inputs = options.command;
    inputs[0] = program_path;
    for (const std::string& input : inputs)
        if (is_same_file(options.profile_path, input) && std::filesystem::is_regular_file(input))
            return Problem{"the profile would overwrite " + input};
    return options.is_profile_path_chosen ? census::check_replaceable(options.profile_path) : std::nullopt;
}

// Ranks that have started would wait for this one in MPI_Init, so the job is ended. As a rule every rank meets the same
// problem, and rank 0 has said it and done so before the others speak.
int refuse(const Problem& problem) {
    const mpl::LaunchPosition position = mpl::launch_position();
    if (position.rank != 0) std::this_thread::sleep_for(std::chrono::seconds(2));
    fail(problem);
    mpl::drain_standard_error();
    if (position.size > 1) mpl::ask_launcher_to_end_job(kBadInput);
    return kBadInput;
}

// Most launchers end the job at the first status that is not 0, and the first rank may not have printed yet.
int fail_after_first_rank() {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return kBadUsage;
}

}  // namespace

int exec_command(const std::vector<std::string>& words) {
    // Every rank has the same words, so one speaks for all.
    const bool is_first = mpl::launch_position().rank == 0;
    Result<ExecOptions> options = parse_exec_options(words);
    if (!options) return is_first ? fail_usage("mpicensus exec", options.problem()) : fail_after_first_rank();
    if (options->wants_help) return is_first ? print(exec_help()) : 0;

    Result<std::string> program = native::find_program(options->command[0]);
    if (!program) return refuse(program.problem());
    Result<std::string> libraries = native::find_native_libraries();
    if (!libraries) return refuse(libraries.problem());
    if (const std::optional<Problem> problem = is_first ? check_profile_of(*options, *program) : std::nullopt)
        return refuse(*problem);

    supervisor::SupervisorOptions job = job_of(*options);
    ignore_signals_as_at_start();
    supervisor::fork_supervisor(job);
    try {
        return native::Monitor({options->command, *program, *libraries, options->sample_interval_bytes,
                                options->wants_retainers, import::reader_of_running_program()},
                               job)
            .run();
    } catch (const std::system_error& error) {
        return refuse({error.what()});
    }
}

}  // namespace mc::tools
