#include "compiler/driver/module_graph.hpp"

#include <algorithm>

#include "compiler/support/components.hpp"
#include "compiler/support/files.hpp"

namespace mc::compiler {

ast::Module* ModuleGraph::parse_file(const std::string& path, const ParseOptions& options, std::vector<Symbol>& files) {
    std::error_code error;
    std::string text = read_file(path, error);
    if (!error) return parse_text(path, std::move(text), options, files);
    diagnostics_.error({Symbol(path), {}, {}}, why_unreadable(error));
    return nullptr;
}

ast::Module* ModuleGraph::parse_text(const std::string& path, std::string text, const ParseOptions& options,
                                     std::vector<Symbol>& files) {
    Sources read;
    ast::Module* module = parse(path, std::move(text), options, read, arena_, diagnostics_);
    for (const auto& [file, content] : read) files.push_back(file);
    std::ranges::sort(files);
    sources_.merge(read);
    return module;
}

std::vector<ast::Module*> ModuleGraph::in_dependency_order() const {
    std::unordered_map<Symbol, std::size_t> positions;
    for (std::size_t index = 0; index < modules_.size(); ++index) positions.emplace(modules_[index]->name, index);
    std::vector<std::vector<std::size_t>> edges;
    for (const ast::Module* module : modules_) {
        std::vector<std::size_t>& imported = edges.emplace_back();
        for (const ast::Import& import : module->imports) {
            if (const auto found = positions.find(import.module); found != positions.end()) {
                imported.push_back(found->second);
            }
        }
    }
    std::vector<ast::Module*> ordered;
    for (const std::vector<std::size_t>& component : strongly_connected_components(edges)) {
        const std::size_t first = component.front();
        if (component.size() > 1 || std::ranges::count(edges[first], first) > 0) {
            report_cycle(component);
        } else {
            ordered.push_back(modules_[first]);
        }
    }
    return ordered;
}

// Following any import that stays among the members must come round to a module that was already passed.
void ModuleGraph::report_cycle(const std::vector<std::size_t>& members) const {
    std::unordered_map<Symbol, const ast::Import*> onward;
    for (const std::size_t member : members) onward[modules_[member]->name] = nullptr;
    for (const std::size_t member : members) {
        const ast::Module& module = *modules_[member];
        onward[module.name] = &*std::ranges::find_if(
            module.imports, [&](const ast::Import& import) { return onward.contains(import.module); });
    }
    std::vector<Symbol> path = {modules_[members.front()]->name};
    while (std::ranges::count(path, path.back()) == 1) path.push_back(onward[path.back()]->module);
    path.erase(path.begin(), std::ranges::find(path, path.back()));

    std::string message = "the imports form a cycle: " + quote(path.front().view());
    for (std::size_t index = 1; index < path.size(); ++index) {
        message += (index == 1 ? " imports " : ", which imports ") + quote(path[index].view());
    }
    Diagnostic& error = diagnostics_.error(onward[path.front()]->span, message);
    for (std::size_t index = 1; index + 1 < path.size(); ++index) {
        error.add_hint(onward[path[index]]->span, "the cycle goes on here");
    }
    if (path.size() > 2)
        error.add_hint("move what they share into a module of its own, or break the cycle with an .hs-boot file");
}

}  // namespace mc::compiler
