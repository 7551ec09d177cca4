#include "compiler/project/units.hpp"

#include <algorithm>

#include "compiler/project/configure.hpp"
#include "compiler/project/generated.hpp"
#include "compiler/support/child_process.hpp"
#include "compiler/syntax/extensions.hpp"

namespace mc::compiler::project {
namespace {

namespace fs = std::filesystem;

void append(std::vector<std::string>& to, const std::vector<std::string>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

// Without `.` and `..`, since messages and profiles show it. The working folder is the empty path.
std::string path_within(const Package& package, const std::string& relative) {
    const fs::path path = (package.folder / relative).lexically_normal();
    if (path == ".") return "";
    return path.has_filename() ? path : path.parent_path();
}

std::string absolute_within(const Package& package, const std::string& relative) {
    return fs::absolute(package.folder / relative).lexically_normal();
}

// The settings of one unit that come from its own fields.
class UnitSettings {
public:
    UnitSettings(const Package& package, const ComponentFields& fields, Unit& unit)
        : package_(package), fields_(fields), unit_(unit) {}

    void add_sources(const std::optional<fs::path>& configured) {
        for (const char* name : {"hs-source-dirs", "hs-source-dir"}) {
            for (const std::string& folder : fields_.words(name)) {
                unit_.source_directories.push_back(path_within(package_, folder));
            }
        }
        if (unit_.source_directories.empty()) unit_.source_directories.push_back(path_within(package_, "."));
        unit_.generated_modules = modules_describing(package_);
        append(unit_.modules, fields_.words("exposed-modules"));
        append(unit_.modules, fields_.words("other-modules"));
        for (const std::string& folder : fields_.words("include-dirs")) {
            if (configured) unit_.include_directories.push_back((*configured / folder).lexically_normal());
            unit_.include_directories.push_back(absolute_within(package_, folder));
        }
    }

    void add_language(const std::vector<std::string>& project_options) {
        const std::vector<const Field*> languages = fields_.named("default-language");
        if (languages.empty()) unit_.extensions.emplace_back("Haskell98");
        if (!languages.empty()) add_extension(languages.back()->value, languages.back()->span);
        for (const char* name : {"default-extensions", "extensions"}) {
            for (const Field* field : fields_.named(name)) {
                for (const std::string& extension : words_in(field->value)) add_extension(extension, field->span);
            }
        }
        for (const char* name : {"cpp-options", "ghc-options"}) {
            for (const Field* field : fields_.named(name)) add_options(options_in(field->value), field->span);
        }
        add_options(project_options, {});
    }

    void add_c_sources() {
        std::vector<std::string> common;
        for (const std::string& macro : compiler_macros()) common.push_back("-D" + macro);
        for (const std::string& folder : unit_.include_directories) common.push_back("-I" + folder);
        for (const Field* field : fields_.named("pkgconfig-depends")) {
            append(common, ask_pkg_config("--cflags", *field));
            append(unit_.link_options, ask_pkg_config("--libs", *field));
        }
        for (const auto& [sources, options] : {std::pair("c-sources", "cc-options"), {"cxx-sources", "cxx-options"}}) {
            CSources group{fields_.words(sources), common};
            for (std::string& file : group.files) file = absolute_within(package_, file);
            for (const std::string& option : fields_.options(options)) {
                group.options.push_back(option.starts_with("-I") ? "-I" + absolute_within(package_, option.substr(2))
                                                                 : option);
            }
            if (sources == std::string_view("c-sources")) unit_.c_options = group.options;
            if (!group.files.empty()) unit_.c_sources.push_back(std::move(group));
        }
        for (const std::string& folder : fields_.words("extra-lib-dirs")) {
            const std::string path = absolute_within(package_, folder);
            append(unit_.link_options, {"-L" + path, "-Xlinker", "-rpath", "-Xlinker", path});
        }
        for (const std::string& library : fields_.words("extra-libraries"))
            unit_.link_options.push_back("-l" + library);
        if (!fields_.words("cxx-sources").empty()) unit_.link_options.emplace_back("-lstdc++");
        // The others are for linking a program, which we do not.
        for (const std::string& option : fields_.options("ld-options")) {
            if (option.starts_with("-l") || option.starts_with("-L")) unit_.link_options.push_back(option);
        }
    }

private:
    void add_extension(const std::string& name, const Span& span) {
        if (!Extensions().apply(name)) {
            project_error(span, "the language extension " + quote(name) + " is not supported",
                          std::string("docs/language.md lists those that are; ").append(kWayRoundByGhc));
        }
        unit_.extensions.push_back(name);
    }

    // Options that concern GHC's warnings, optimiser or linker mean nothing here.
    void add_options(const std::vector<std::string>& options, const Span& span) {
        for (std::size_t index = 0; index < options.size(); ++index) {
            std::string_view option = options[index];
            if (option.starts_with("-optP")) option.remove_prefix(5);
            if (option == "-cpp") add_extension("CPP", span);
            if (option == "-main-is" && index + 1 < options.size()) check_entry(options[index + 1], span);
            if (option.size() <= 2) continue;
            const std::string rest(option.substr(2));
            if (option.starts_with("-X")) add_extension(rest, span);
            if (option.starts_with("-D")) unit_.macros.push_back(rest);
            if (option.starts_with("-I")) unit_.include_directories.push_back(absolute_within(package_, rest));
        }
    }

    // The module that -main-is names is that of `main-is`, whatever it is called.
    static void check_entry(const std::string& entry, const Span& span) {
        const std::string last = entry.substr(entry.rfind('.') + 1);
        if (last == "main" || lower_case(last.substr(0, 1)) != last.substr(0, 1)) return;
        project_error(span, "-main-is can name a module, but the program starts at its 'main', not at " + quote(last));
    }

    static std::vector<std::string> ask_pkg_config(const char* question, const Field& field) {
        std::vector<std::string> arguments = {"pkg-config", question, "--"};
        for (const std::string& item : items_in(field.value))
            arguments.push_back(item.substr(0, item.find_first_of(" \n<=>")));
        if (arguments.back() == "--") return {};
        const ChildOutcome outcome = run_child(arguments);
        if (!outcome.succeeded) project_error(field.span, "pkg-config: " + std::string(trimmed(outcome.complaints)));
        return options_in(outcome.output);
    }

    const Package& package_;
    const ComponentFields& fields_;
    Unit& unit_;
};

// `A` or `A as B`, as the module's name and its new one.
std::pair<std::string, std::string> read_renaming(const std::string& item, const Span& span) {
    const std::vector<std::string> words = options_in(item);
    if (words.size() != 1 && (words.size() != 3 || words[1] != "as")) {
        project_error(span, "expected MODULE or MODULE as NAME, not " + quote(item));
    }
    return {words.front(), words.back()};
}

Provider provider_of(const Providers& providers, const std::string& package, const std::string& module) {
    const auto found = std::ranges::find_if(providers, [&](const auto& entry) {
        return entry.first == module && (package.empty() || entry.second.package == package);
    });
    return found != providers.end() ? found->second : Provider{package, std::nullopt, module};
}

// What a dependency exposes, as the `mixins` fields that name it select and rename that.
Providers with_mixins(const Providers& exposed, const std::string& package, const ComponentFields& fields) {
    Providers mixed;
    bool is_mixed = false;
    for (const Field* field : fields.named("mixins")) {
        for (const std::string& item : items_in(field->value)) {
            const std::size_t open = std::min(item.find('('), item.size());
            const std::vector<std::string> head = options_in(item.substr(0, open));
            if (head.empty() || head.front() != package) continue;
            is_mixed = true;
            const std::vector<std::string> listed = open < item.size()
                                                        ? items_in(item.substr(open + 1, item.find(')') - open - 1))
                                                        : std::vector<std::string>();
            if (open == item.size() || head.back() == "hiding") {
                std::ranges::copy_if(exposed, std::back_inserter(mixed),
                                     [&](const auto& entry) { return std::ranges::count(listed, entry.first) == 0; });
                continue;
            }
            for (const std::string& renaming : listed) {
                const auto [module, name] = read_renaming(renaming, field->span);
                mixed.emplace_back(name, provider_of(exposed, package, module));
            }
        }
    }
    return is_mixed ? mixed : exposed;
}

class UnitMaker {
public:
    UnitMaker(const Project& project, const Solution& solution, const std::vector<std::string>& profiled,
              fs::path cache_folder)
        : project_(project), solution_(solution), profiled_(profiled), cache_folder_(std::move(cache_folder)) {}

    Plan run(const Package& package, const Field& program) {
        make(package, program);
        const ComponentFields fields = package.component(program, solution_.at(package.name).flags);
        const std::vector<std::string> names = fields.words("main-is");
        if (names.empty()) project_error(program.span, "this " + program.name + " has no 'main-is' field");
        std::string places;
        for (const std::string& folder : plan_.units.back().source_directories) {
            plan_.main_file = (fs::path(folder) / names.back()).lexically_normal();
            if (fs::exists(plan_.main_file)) return std::move(plan_);
            places.append(places.empty() ? "" : " or ").append(plan_.main_file);
        }
        project_error(fields.named("main-is").back()->span, "there is no " + places);
    }

private:
    struct Interface {
        bool is_complete = false;
        Providers exposed;
        std::vector<std::string> include_directories;  // For the headers that it installs.
    };

    const Interface& make(const Package& package, const Field& section) {
        const auto [entry, is_new] = interfaces_.try_emplace(&section);
        Interface& interface = entry->second;
        if (!is_new && !interface.is_complete)
            project_error(section.span, "this library depends on itself, in a cycle");
        if (!is_new) return interface;

        const ComponentFields fields = package.component(section, solution_.at(package.name).flags);
        if (!fields.is_buildable()) project_error(section.span, "this " + section.name + " is not buildable here");
        const std::string own_name = name_of_section(section);
        Unit unit{section.name != "library" ? "main" : package.name + (own_name.empty() ? "" : "+" + own_name),
                  package.name};
        unit.is_profiled = project_.owns(package) || std::ranges::count(profiled_, package.name) > 0;
        unit.macros = compiler_macros();
        const std::string version = show_version(package.version);
        add_version_macros(package.name, version, unit.macros);
        unit.macros.push_back("CURRENT_PACKAGE_VERSION=\"" + version + '"');
        unit.macros.push_back("CURRENT_PACKAGE_KEY=\"" + package.name + "-" + version + '"');

        UnitSettings settings(package, fields, unit);
        settings.add_sources(configured_folder(package, cache_folder_));
        if (!fields.words("install-includes").empty()) interface.include_directories = unit.include_directories;
        for (const Dependency& dependency : package.dependencies(fields)) add_dependency(dependency, fields, unit);
        settings.add_language(project_options(package));
        unit.include_directories.push_back(absolute_within(package, "."));  // Cabal runs GHC there.
        settings.add_c_sources();

        interface.exposed = exposed_by(unit, fields);
        interface.is_complete = true;
        plan_.units.push_back(std::move(unit));
        return interface;
    }

    void add_dependency(const Dependency& dependency, const ComponentFields& fields, Unit& unit) {
        const Choice& choice = solution_.at(dependency.package);
        add_version_macros(dependency.package, show_version(choice.version), unit.macros);
        for (const std::string& library : dependency.libraries) {
            const Interface ours;
            const Interface& used =
                choice.package != nullptr ? make(*choice.package, *choice.package->library(library)) : ours;
            const Providers imports = with_mixins(used.exposed, library, fields);
            unit.imports.insert(unit.imports.end(), imports.begin(), imports.end());
            append(unit.include_directories, used.include_directories);
        }
    }

    // The unit is about to be added to the plan.
    Providers exposed_by(const Unit& unit, const ComponentFields& fields) const {
        Providers exposed;
        for (const std::string& module : fields.words("exposed-modules")) {
            exposed.emplace_back(module, Provider{unit.package, plan_.units.size(), module});
        }
        for (const Field* field : fields.named("reexported-modules")) {
            for (const std::string& item : items_in(field->value)) {
                const std::size_t colon = item.find(':');
                const auto [module, name] = read_renaming(item.substr(colon + 1), field->span);
                Provider provider =
                    provider_of(unit.imports, colon != std::string::npos ? item.substr(0, colon) : "", module);
                if (std::ranges::count(unit.modules, module) > 0) provider.unit = plan_.units.size();
                provider.package = unit.package;
                exposed.emplace_back(name, provider);
            }
        }
        return exposed;
    }

    std::vector<std::string> project_options(const Package& package) const {
        std::vector<std::string> options;
        for (const std::string& scope : project_.scopes_of(package)) {
            if (project_.ghc_options.contains(scope)) append(options, project_.ghc_options.at(scope));
        }
        return options;
    }

    const Project& project_;
    const Solution& solution_;
    const std::vector<std::string>& profiled_;
    fs::path cache_folder_;
    std::map<const Field*, Interface> interfaces_;
    Plan plan_;
};

}  // namespace

Plan make_units(const Project& project, const Solution& solution, const Package& package, const Field& program,
                const std::vector<std::string>& profiled, const fs::path& cache_folder) {
    return UnitMaker(project, solution, profiled, cache_folder).run(package, program);
}

}  // namespace mc::compiler::project
