// CLI11 cannot take GHC's spellings, which have one dash before a long name and values with no separator.
#include "tools/run/run_options.hpp"
#include "tools/cli/source_extent.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

#include "import/rts_words.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/seconds.hpp"

namespace mc::tools {
namespace {

using census::Problem;
using compiler::AutomaticCostCentres;
using compiler::Dumps;

constexpr std::string_view kRunHelp = R"(Usage: mpicensus run [OPTIONS] FILE.hs [ARGS] [+RTS FLAGS -RTS]
       mpicensus run [OPTIONS] DIR [--exe NAME] [--packages DIR] [ARGS] [+RTS FLAGS -RTS]

Compiles a Haskell program or a Cabal project, runs it on every rank, writes the merged profile and prints a
summary. Without mpiexec it runs as one rank.

Options:
  -o PROFILE             where the profile goes (default: STEM.census, after FILE or the executable)
  --source EXTENT        how much source the profile keeps: lines, those it points to (the default); all; none
  --stdin FILE           every rank reads FILE as its input (default: only rank 0 has any)
  --hang-timeout SECS    report and end a job in which no rank has been able to go on for this long
  --grace SECS           after an uncaught exception, let the other ranks run on for this long (default: 3)
  --census-every BYTES   also take a census whenever this much has been allocated, as in 64m
  --snapshot             write the heap of the rank that fails, or else peaks highest, to STEM.snapshot
  --no-census            count entries, time and allocation only
  --no-jit               interpret the program instead of turning it into machine code
  --perf-map             name the machine code for Linux's perf, in /tmp/perf-PID.map
  --share-sparks         main runs on rank 0 alone, and the other ranks steal its sparks
  -O0                    do not optimise
  -iDIR[:DIR...]         look for modules here too
  -XEXTENSION, -cpp      turn on a language extension
  -DNAME[=VALUE]         define a macro, for modules that use CPP
  -fprof-auto            a cost centre on every binding (the default)
  -fprof-auto-top        on top-level bindings only
  -fno-prof-auto         on SCC pragmas only

Options for a project:
  --exe NAME             the executable, test suite or benchmark to run, if there is not just one executable
  --packages DIR         a folder of the packages that it depends on, unpacked or as .tar.gz
  --profile-package PKG  cost centres in this dependency too

RTS flags:
  -p -P -Pa -pj          write STEM.prof: shares; ticks and bytes too; the runtime's work too; JSON
  -hc -hm -hd -hy -hT    write STEM.hp by stack, module, closure, type or closure type
  -hr                    write STEM.hp by retainer set, and the sets' members to STEM.retainers
  -hb                    write STEM.hp by biography: lag, use, drag and void
  -hcNAME,... -hbdrag    with names, each of those is a filter; -hCNAME asks for NAME anywhere on the stack
  -poSTEM                another name for those files
  -iSECONDS              time between censuses (default with -h: 0.1; 0 is every collection)
  -LWIDTH                width of a band's label (default: 25)
  -RSIZE                 a retainer set with more members is MANY (default: 8)
  -VSECONDS              time between ticks (default: 0.001)
  -ASIZE -KSIZE -MSIZE   size of the nursery; limit of a thread's stack; limit of the heap
  -xc                    print a backtrace at every exception, caught or not
  -xt                    count thread stacks in every census, however small
  -s                     print the collector's statistics

Example:
  mpiexec -n 4 mpicensus run Main.hs input.txt +RTS -p -hr -RTS
)";

constexpr std::array<std::pair<std::string_view, bool Dumps::*>, 7> kDumpFlags{{
    {"-ddump-parsed", &Dumps::parsed},
    {"-ddump-rn", &Dumps::renamed},
    {"-ddump-kinds", &Dumps::kinds},
    {"-ddump-deriv", &Dumps::derived},
    {"-ddump-types", &Dumps::types},
    {"-ddump-core", &Dumps::core},
    {"-ddump-anf", &Dumps::anf},
}};

constexpr std::array<std::pair<std::string_view, AutomaticCostCentres>, 3> kCostCentreFlags{{
    {"-fprof-auto", AutomaticCostCentres::All},
    {"-fprof-auto-top", AutomaticCostCentres::TopLevel},
    {"-fno-prof-auto", AutomaticCostCentres::None},
}};

template <class Table>
const auto* meaning_in(const Table& table, std::string_view flag) {
    const auto found = std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.first == flag; });
    return found == table.end() ? nullptr : &found->second;
}

void add_directories(std::vector<std::string>& directories, std::string_view list) {
    while (!list.empty()) {
        const std::string_view directory = list.substr(0, list.find(':'));
        if (!directory.empty()) directories.emplace_back(directory);
        list.remove_prefix(std::min(list.size(), directory.size() + 1));
    }
}

std::optional<Problem> apply_compiler_flag(compiler::CompileOptions& compile, const std::string& flag) {
    if (const auto* const mode = meaning_in(kCostCentreFlags, flag)) {
        compile.cost_centres = *mode;
    } else if (const auto* const dump = meaning_in(kDumpFlags, flag)) {
        compile.dumps.*(*dump) = true;
    } else if (flag == "-O0" || flag == "-O" || flag == "-O1" || flag == "-O2") {
        compile.optimise = flag != "-O0";
    } else if (flag == "-dcore-lint") {
        compile.lint = true;
    } else if (flag == "-cpp") {
        compile.extensions.set(compiler::Extension::CPP);
    } else if (flag == "-fglasgow-exts") {
        compile.extensions.apply_glasgow_extensions();
    } else if (flag.starts_with("-X")) {
        if (!compile.extensions.apply(flag.substr(2))) return Problem{flag + " is not a supported language extension"};
    } else if (flag.starts_with("-D") && flag != "-D") {
        compile.macros.push_back(flag.substr(2));
    } else if (flag.starts_with("-i")) {
        if (flag == "-i") return Problem{"-i needs a folder with no blank before it, as in -isrc"};
        add_directories(compile.search_directories, std::string_view(flag).substr(2));
    } else {
        const bool is_of_runtime = static_cast<bool>(parse_rts_flags({flag}));
        if (is_of_runtime) return Problem{flag + " goes between +RTS and -RTS"};
        return Problem{flag + " is not an option of run" + suggest_option(flag, kRunHelp)};
    }
    return std::nullopt;
}

bool is_for_project(std::string_view word) {
    const std::string_view option = word.substr(0, word.find('='));
    return option == "--exe" || option == "--packages" || option == "--profile-package";
}

bool takes_value(std::string_view option) {
    return is_for_project(option) || option == "-o" || option == "--stdin" || option == "--hang-timeout" ||
           option == "--grace" || option == "--census-every" || option == "--source";
}

std::optional<Problem> apply_valued(RunOptions& options, const std::string& option, const std::string& value) {
    if (value.empty()) return Problem{option + " needs a value"};
    if (option == "--source") return set_source_extent(options.source, value);
    if (option == "-o") {
        options.profile_path = value;
        options.is_profile_path_chosen = true;
    } else if (option == "--exe") {
        options.compile.project.executable = value;
    } else if (option == "--packages") {
        options.compile.project.package_directories.push_back(value);
    } else if (option == "--profile-package") {
        options.compile.project.profiled_packages.push_back(value);
    } else if (option == "--stdin") {
        options.input_path = value;
    } else if (option == "--hang-timeout" || option == "--grace") {
        const bool is_grace = option == "--grace";
        census::Result<std::chrono::nanoseconds> time = parse_seconds(option, value, /*may_be_zero=*/is_grace);
        if (!time) return time.problem();
        (is_grace ? options.grace : options.hang_timeout) = *time;
    } else {
        const std::optional<std::uint64_t> bytes = parse_size(value);
        if (bytes.value_or(0) == 0) return Problem{option + " needs a size, such as 512k, 64m or 2g"};
        options.rts.runtime.census_every_bytes = bytes;
    }
    return std::nullopt;
}

// Applies the option at the front of `words`, and removes it and its value.
std::optional<Problem> take_option(RunOptions& options, std::span<const std::string>& words) {
    const std::string& word = words.front();
    words = words.subspan(1);
    const std::string name = word.starts_with("--") ? word.substr(0, word.find('=')) : word;
    if (takes_value(name)) {
        if (name != word) return apply_valued(options, name, word.substr(name.size() + 1));
        if (words.empty()) return apply_valued(options, name, "");
        const std::string& value = words.front();
        words = words.subspan(1);
        return apply_valued(options, name, value);
    }
    if (word == "--help" || word == "-h") {
        options.wants_help = true;
    } else if (word == "-ddump-bytecode") {
        options.dumps_bytecode = true;
    } else if (word == "--no-jit") {
        options.rts.runtime.use_jit = false;
    } else if (word == "--perf-map") {
        options.rts.runtime.write_perf_map = true;
    } else if (word == "--share-sparks") {
        options.rts.runtime.share_sparks = true;
    } else if (word == "--snapshot") {
        options.rts.runtime.keep_unwound = true;
    } else if (word == "--no-census") {
        options.rts.runtime.take_censuses = false;
    } else {
        return apply_compiler_flag(options.compile, word);
    }
    return std::nullopt;
}

// Removes the file or project at the front of `words`, and a project's own options after it.
std::optional<Problem> take_program(RunOptions& options, std::span<const std::string>& words) {
    const std::string& path = options.compile.main_file = words.front();
    words = words.subspan(1);
    const compiler::project::ProjectOptions& project = options.compile.project;
    if (!compiler::project::is_project(path)) {
        options.program_name = std::filesystem::path(path).stem();
        if (project == compiler::project::ProjectOptions()) return std::nullopt;
        return Problem{"--exe, --packages and --profile-package are for a Cabal project, and " + path + " is none"};
    }
    while (!words.empty() && is_for_project(words.front()))
        if (std::optional<Problem> problem = take_option(options, words)) return problem;
    if (!words.empty() && words.front() == "--") words = words.subspan(1);
    options.program_name = compiler::project::program_name(path, project);
    return std::nullopt;
}

}  // namespace

census::Result<RunOptions> parse_run_options(const std::vector<std::string>& words) {
    auto split = import::split_rts_words(words);
    census::Result<RtsFlags> rts = parse_rts_flags(split.rts);
    if (!rts) return rts.problem();
    RunOptions options;
    options.rts = std::move(*rts);
    options.rts_words = std::move(split.rts);

    std::span<const std::string> rest = split.plain;
    while (!rest.empty() && rest.front().starts_with('-') && rest.front() != "--")
        if (std::optional<Problem> problem = take_option(options, rest)) return *problem;
    if (options.wants_help) return options;
    if (!rest.empty() && rest.front() == "--") rest = rest.subspan(1);
    if (rest.empty()) return Problem{"run needs a source file or a project, as in: mpicensus run Main.hs"};

    const rts::Options& runtime = options.rts.runtime;
    if (!runtime.take_censuses && (runtime.sample_heap || runtime.census_every_bytes))
        return Problem{"--no-census cannot go with --census-every or a heap profile (+RTS -h)"};

    if (std::optional<Problem> problem = take_program(options, rest)) return *problem;
    options.arguments.assign(rest.begin(), rest.end());
    if (!options.is_profile_path_chosen) options.profile_path = options.program_name + ".census";
    return options;
}

std::string_view run_help() { return kRunHelp; }

}  // namespace mc::tools
