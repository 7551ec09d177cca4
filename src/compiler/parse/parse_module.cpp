// A module's header, imports and body.
#include <algorithm>

#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

void add_implicit_prelude(ast::Module& module) {
    const Symbol prelude("Prelude");
    if (!module.extensions.has(Extension::ImplicitPrelude) || module.name == prelude) return;
    if (std::ranges::any_of(module.imports, [&](const ast::Import& import) { return import.module == prelude; }))
        return;
    module.imports.insert(module.imports.begin(), {module.span, prelude, prelude});
}

// Like a foreign import, each signature of a boot file stands for a value that is defined elsewhere.
void declare_boot_values(ast::Module& module) {
    module.is_boot = true;
    module.name = Symbol(module.name.str() + std::string(ast::kBootSuffix));
    if (!module.bindings.items.empty())
        syntax_error(module.bindings.items.front()->span,
                     "a boot file cannot define a value: it gives only signatures");
    std::erase_if(module.bindings.annotations, [&](const ast::Annotation& annotation) {
        if (annotation.kind != ast::AnnotationKind::Signature) return annotation.kind != ast::AnnotationKind::Fixity;
        for (const ast::Ident& name : annotation.names)
            module.foreigns.push_back({name.span, ast::ForeignKind::Link, "", name, annotation.type});
        return true;
    });
}

// The modules whose values `rename` puts in place of an extension's syntax.
constexpr std::pair<Extension, std::string_view> kSupportModules[] = {
    {Extension::MonadComprehensions, "Control.Monad"},
    {Extension::MonadComprehensions, "Control.Monad.Zip"},
    {Extension::OverloadedLists, "GHC.IsList"},
    {Extension::RecursiveDo, "Control.Monad.Fix"},
};

// `import qualified M ()` loads the types of a module's values and brings no name into scope.
void add_support_imports(ast::Module& module, std::set<std::string_view> names) {
    for (const auto& [extension, name] : kSupportModules) {
        if (module.extensions.has(extension)) names.insert(name);
    }
    for (const std::string_view name : names) {
        if (module.name != name)
            module.imports.push_back({module.span, Symbol(name), Symbol(name), true, false, std::vector<ast::Item>()});
    }
}

}  // namespace

ast::Module* Parser::module() {
    ast::Module* module = module_ = arena_.make<ast::Module>();
    module->span = here();
    module->name = Symbol("Main");
    if (accept(Module)) {
        const ast::Ident name = module_name();
        module->span = name.span;
        module->name = name.name.text;
        if (at(OpenParenthesis)) module->exports = items(true);
        expect(Where);
    }
    Group group{module->bindings, Place::TopLevel};
    bool is_past_imports = false;
    block(BlockKind::Items, [&] {
        if (!at(Import)) {
            is_past_imports = true;
            return top_declaration(*module, group);
        }
        if (is_past_imports) syntax_error(here(), "parse error on 'import': imports must come before all declarations");
        module->imports.push_back(import_declaration());
    });
    if (!at(EndOfFile)) fail_expecting("");
    attach_synonym_signatures(*module);
    if (here().file.view().ends_with("hs-boot")) declare_boot_values(*module);
    module->extensions = extensions_;
    add_implicit_prelude(*module);
    add_support_imports(*module, support_modules_);
    return module;
}

ast::Ident Parser::module_name() {
    if (!at(Constructor)) fail_expecting("a module name, each part of which starts with a capital letter");
    const Token& token = stream_.advance();
    return {token.span, {Symbol(), Symbol(token.lexeme)}};
}

ast::Import Parser::import_declaration() {
    expect(Import);
    ast::Import import;
    const bool is_source = accept(SourcePragma);
    if (is_source) expect(ClosePragma);
    accept_word("safe");
    import.is_qualified = accept_word("qualified");
    if (at(Literal) && stream_.token().literal->kind == ast::LiteralKind::String) {
        const std::string_view quoted = stream_.advance().lexeme;
        import.package = Symbol(quoted.substr(1, quoted.size() - 2));
    }
    const ast::Ident name = module_name();
    import.span = name.span;
    import.module = name.name.text;
    import.is_qualified = import.is_qualified || accept_word("qualified");
    import.alias = accept_word("as") ? module_name().name.text : import.module;
    if (is_source) import.module = Symbol(import.module.str() + std::string(ast::kBootSuffix));
    import.is_hiding = accept_word("hiding");
    if (import.is_hiding || at(OpenParenthesis)) import.items = items(false);
    return import;
}

// Stray commas are allowed.
std::vector<ast::Item> Parser::items(bool are_exports) {
    if (!at(OpenParenthesis)) fail_expecting("'('");
    std::vector<ast::Item> list;
    bracketed(CloseParenthesis, [&] {
        if (!at(Comma) && !at(CloseParenthesis)) list.push_back(item(are_exports));
    });
    return list;
}

ast::Item Parser::item(bool is_export) {
    if (is_export && accept(Module)) return {ast::ItemKind::Module, module_name()};
    const auto name = [&] {
        if (!at_variable() && !at_constructor()) fail_expecting("a name");
        const ast::Ident taken = take_name();
        if (!is_export && !taken.qualifier.empty())
            syntax_error(taken.span, "a name in an import list cannot be qualified");
        return taken;
    };
    if (at_word("pattern") && (stream_.kind_ahead(1) == Constructor || stream_.kind_ahead(1) == OpenParenthesis)) {
        require(Extension::PatternSynonyms, stream_.advance().span, "'pattern' in a list of names");
        return {ast::ItemKind::Value, name()};
    }
    const bool is_type = accept(Type) || at_constructor();
    ast::Item result{is_type ? ast::ItemKind::Type : ast::ItemKind::Value, name()};
    if (!is_type || !at(OpenParenthesis)) return result;
    bracketed(CloseParenthesis, [&] {
        if (accept(DotDot)) {
            result.has_all_members = true;
        } else {
            if (!accept(Type) && at_word("pattern") && stream_.kind_ahead(1) == Constructor) stream_.advance();
            if (!at(Comma) && !at(CloseParenthesis)) result.members.push_back(name());
        }
    });
    return result;
}

}  // namespace mc::compiler
