#include "compiler/project/project_file.hpp"

#include <glob.h>

#include <algorithm>
#include <set>

namespace mc::compiler::project {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> matches_of(const fs::path& folder, const std::string& pattern) {
    std::string escaped;
    for (const char c : folder.string()) {
        if (std::string_view("\\*?[{").find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    glob_t found = {};
    glob((fs::path(escaped) / pattern).c_str(), GLOB_BRACE, nullptr, &found);  // NOLINT(concurrency-mt-unsafe)
    std::vector<fs::path> paths(found.gl_pathc);
    std::copy_n(found.gl_pathv, found.gl_pathc, paths.begin());
    globfree(&found);
    return paths;
}

void add_flags(const std::vector<std::string>& words, Flags& flags) {
    for (const std::string& word : words) {
        const bool has_sign = word.starts_with('+') || word.starts_with('-');
        flags[lower_case(word.substr(has_sign ? 1 : 0))] = !word.starts_with('-');
    }
}

class ProjectReader {
public:
    explicit ProjectReader(Sources& sources) : sources_(sources) {}

    Project with_file(const fs::path& file) {
        project_.folder = file.parent_path();
        read(file);
        read_extras(file);
        // Cabal's default is the package of the project's own folder.
        if (!lists_packages_) add_location(project_.folder);
        return std::move(project_);
    }

    Project with_package(const fs::path& cabal_file) {
        project_.folder = cabal_file.parent_path();
        add_package(cabal_file);
        read_extras(project_.folder / "cabal.project");
        return std::move(project_);
    }

private:
    void read_extras(const fs::path& file) {
        for (const char* suffix : {".freeze", ".local"}) {
            if (fs::exists(file.string() + suffix)) read(file.string() + suffix);
        }
    }

    void read(const fs::path& file) {
        if (!seen_.insert(fs::weakly_canonical(file)).second) return;
        for_each_active(read_fields(file, sources_), {}, [&](const Field& field) {
            if (field.is_section) {
                read_section(field);
            } else if (field.name == "packages" || field.name == "optional-packages") {
                add_locations(field);
            } else if (field.name == "constraints") {
                for (const std::string& item : items_in(field.value)) add_constraint(item, field.span);
            } else if (field.name == "allow-newer" || field.name == "allow-older") {
                project_.relaxes_bounds |= lower_case(field.value) != "false" && lower_case(field.value) != "none";
            } else if (field.name == "import") {
                // One from the network pins versions, and we choose among those on disk.
                if (field.value.find("://") == std::string::npos) read(file.parent_path() / field.value);
            } else {
                add_setting(field, "");
            }
        });
    }

    void read_section(const Field& section) {
        if (section.name != "package" && section.name != "program-options") return;
        for_each_active(section.children, {},
                        [&](const Field& field) { add_setting(field, name_of_section(section)); });
    }

    void add_setting(const Field& field, const std::string& scope) {
        if (field.name == "flags") add_flags(words_in(field.value), project_.flags[scope]);
        if (field.name == "ghc-options") {
            std::ranges::move(options_in(field.value), std::back_inserter(project_.ghc_options[scope]));
        }
    }

    void add_constraint(std::string_view text, const Span& span) {
        if (text.starts_with("any.")) text.remove_prefix(4);
        std::vector<std::string> words = options_in(text);
        if (words.size() > 1 && words[1].find_first_of("<=>^(") != 0) {
            const std::string package = words.front();
            words.erase(words.begin());
            std::erase_if(words, [](const std::string& word) { return word.find_first_of("+-") != 0; });
            return add_flags(words, project_.flags[package]);
        }
        const bool is_for_setup = text.substr(0, text.find_first_of(" <=>^(")).find('.') != std::string_view::npos;
        if (!is_for_setup) project_.constraints.push_back(parse_dependency(text, span));
    }

    void add_locations(const Field& field) {
        lists_packages_ = true;
        for (const std::string& item : items_in(field.value)) {
            for (const std::string& pattern : options_in(item)) {
                if (pattern.find("://") != std::string::npos) continue;  // If it is needed, it is reported as missing.
                bool is_found = false;
                for (const fs::path& match : matches_of(project_.folder, pattern)) is_found |= add_location(match);
                if (!is_found && field.name == "packages") {
                    project_error(field.span, "there is no package at " + quote(pattern),
                                  "each entry is a .cabal file, or a folder that has one");
                }
            }
        }
    }

    bool add_location(const fs::path& location) {
        if (location.string().ends_with(".tar.gz")) {
            project_.archives.push_back(location);
            return true;
        }
        const bool is_file = location.extension() == ".cabal" && fs::is_regular_file(location);
        const std::optional<fs::path> file = is_file ? location : cabal_file_in(location);
        if (file) add_package(file->lexically_normal());
        return file.has_value();
    }

    void add_package(const fs::path& file) {
        if (!seen_.insert(fs::weakly_canonical(file)).second) return;
        Package package = read_package(file, sources_);
        const auto twin = std::ranges::find(project_.packages, package.name, &Package::name);
        if (twin != project_.packages.end()) {
            project_error(package.span, "the project has two packages named " + quote(package.name),
                          "the other is " + twin->span.file.str());
        }
        project_.packages.push_back(std::move(package));
    }

    Sources& sources_;
    Project project_;
    std::set<fs::path> seen_;
    bool lists_packages_ = false;
};

// The nearest project above the package, if that lists it.
std::optional<Project> enclosing_project(const fs::path& cabal_file, Sources& sources) {
    fs::path folder = fs::canonical(cabal_file).parent_path();
    while (!fs::exists(folder / "cabal.project")) {
        if (folder == folder.root_path()) return std::nullopt;
        folder = folder.parent_path();
    }
    const fs::path file = folder / "cabal.project";
    Project project = ProjectReader(sources).with_file(cabal_file.is_relative() ? fs::proximate(file) : file);
    const auto is_it = [&](const Package& package) { return fs::equivalent(package.span.file.view(), cabal_file); };
    return std::ranges::any_of(project.packages, is_it) ? std::optional(std::move(project)) : std::nullopt;
}

}  // namespace

bool Project::owns(const Package& package) const {
    return std::ranges::any_of(packages, [&](const Package& own) { return &own == &package; });
}

std::vector<std::string> Project::scopes_of(const Package& package) const {
    if (owns(package)) return {"*", "", package.name};
    return {"*", package.name};
}

Project read_project(const fs::path& path, Sources& sources) {
    const bool is_folder = fs::is_directory(path);
    if (!is_folder && path.extension() != ".cabal") return ProjectReader(sources).with_file(path);
    if (is_folder && fs::exists(path / "cabal.project")) {
        return ProjectReader(sources).with_file((path / "cabal.project").lexically_normal());
    }
    const std::optional<fs::path> file = is_folder ? cabal_file_in(path) : path;
    if (!file) {
        project_error({Symbol(path.string()), {}, {}}, "the folder has no .cabal file and no cabal.project",
                      fs::exists(path / "package.yaml") ? "hpack makes a .cabal file from its package.yaml"
                                                        : "to run a single program, name its .hs file");
    }
    std::optional<Project> project = fs::exists(*file) ? enclosing_project(*file, sources) : std::nullopt;
    return project ? std::move(*project) : ProjectReader(sources).with_package(file->lexically_normal());
}

}  // namespace mc::compiler::project
