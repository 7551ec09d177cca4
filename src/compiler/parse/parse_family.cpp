// Type and data families, at the top level and associated with a class.
#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

// After the keywords.
void Parser::family_declaration(const Span& start, bool is_data, const ast::Ident& owner) {
    require(Extension::TypeFamilies, since(start), "a family");
    ast::FamilyDeclaration family;
    family.name = declaration_head(family.parameters);
    family.owner = owner;
    family.is_data = is_data;
    if (accept(DoubleColon)) {
        family.kind = type();
    } else if (!is_data && accept(Equals)) {
        family.kind = to_binder(*atomic_type()).kind;
        if (accept(Bar)) family.determined = functional_dependency().to;
    }
    family.span = since(start);
    family.is_closed = !is_data && owner.name.text.empty() && accept(Where);
    if (family.is_closed) block(BlockKind::Items, [&] { family.equations.push_back(equation()); });
    module_->families.push_back(std::move(family));
}

// In a class, `type F a = r | r -> a` declares a family, and `type F a = r` gives it a default.
bool Parser::at_injectivity() const { return stream_.kind_ahead(stream_.step(stream_.find_reserved() + 1)) == Bar; }

ast::Type* Parser::family_application() {
    const Spine spine = spine_of(operator_type());
    return ast::make_type(arena_, spine.name, spine.arguments);
}

ast::Equation Parser::equation(const ast::Ident& owner) {
    const Span start = here();
    require(Extension::TypeFamilies, start, "an instance of a family");
    std::vector<ast::TypeBinder> variables = accept_forall();
    ast::Type* left = family_application();
    expect(Equals);
    ast::Type* right = kinded_type();
    return {since(start), std::move(variables), left, right, owner};
}

// The body of a class or an instance. Returns the families that an instance's body gives instances of.
std::vector<Symbol> Parser::members_block(ast::Bindings& bindings, Place place, const ast::Ident& owner) {
    std::vector<Symbol> families;
    Group group{bindings, place};
    block(BlockKind::Items, [&] {
        if (!at(Type) && !at(Data) && !at(Newtype)) return declaration(group);
        group.open_function = nullptr;
        place == Place::Class ? associated_declaration(owner) : families.push_back(associated_instance(owner));
    });
    return families;
}

void Parser::associated_declaration(const ast::Ident& owner) {
    const Span start = here();
    const bool is_data = accept(Data);
    if (!is_data) expect(Type);
    const bool is_declaration = accept_word("family") || is_data;
    const bool is_default =
        !is_declaration &&
        (accept(Instance) || (stream_.kind_ahead(stream_.find_reserved()) == Equals && !at_injectivity()));
    if (!is_default) return family_declaration(start, is_data, owner);
    module_->equations.push_back(equation(owner));
    module_->equations.back().is_default = true;
}

Symbol Parser::associated_instance(const ast::Ident& owner) {
    if (!accept(Type)) {
        data_declaration(owner);
        return ast::head_name(*module_->data_types.back().instance_head).name.text;
    }
    accept(Instance);
    module_->equations.push_back(equation(owner));
    return ast::head_name(*module_->equations.back().left).name.text;
}

}  // namespace mc::compiler
