// The mpicensus command: picks a subcommand.
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "config.h"
#include "tools/output.hpp"
#include "tools/report/report.hpp"
#include "tools/run/run.hpp"
#include "tools/status.hpp"

namespace mc::tools {
namespace {

constexpr std::string_view kCommandHelp =
    R"(mpicensus says what holds an MPI job's memory, on which rank, and what retains it.

Usage:
  mpicensus run [OPTIONS] FILE.hs [ARGS] [+RTS FLAGS -RTS]
      Run a Haskell program on every rank, and merge the ranks' profiles into one.
  mpicensus report PROFILE [OPTIONS]
      Show a profile as text, CSV, JSON, or in GHC's .prof and .hp formats.
  mpicensus COMMAND --help
  mpicensus --version

Examples:
  mpiexec -n 4 mpicensus run Main.hs
  mpicensus report Main.census --by retainer
)";

int dispatch(std::vector<std::string> words) {
    if (words.empty()) {
        mpl::write_standard_error(kCommandHelp);
        return kBadUsage;
    }
    const std::string command = words.front();
    words.erase(words.begin());
    if (command == "run") return run_command(words);
    if (command == "report") return report_command(words);
    if (command == "--help" || command == "-h") return print(kCommandHelp);
    if (command == "--version") return print("mpicensus " PACKAGE_VERSION "\n");
    return fail_usage("mpicensus", {"'" + command + "' is not a command; the commands are run and report"});
}

}  // namespace
}  // namespace mc::tools

int main(int argc, char** argv) {
    try {
        return mc::tools::dispatch({argv + 1, argv + argc});
    } catch (const std::bad_alloc&) {
        return mc::tools::fail({"out of memory"});
    } catch (const std::exception& error) {
        return mc::tools::fail({std::string("internal error: ") + error.what()});
    }
}
