#include "compiler/driver/c_sources.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>

#include "compiler/driver/export_stubs.hpp"
#include "compiler/driver/hsc_program.hpp"
#include "compiler/driver/library_image.hpp"
#include "compiler/support/child_process.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler {
namespace {

// The prerequisites of the one rule that `cc -MD` writes.
std::vector<std::string> prerequisites_in(std::string_view rule) {
    std::vector<std::string> files(1);
    for (std::size_t at = rule.find(": ") + 1; at < rule.size(); ++at) {
        const std::string_view pair = rule.substr(at, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            files.back() += rule[++at];
        } else if (pair != "\\\n" && std::isspace(static_cast<unsigned char>(rule[at])) == 0) {
            files.back() += rule[at];
        } else {
            files.emplace_back();
        }
    }
    std::erase(files, "");
    return files;
}

class CBuild {
public:
    CBuild(const CompileOptions& options, Diagnostics& diagnostics) : options_(options), diagnostics_(diagnostics) {}

    Cache::Entry link_shared_object(const std::vector<project::CSources>& groups,
                                    const std::vector<std::string>& link_options,
                                    const std::vector<core::CExport>& exports, const std::vector<CWrappers>& wrappers) {
        const std::string output = folder_.path() / "c-sources.so";
        // The object itself may use none of the libraries, which are for the foreign imports too.
        std::vector<std::string> link = {"cc", "-shared", "-o", output, "-Wl,--no-as-needed"};
        if (!exports.empty()) {
            link.push_back(folder_.path() / "exports.o");
            if (!compile(write_export_stubs(exports, folder_.path()), {}, link.back())) return {};
        }
        for (const CWrappers& module : wrappers) {
            const std::string stem = folder_.path() / std::to_string(link.size());
            std::ofstream(stem + ".c") << module.source;
            link.push_back(stem + ".o");
            if (!compile(stem + ".c", module.options, link.back(), Span{Symbol(module.module_path), {}, {}})) return {};
        }
        for (const project::CSources& group : groups) {
            for (const std::string& file : group.files) {
                link.push_back(folder_.path() / (std::to_string(link.size()) + ".o"));
                if (!compile(file, group.options, link.back())) return {};
            }
        }
        link.insert(link.end(), link_options.begin(), link_options.end());
        link.emplace_back("-lm");
        if (!run_compiler(link, {}, "cannot link the project's C sources and libraries")) return {};
        return {std::move(inputs_), content_of(output)};
    }

    // The result is empty after an error.
    Cache::Entry expand_hsc(const std::string& path, const project::Unit& unit) {
        inputs_.add(path);
        const std::string program = folder_.path() / "print";
        std::ofstream(program + ".c") << hsc_program(with_plain_lines(content_of(path)), path);
        std::vector<std::string> flags = {"-O0", "-w", "-iquote",
                                          std::filesystem::absolute(path).parent_path().string()};
        flags.insert(flags.end(), unit.c_options.begin(), unit.c_options.end());
        for (const std::string& directory : unit.include_directories) flags.push_back("-I" + directory);
        for (const std::string& macro : unit.macros) flags.push_back("-D" + macro);
        const Span blame{Symbol(path), {}, {}};
        if (!compile(program + ".c", flags, program + ".o", blame) ||
            !run_compiler({"cc", "-o", program, program + ".o"}, blame, "a directive is unknown, or calls a function"))
            return {};
        ChildOutcome outcome = run_child({program});
        if (!outcome.succeeded) diagnostics_.error(blame, "the C code of its directives fails when it is run");
        return {std::move(inputs_), outcome.succeeded ? outcome.output + "\n" : ""};
    }

private:
    bool compile(const std::string& file, const std::vector<std::string>& flags, const std::string& object,
                 std::optional<Span> origin = {}) {
        const Span blame = origin.value_or(Span{Symbol(file), {}, {}});
        options_.on_progress("compiling " + blame.file.str());
        std::vector<std::string> command = {"cc", "-c", "-fPIC", "-O2", "-g", "-MD", "-MF", object + ".d"};
        command.insert(command.end(), flags.begin(), flags.end());
        command.insert(command.end(), {"-I" + header_directory(options_.library_image), "-I" + folder_.path().string(),
                                       "-o", object, file});
        if (!run_compiler(command, blame, "the C compiler refuses this file")) return false;
        std::vector<std::string> read = prerequisites_in(content_of(object + ".d"));
        read.push_back(file);
        for (const std::string& input : read) {
            if (!input.starts_with(folder_.path().string())) inputs_.add(input);
        }
        return true;
    }

    bool run_compiler(const std::vector<std::string>& command, const Span& blame, const std::string& failure) {
        ChildOutcome outcome = run_child(command);
        if (outcome.succeeded) return true;
        // It quotes the source, which must not command the terminal.
        std::erase_if(outcome.complaints, [](unsigned char c) { return std::iscntrl(c) != 0 && c != '\n'; });
        if (outcome.complaints.ends_with('\n')) outcome.complaints.pop_back();
        diagnostics_.error(blame, failure + ":\n" + outcome.complaints);
        return false;
    }

    static std::string content_of(const std::string& path) {
        std::error_code absent;  // An assembly source has no list of headers.
        return read_file(path, absent);
    }

    const CompileOptions& options_;
    Diagnostics& diagnostics_;
    ScratchFolder folder_{std::filesystem::temp_directory_path()};
    Inputs inputs_;
};

}  // namespace

std::string build_shared_object(const project::Plan& plan, const std::vector<core::CExport>& exports,
                                const std::vector<CWrappers>& wrappers, const CompileOptions& options,
                                const Cache& cache, Inputs& inputs, Diagnostics& diagnostics) {
    std::vector<project::CSources> groups;
    std::vector<std::string> link_options;
    std::vector<std::string> seen;  // A library and its executable may name the same file.
    for (const project::Unit& unit : plan.units) {
        for (project::CSources group : unit.c_sources) {
            std::erase_if(group.files, [&](const std::string& file) { return std::ranges::count(seen, file) > 0; });
            seen.insert(seen.end(), group.files.begin(), group.files.end());
            groups.push_back(std::move(group));
        }
        link_options.insert(link_options.end(), unit.link_options.begin(), unit.link_options.end());
    }
    if (groups.empty() && link_options.empty() && wrappers.empty()) return "";

    const std::string key = archived(std::string_view("C sources"), groups, link_options, exports, wrappers);
    std::optional<Cache::Entry> entry = cache.find(key);
    if (!entry) {
        entry = CBuild(options, diagnostics).link_shared_object(groups, link_options, exports, wrappers);
        if (!entry->result.empty()) cache.store(key, entry->inputs, entry->result);
    }
    inputs.add(entry->inputs);
    return std::move(entry->result);
}

std::optional<std::string> expand_hsc(const std::string& path, const project::Unit& unit, const CompileOptions& options,
                                      Inputs& inputs, Diagnostics& diagnostics) {
    Cache::Entry entry = CBuild(options, diagnostics).expand_hsc(path, unit);
    if (entry.result.empty()) return std::nullopt;
    inputs.add(entry.inputs);
    return std::move(entry.result);
}

}  // namespace mc::compiler
