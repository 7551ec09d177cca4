#include "tools/status/status.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <sstream>
#include <thread>

#include "census/text/columns.hpp"
#include "supervisor/status/status_text.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kStatusHelp = R"(Usage: mpicensus status PROFILE [OPTIONS]

Shows a running job: each rank's memory now and its trend, its share of time in MPI, who waits for whom, and the stacks.
PROFILE is the file that the job will write. Run it on any host that sees that folder; the job is not disturbed.
The exit status is 1 if the job has ended, was killed or is not there.

Options:
  --watch   show it again every two seconds, until the job ends

Examples:
  mpicensus status solver.census
  mpicensus status solver.census --watch
)";

constexpr std::chrono::seconds kBetweenRefreshes(2);

// What does not fit is cut, so that the top stays in view.
std::string as_whole_screen(const std::string& text) {
    winsize size{};
    const bool has_size = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 2 && size.ws_col > 3;
    std::string screen = "\x1b[H\x1b[J";
    std::istringstream lines(text);
    std::size_t row = 0;
    for (std::string line; std::getline(lines, line);) {
        if (has_size && ++row == size.ws_row - 1U && lines.peek() != EOF) return screen + "...\n";
        screen += (has_size ? census::shortened(line, size.ws_col) : line) + "\n";
    }
    return screen;
}

}  // namespace

int status_command(const std::vector<std::string>& words) {
    Result<CommandLine> line = parse_command_line(kStatusHelp, words);
    if (!line) return fail_usage("mpicensus status", line.problem());
    if (line->wants_help) return print(kStatusHelp);
    if (line->operands.size() != 1) return fail_usage("mpicensus status", {"status needs one profile"});

    const bool watches = line->value_of("--watch").has_value();
    census::Symboliser symboliser;
    for (bool is_first = true;; is_first = false) {
        const auto next = std::chrono::steady_clock::now() + kBetweenRefreshes;
        Result<supervisor::JobStatus> job = supervisor::query_status(line->operands[0]);
        if (!job) return is_first ? fail(job.problem()) : print("\n" + job.problem().message + "\n");
        const std::string text = status_text(*job, &symboliser);
        const int status = print_bytes(watches && ::isatty(STDOUT_FILENO) == 1 ? as_whole_screen(text)
                                                                               : (is_first ? "" : "\n") + text);
        if (!watches || status != 0) return status;
        std::this_thread::sleep_until(next);
    }
}

}  // namespace mc::tools
