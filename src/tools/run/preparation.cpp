#include "tools/run/preparation.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <new>
#include <stdexcept>

#include "bytecode/stamps.hpp"
#include "census/reduce/agreement.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/cache_directory.hpp"
#include "mpl/process.hpp"
#include "rts/rank/startup.hpp"
#include "rts/remote/remote.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/status.hpp"
#include "tools/run/heap_filters.hpp"

namespace mc::tools {
namespace {

// Beside the command in a build tree, and relative to it once installed, so that an installation can be moved.
Result<std::string> find_library_image() {
    const std::filesystem::path folder = std::filesystem::path(mpl::executable_path()).parent_path();
    const std::filesystem::path built = folder / "library.image";
    const std::filesystem::path installed = folder.parent_path() / "share/mpicensus/library.image";
    std::error_code unreadable;
    for (const std::filesystem::path& path : {built, installed})
        if (exists(path, unreadable)) return path.string();
    return Problem{"the Haskell libraries are at neither " + built.string() + " nor " + installed.string()};
}

// One line on a terminal, which each step overwrites, once compiling has taken long enough to wonder about.
class ProgressLine {
public:
    ~ProgressLine() {
        if (is_shown_) mpl::write_standard_error(std::string(kEraseLine));
    }

    void show(const std::string& step) {
        if (!is_terminal_ || std::chrono::steady_clock::now() - start_ < std::chrono::milliseconds(500)) return;
        constexpr std::size_t kWidestStep = 66;
        std::string text = step.substr(0, kWidestStep);
        std::ranges::replace_if(
            text, [](char c) { return c < ' ' || c > '~'; }, '?');
        mpl::write_standard_error(std::string(kEraseLine) + "mpicensus: " + text);
        is_shown_ = true;
    }

private:
    static constexpr std::string_view kEraseLine = "\r\033[K";

    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
    bool is_shown_ = false;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

compiler::CompileResult compile_with_progress(compiler::CompileOptions options) {
    ProgressLine progress;
    options.on_progress = [&](const std::string& step) { progress.show(step); };
    return compiler::compile_program(options);
}

// A default path that cannot be written is no reason to refuse the job: it gets a warning at the end.
std::optional<Problem> check_profile_path(const RunOptions& options) {
    for (const std::string& input : {options.compile.main_file, options.input_path})
        if (is_same_file(options.profile_path, input)) return Problem{"the profile would overwrite " + input};
    return options.is_profile_path_chosen ? census::check_replaceable(options.profile_path) : std::nullopt;
}

std::optional<bytecode::Image> failed(const Problem& problem) {
    fail(problem);
    return std::nullopt;
}

std::optional<bytecode::Image> compile_or_report(const RunOptions& options) {
    if (const std::optional<Problem> problem = check_profile_path(options)) return failed(*problem);
    Result<std::string> library_image = find_library_image();
    if (!library_image) return failed(library_image.problem());

    compiler::CompileOptions compile = options.compile;
    compile.library_image = *library_image;
    compile.cache_directory = mpl::cache_directory();
    try {
        compiler::CompileResult result = compile_with_progress(compile);
        mpl::write_standard_error(result.errors);
        if (result.image) {
            if (const auto problem = check_heap_filters(*result.image, options.rts.runtime)) return failed(*problem);
            if (options.rts.runtime.track_biography) bytecode::add_stamps(*result.image);
        }
        if (result.image && options.dumps_bytecode) mpl::write_standard_error(bytecode::disassemble(*result.image));
        return std::move(result.image);
    } catch (const std::bad_alloc&) {
        return failed({"there is not enough memory to compile " + compile.main_file});
    } catch (const std::logic_error& error) {
        return failed({"internal error in compiling " + compile.main_file + ": " + error.what()});
    } catch (const std::runtime_error& error) {
        return failed({"cannot compile " + compile.main_file + ": " + error.what()});
    }
}

// A file's text, or a project's folder and executable. Empty if this host has neither.
std::string identity_of_program(const RunOptions& options) {
    const std::string& path = options.compile.main_file;
    std::error_code unreadable;
    if (!std::filesystem::exists(path, unreadable) ||
        (census::is_special(path) && !compiler::project::is_project(path)))
        return "";
    if (compiler::project::is_project(path)) return census::with_links_followed(path) + " " + options.program_name;
    Result<std::string> text = census::read_whole_file(path, "");
    return text ? std::move(*text) : "";
}

// A launcher may name a program for each group of ranks. Only a rank that was given another name reads its own.
std::optional<Problem> check_same_program(census::Collectives& job, const RunOptions& options) {
    const std::string own_name = options.compile.main_file + " " + options.program_name;
    std::string name = own_name;
    job.broadcast(name);
    std::string identity = job.is_root() ? identity_of_program(options) : "";
    job.broadcast(identity);
    const std::string own = name == own_name || identity.empty() ? "" : identity_of_program(options);
    if (own.empty() || own == identity) return std::nullopt;
    return Problem{"all ranks must run one program, and " + options.compile.main_file + " is not rank 0's"};
}

}  // namespace

std::optional<bytecode::Image> prepare_program(census::Collectives& job, const RunOptions& options) {
    if (job.size() > 1) {
        if (const std::optional<Problem> problem = census::first_problem(job, check_same_program(job, options)))
            return job.is_root() ? failed(*problem) : std::nullopt;
    }
    return rts::share_image(job, job.is_root() ? compile_or_report(options) : std::nullopt, options.rts.runtime);
}

}  // namespace mc::tools
