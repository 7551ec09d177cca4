#include "compiler/driver/pipeline.hpp"

#include <cstdio>

#include "compiler/core/print.hpp"
#include "compiler/derive/derive.hpp"
#include "compiler/desugar/desugar.hpp"
#include "compiler/syntax/dump.hpp"
#include "compiler/typecheck/typecheck.hpp"

namespace mc::compiler {
namespace {

void print_dump(const char* title, const ast::Module& module, const std::string& text) {
    std::fprintf(stderr, "==== %s: %s ====\n%s\n", title, module.name.str().c_str(), text.c_str());
}

std::string dump_derived(const ast::Module& module) {
    ast::Module derived;
    derived.name = module.name;
    for (const ast::InstanceDeclaration& instance : module.instances) {
        if (instance.derived_by != ast::DerivingStrategy::Unspecified) derived.instances.push_back(instance);
    }
    return ast::dump(derived);
}

}  // namespace

std::optional<Pass> Pipeline::compile(ast::Module& module, Diagnostics& diagnostics, Pass last) {
    const Dumps& dumps = options_.dumps;
    std::optional<Pass> failed;
    const auto ends_at = [&, earlier_errors = diagnostics.errors().size()](Pass pass) {
        if (diagnostics.errors().size() > earlier_errors) failed = pass;
        return failed || pass == last;
    };

    if (dumps.parsed) print_dump("parsed", module, ast::dump(module));
    for (const ast::Import& import : module.imports) interfaces_.require(import.module);
    // See Note [Boot files].
    const Symbol name = std::exchange(module.name, ast::without_boot_suffix(module.name));
    interfaces_.names.add({name, rename(module, interfaces_.names, arena_, diagnostics).exports});
    if (!diagnostics.has_errors()) check_main(module, diagnostics);
    if (ends_at(Pass::Rename)) return failed;
    if (dumps.renamed) print_dump("renamed", module, ast::dump(module));

    check_kinds(module, interfaces_.types, diagnostics);
    if (ends_at(Pass::Kinds)) return failed;
    if (dumps.kinds) print_dump("kinds", module, dump_kinds(module, interfaces_.types));

    derive(module, {interfaces_.types, [&](Symbol other) { return interfaces_.exports_of(other); }}, arena_,
           diagnostics);
    if (dumps.derived) print_dump("derived", module, dump_derived(module));
    if (ends_at(Pass::Derive)) return failed;

    Arena scratch;
    const typed::Module typed = typecheck(module, interfaces_.types, scratch, diagnostics);
    module.name = name;
    if (ends_at(Pass::Typecheck)) return failed;
    if (dumps.types) print_dump("types", module, dump(typed));
    if (options_.for_library) save(module, typed.interface);

    const DesugarOptions settings{options_.cost_centres, options_.for_library, options_.earlier_exports,
                                  options_.wraps_capi};
    const core::Module core = desugar(typed, interfaces_.types, settings, scratch, diagnostics);
    if (dumps.core && !diagnostics.has_errors()) print_dump("core", module, core::print(core));
    if (ends_at(Pass::Desugar)) return failed;

    c_exports_ = core.exports;
    c_wrappers_ = core.c_wrappers;
    backend_->add(core);
    return std::nullopt;
}

void Pipeline::check_main(ast::Module& module, Diagnostics& diagnostics) const {
    if (module.name != options_.main_module) {
        module.main.reset();
    } else if (!module.main) {
        diagnostics.error(module.span, "the module " + quote(module.name.view()) + " does not define 'main'")
            .add_hint("a program starts at 'main :: IO ()', in the file that is run");
    }
}

void Pipeline::save(const ast::Module& module, const types::Interface& types) {
    SavedModule& saved = saved_.emplace_back();
    saved.name = module.name;
    for (const ast::Import& import : module.imports) saved.imports.push_back(import.module);
    saved.exports = archived(*interfaces_.names.find(module.name));
    saved.types = interfaces_.types.save(types);
}

}  // namespace mc::compiler
