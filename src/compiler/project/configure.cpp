#include "compiler/project/configure.hpp"

#include "compiler/support/child_process.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler::project {

std::optional<std::filesystem::path> configured_folder(const Package& package,
                                                       const std::filesystem::path& cache_folder) {
    if (lower_case(package.property("build-type")) != "configure") return std::nullopt;
    const std::string script = std::filesystem::absolute(package.folder / "configure");
    const Span blame{Symbol(script), {}, {}};
    std::error_code error;
    const std::string text = read_file(script, error);
    if (error) project_error(blame, why_unreadable(error), "'autoreconf -i' in the package's folder makes it");
    if (cache_folder.empty()) project_error(blame, "there is no folder to run it in", "set XDG_CACHE_HOME or HOME");
    const std::string name = package.name + "-" + std::to_string(std::hash<std::string>()(script + text));
    const std::filesystem::path folder = cache_folder / "configured" / name;
    if (std::filesystem::exists(folder)) return folder;

    const ScratchFolder draft(folder.parent_path());
    std::filesystem::create_directory(draft.path() / name);
    const ChildOutcome outcome = run_child({"sh", script}, draft.path() / name);
    if (!outcome.succeeded) project_error(blame, "this script fails", std::string(trimmed(outcome.complaints)));
    std::filesystem::rename(draft.path() / name, folder, error);  // It fails if another job was first.
    return folder;
}

}  // namespace mc::compiler::project
