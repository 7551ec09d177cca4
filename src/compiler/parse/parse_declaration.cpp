// The declarations that stand only at the top level, other than data types.
#include <algorithm>
#include <cctype>

#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

ast::Overlap overlap_named(const Token& pragma) {
    if (pragma.is("OVERLAPPING")) return ast::Overlap::Overlapping;
    if (pragma.is("OVERLAPPABLE")) return ast::Overlap::Overlappable;
    return pragma.is("OVERLAPS") ? ast::Overlap::Overlaps : ast::Overlap::Incoherent;
}

}  // namespace

void Parser::top_declaration(ast::Module& module, Group& group) {
    if (at(Data) || at(Newtype)) {
        data_declaration();
    } else if (at(Type)) {
        synonym_declaration(module);
    } else if (at(Class)) {
        module.classes.push_back(class_declaration());
    } else if (at(Instance)) {
        ast::InstanceDeclaration& instance = module.instances.emplace_back(instance_head());
        if (accept(Where)) instance.associated = members_block(instance.methods, Place::Instance, instance.type_class);
    } else if (accept(Deriving)) {
        const ast::DerivingStrategy strategy = deriving_strategy();
        ast::Type* via = accept_via();
        module.derivings.push_back({instance_head(), via != nullptr ? ast::DerivingStrategy::Via : strategy});
        module.derivings.back().instance.via = via;
    } else if (at(Default)) {
        default_declaration(module);
    } else if (at(Foreign) && stream_.ahead(1).is("export")) {
        module.foreign_exports.push_back(foreign_export());
    } else if (at(Foreign)) {
        module.foreigns.push_back(foreign_declaration());
    } else if (at_pattern_keyword()) {
        pattern_synonym(module);
    } else {
        if (at_word("pattern") && stream_.kind_ahead(1) == Constructor && stream_.kind_ahead(2) == DoubleColon) {
            require(Extension::PatternSynonyms, here(), "a pattern synonym");
        }
        return declaration(group);
    }
    group.open_function = nullptr;
}

ast::Ident Parser::declaration_head(std::vector<ast::TypeBinder>& parameters) {
    const Spine spine = spine_of(operator_type());
    for (const ast::Type* argument : spine.arguments) parameters.push_back(to_binder(*argument));
    return unqualified(spine.name);
}

void Parser::synonym_declaration(ast::Module& module) {
    const Span start = stream_.advance().span;
    if (accept_word("family")) return family_declaration(start, false);
    if (accept(Instance)) return module.equations.push_back(equation());
    if (at_word("role") && (stream_.kind_ahead(1) == Constructor || stream_.kind_ahead(1) == OpenParenthesis))
        return role_annotation();
    ast::SynonymDeclaration synonym;
    synonym.name = declaration_head(synonym.parameters);
    if (synonym.parameters.empty() && accept(DoubleColon))
        return module.kind_signatures.push_back({synonym.name, type()});
    expect(Equals);
    synonym.type = kinded_type();
    synonym.span = since(start);
    module.synonyms.push_back(std::move(synonym));
}

void Parser::role_annotation() {
    stream_.advance();
    ast::RoleAnnotation annotation{unqualified(take_name())};
    while (at(Variable) || at(Underscore)) {
        std::optional<ast::Role>& role = annotation.roles.emplace_back();
        if (at_word("nominal")) role = ast::Role::Nominal;
        if (at_word("representational")) role = ast::Role::Representational;
        if (at_word("phantom")) role = ast::Role::Phantom;
        if (!role && !at(Underscore)) fail_expecting("'nominal', 'representational', 'phantom' or '_'");
        stream_.advance();
    }
    module_->roles.push_back(std::move(annotation));
}

// The signatures stay among the annotations of `defaults` until `rename` makes methods of them.
ast::ClassDeclaration Parser::class_declaration() {
    const Span start = stream_.advance().span;
    ast::ClassDeclaration declared;
    declared.context = accept_context();
    declared.name = declaration_head(declared.parameters);
    if (at(Bar)) {
        require(Extension::FunctionalDependencies, stream_.advance().span, "a functional dependency");
        do {
            declared.dependencies.push_back(functional_dependency());
        } while (accept(Comma));
    }
    if (accept(Where)) members_block(declared.defaults, Place::Class, declared.name);
    declared.span = since(start);
    return declared;
}

ast::FunctionalDependency Parser::functional_dependency() {
    ast::FunctionalDependency dependency;
    while (at(Variable)) dependency.from.push_back(variable_binder());
    expect(RightArrow);
    while (at(Variable)) dependency.to.push_back(variable_binder());
    return dependency;
}

ast::InstanceDeclaration Parser::instance_head() {
    expect(Instance);
    ast::InstanceDeclaration instance;
    if (extensions_.has(Extension::OverlappingInstances)) instance.overlap = ast::Overlap::Overlaps;
    if (extensions_.has(Extension::IncoherentInstances)) instance.overlap = ast::Overlap::Incoherent;
    if (at(OverlapPragma)) {
        instance.overlap = overlap_named(stream_.advance());
        expect(ClosePragma);
    }
    const Span start = here();
    instance.variables = accept_forall();
    instance.context = accept_context();
    Spine spine = spine_of(operator_type());
    instance.type_class = spine.name;
    instance.arguments = std::move(spine.arguments);
    instance.span = since(start);
    return instance;
}

void Parser::default_declaration(ast::Module& module) {
    const Span start = stream_.advance().span;
    if (module.defaults)
        syntax_error(module.defaults->span, "multiple default declarations: a module may have only one");
    if (!at(OpenParenthesis)) fail_expecting("'('");
    std::vector<ast::Type*> types;
    bracketed(CloseParenthesis, [&] { types.push_back(type()); });
    module.defaults = {since(start), std::move(types)};
}

ast::ForeignExport Parser::foreign_export() {
    const Span start = stream_.advance().span;
    stream_.advance();
    if (!accept_word("ccall") && !accept_word("capi") && !accept_word("stdcall")) fail_expecting("'ccall'");
    std::string symbol = at(Literal) ? stream_.advance().literal->text : "";
    if (!at_variable()) fail_expecting("a variable");
    const ast::Ident name = take_name();
    if (symbol.empty()) symbol = name.name.text.str();
    const auto is_of_name = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (!std::ranges::all_of(symbol, is_of_name) || std::isdigit(static_cast<unsigned char>(symbol.front())) != 0)
        syntax_error(since(start), quote(symbol) + " is not a name that a C function can have");
    if (std::ranges::count(module_->foreign_exports, symbol, &ast::ForeignExport::symbol) > 0)
        syntax_error(since(start), "the C function " + quote(symbol) + " is exported twice");
    expect(DoubleColon);
    ast::Type* declared = type();
    return {since(start), std::move(symbol), ast::make_name(arena_, name), declared};
}

ast::ForeignDeclaration Parser::foreign_declaration() {
    const Span start = stream_.advance().span;
    expect(Import);
    ast::ForeignKind kind = ast::ForeignKind::C;
    const bool is_capi = at_word("capi");
    if (is_library_ && (at_word("prim") || at_word("link"))) {
        kind = at_word("link") ? ast::ForeignKind::Link : ast::ForeignKind::Primitive;
        stream_.advance();
    } else if (!accept_word("ccall") && !accept_word("capi") && !accept_word("stdcall")) {
        fail_expecting("'ccall' or 'capi'");
    } else if (!accept_word("safe") && !accept_word("unsafe")) {
        accept_word("interruptible");
    }
    std::string entity = at(Literal) ? stream_.advance().literal->text : "";
    const ast::Ident name = variable_binder();
    expect(DoubleColon);
    ast::Type* declared = type();
    return {since(start), kind, std::move(entity), name, declared, is_capi};
}

}  // namespace mc::compiler
