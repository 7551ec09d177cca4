#include "compiler/project/package.hpp"

#include <algorithm>
#include <set>

namespace mc::compiler::project {
namespace {

bool truth_of(const Field& field) {
    const std::string value = lower_case(field.value);
    if (value != "true" && value != "false") project_error(field.span, quote(field.name) + " must be True or False");
    return value == "true";
}

Flag read_flag(const Field& section) {
    Flag flag{lower_case(name_of_section(section))};
    for (const Field& field : section.children) {
        if (field.name == "default") flag.is_on = truth_of(field);
        if (field.name == "manual") flag.is_manual = truth_of(field);
    }
    return flag;
}

const Field* find_section(const std::vector<Field>& fields, std::string_view kind, std::string_view name) {
    const auto found = std::ranges::find_if(fields, [&](const Field& field) {
        return field.is_section && field.name == kind && name_of_section(field) == name;
    });
    return found != fields.end() ? &*found : nullptr;
}

const Field& required_field(const std::vector<Field>& fields, const char* name, const std::filesystem::path& path) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end()) {
        project_error({Symbol(path.string()), {}, {}}, "the package has no " + quote(name) + " field");
    }
    return *found;
}

// A stanza that is imported twice counts once, which also ends a cycle.
void collect_fields(const Package& package, const Field& section, const Flags& flags, std::set<const Field*>& imported,
                    ComponentFields& into) {
    for_each_active(section.children, flags, [&](const Field& field) {
        if (field.is_section) {
            project_error(field.span, "expected ':' after " + quote(field.name),
                          "a line that continues a field is indented further than the field's name");
        }
        if (field.name != "import") return into.add(field);
        for (const std::string& name : words_in(field.value)) {
            const Field* stanza = find_section(package.fields, "common", name);
            if (stanza == nullptr) project_error(field.span, "there is no common stanza named " + quote(name));
            if (imported.insert(stanza).second) collect_fields(package, *stanza, flags, imported, into);
        }
    });
}

}  // namespace

std::vector<const Field*> ComponentFields::named(std::string_view name) const {
    std::vector<const Field*> found = fields_;
    std::erase_if(found, [&](const Field* field) { return field->name != name; });
    return found;
}

std::vector<std::string> ComponentFields::words(std::string_view name) const {
    std::vector<std::string> all;
    for (const Field* field : named(name)) std::ranges::move(words_in(field->value), std::back_inserter(all));
    return all;
}

std::vector<std::string> ComponentFields::options(std::string_view name) const {
    std::vector<std::string> all;
    for (const Field* field : named(name)) std::ranges::move(options_in(field->value), std::back_inserter(all));
    return all;
}

bool ComponentFields::is_buildable() const {
    return std::ranges::all_of(named("buildable"), [](const Field* field) { return truth_of(*field); });
}

const Field* Package::library(std::string_view library_name) const {
    return find_section(fields, "library", library_name == name ? "" : library_name);
}

std::vector<const Field*> Package::programs() const {
    std::vector<const Field*> found;
    for (const Field& field : fields) {
        const bool is_program = field.name == "executable" || field.name == "test-suite" || field.name == "benchmark";
        if (field.is_section && is_program) found.push_back(&field);
    }
    return found;
}

std::string Package::property(std::string_view field_name) const {
    const auto found = std::ranges::find(fields, field_name, &Field::name);
    return found != fields.end() ? found->value : "";
}

ComponentFields Package::component(const Field& section, const Flags& chosen) const {
    ComponentFields component;
    std::set<const Field*> imported;
    collect_fields(*this, section, chosen, imported, component);
    return component;
}

std::vector<Dependency> Package::dependencies(const ComponentFields& component) const {
    std::vector<Dependency> all;
    for (const Field* field : component.named("build-depends")) {
        for (const std::string& item : items_in(field->value)) {
            Dependency& dependency = all.emplace_back(parse_dependency(item, field->span));
            if (dependency.package != name && library(dependency.package) == nullptr) continue;
            dependency.package = name;
            dependency.range.clear();
        }
    }
    return all;
}

std::string name_of_section(const Field& section) {
    const std::vector<std::string> words = options_in(section.value);
    return words.empty() ? "" : words.front();
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> entries;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        entries.push_back(folder / entry.path().filename());
    }
    std::ranges::sort(entries);
    return entries;
}

std::optional<std::filesystem::path> cabal_file_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files = entries_of(folder);
    std::erase_if(files, [](const std::filesystem::path& file) {
        std::error_code unreadable;
        return file.extension() != ".cabal" || file.filename().string().starts_with('.') ||
               !is_regular_file(file, unreadable);
    });
    if (files.size() > 1) {
        project_error(
            {}, "a package has one .cabal file, but there are " + files[0].string() + " and " + files[1].string());
    }
    return files.empty() ? std::nullopt : std::optional(files.front());
}

Package read_package(const std::filesystem::path& cabal_file, Sources& sources) {
    Package package;
    package.folder = cabal_file.parent_path();
    package.fields = read_fields(cabal_file, sources);
    const Field& name = required_field(package.fields, "name", cabal_file);
    package.span = name.span;
    package.name = parse_dependency(name.value, name.span).package;
    const Field& version = required_field(package.fields, "version", cabal_file);
    const std::optional<Version> parsed = parse_version(version.value);
    if (!parsed) project_error(version.span, quote(version.value) + " is not a version, such as 1.0.2");
    package.version = *parsed;
    for (const Field& field : package.fields) {
        if (field.is_section && field.name == "flag") package.flags.push_back(read_flag(field));
    }
    return package;
}

}  // namespace mc::compiler::project
