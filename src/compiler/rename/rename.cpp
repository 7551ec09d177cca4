#include "compiler/rename/renamer.hpp"

namespace mc::compiler {

RenameInterface Renamer::run() {
    const std::size_t earlier_errors = diagnostics_.errors().size();
    add_imports(names_.globals, module_.imports, environment_, diagnostics_);
    // Every use of a name that failed to arrive would be one more error.
    if (diagnostics_.errors().size() > earlier_errors) return {module_.name, {}};

    // The variables of `C {..} = e` are known only once the constructors are.
    add_type_definitions(names_, module_, diagnostics_);
    collect_pattern_binders(module_.bindings);
    add_value_definitions(names_.globals, module_, diagnostics_);

    for (ast::DataDeclaration& data : module_.data_types) data_declaration(data);
    for (ast::SynonymDeclaration& synonym : module_.synonyms) {
        const Scope scope(names_);
        bind_type_variables(synonym.parameters);
        type(synonym.type);
    }
    for (ast::FamilyDeclaration& family : module_.families) {
        if (family.owner.name.text.empty()) family_declaration(family);
    }
    for (ast::Equation& each : module_.equations) equation(each);
    for (ast::KindSignature& declared : module_.kind_signatures) {
        own_type(declared.name, "kind signature");
        quantify_signature(declared.kind);
    }
    for (ast::RoleAnnotation& annotation : module_.roles) own_type(annotation.name, "role annotation");
    for (ast::ClassDeclaration& declared : module_.classes) class_declaration(declared);
    for (ast::InstanceDeclaration& instance : module_.instances) instance_declaration(instance);
    for (ast::StandaloneDeriving& deriving : module_.derivings) instance_declaration(deriving.instance);
    for (ast::ForeignDeclaration& foreign : module_.foreigns) signature(foreign.type);
    for (ast::ForeignExport& exported : module_.foreign_exports) {
        signature(exported.type);
        expression(exported.value);
    }
    if (module_.defaults) types(module_.defaults->types);
    top_level_bindings();

    const ast::Ident main{module_.span, {Symbol(), Symbol("main")}};
    const std::vector<Provision> mains = names_.globals.lookup(Namespace::Value, main);
    if (!mains.empty()) module_.main = mains.back().entity->name;  // The module's own comes last.
    return collect_exports(module_, names_, diagnostics_);
}

RenameInterface rename(ast::Module& module, const RenameEnvironment& environment, Arena& arena,
                       Diagnostics& diagnostics) {
    return Renamer(module, environment, arena, diagnostics).run();
}

}  // namespace mc::compiler
