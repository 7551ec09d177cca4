#include "compiler/project/plan.hpp"

#include <algorithm>

#include "compiler/project/bundled.hpp"
#include "compiler/project/generated.hpp"
#include "compiler/project/units.hpp"

namespace mc::compiler::project {
namespace {

namespace fs = std::filesystem;

struct ProgramSection {
    const Package* package;
    const Field* section;

    std::string name() const { return name_of_section(*section); }
};

std::string names_of(const std::vector<ProgramSection>& programs) {
    std::string names;
    for (const ProgramSection& program : programs) {
        const auto is_twin = [&](const ProgramSection& other) { return other.name() == program.name(); };
        const bool is_ambiguous = std::ranges::count_if(programs, is_twin) > 1;
        names.append(names.empty() ? "" : ", ").append(is_ambiguous ? program.package->name + ":" : "") +=
            program.name();
    }
    return names;
}

// Keeps those that pass the test, unless none does.
template <class Test>
void prefer(std::vector<ProgramSection>& programs, Test test) {
    if (std::ranges::any_of(programs, test)) std::erase_if(programs, std::not_fn(test));
}

ProgramSection choose_program(const Project& project, const fs::path& path, const std::string& wanted) {
    const Span blame{Symbol(path.string()), {}, {}};
    std::vector<ProgramSection> all;
    for (const Package& package : project.packages) {
        for (const Field* section : package.programs()) all.push_back({&package, section});
    }
    std::vector<ProgramSection> fitting = all;
    std::erase_if(fitting, [&](const ProgramSection& program) {
        if (!wanted.empty()) return wanted != program.name() && wanted != program.package->name + ":" + program.name();
        const Flags flags = initial_flags(project, *program.package);
        return program.section->name != "executable" ||
               !program.package->component(*program.section, flags).is_buildable();
    });
    prefer(fitting, [](const ProgramSection& program) { return program.section->name == "executable"; });
    prefer(fitting, [&](const ProgramSection& program) {
        const fs::path file = program.package->span.file.view();
        return fs::equivalent(fs::is_directory(path) ? fs::absolute(file).parent_path() : file, path);
    });
    if (fitting.size() == 1) return fitting.front();
    if (!fitting.empty()) {
        project_error(blame, "the project has several executables", "choose one with --exe: " + names_of(fitting));
    }
    project_error(blame, "the project has no executable" + (wanted.empty() ? "" : " named " + quote(wanted)),
                  all.empty() ? "" : "--exe takes one of these: " + names_of(all));
}

}  // namespace

bool is_project(const std::string& path) {
    std::error_code unreadable;
    const fs::path name = fs::path(path).filename();
    return fs::is_directory(path, unreadable) || name.extension() == ".cabal" || name.extension() == ".project";
}

std::string program_name(const std::string& path, const ProjectOptions& options) {
    if (!options.executable.empty())
        return fs::path(options.executable.substr(options.executable.rfind(':') + 1)).filename();
    try {
        Sources sources;
        const Project project = read_project(path, sources);
        return fs::path(choose_program(project, path, "").name()).filename();
    } catch (const ProjectError&) {
        return "project";
    } catch (const fs::filesystem_error&) {
        return "project";
    }
}

std::optional<Plan> make_plan(const std::string& path, const ProjectOptions& options,
                              const std::string& cache_directory, Sources& sources, Diagnostics& diagnostics) {
    try {
        const Project project = read_project(path, sources);
        const ProgramSection program = choose_program(project, path, options.executable);
        Catalogue catalogue(project, options.package_directories, cache_directory, sources);
        const Solution solution = solve(project, *program.package, *program.section, catalogue);
        for (const std::string& name : options.profiled_packages) {
            if (solution.contains(name) && solution.at(name).package != nullptr) continue;
            project_error({}, "--profile-package: the program uses no package " + quote(name) + " from its source");
        }
        return make_units(project, solution, *program.package, *program.section, options.profiled_packages,
                          cache_directory);
    } catch (ProjectError& error) {
        Diagnostic& found = error.diagnostic;
        diagnostics.error(found.span, std::move(found.message)).hints = std::move(found.hints);
        return std::nullopt;
    }
}

Plan plan_for_file(const std::string& main_file) {
    Unit unit{"main", ""};
    const fs::path folder = fs::path(main_file).parent_path();
    if (!folder.empty() && folder != ".") unit.source_directories.push_back(folder);
    unit.source_directories.emplace_back();
    unit.macros = compiler_macros();
    for (const BundledPackage& package : bundled_packages())
        add_version_macros(package.name, package.version, unit.macros);
    return {{std::move(unit)}, main_file};
}

}  // namespace mc::compiler::project
