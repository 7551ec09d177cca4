// Arrow notation. Commands are read as expressions, and `rename` tells them apart. See Note [Arrow commands].
#include "compiler/parse/parser.hpp"

namespace mc::compiler {

using enum TokenKind;

ast::Expression* Parser::proc(const Span& start) {
    support_modules_.insert({"Control.Arrow", "Control.Category", "Data.Either"});
    ast::Pattern* input = atomic_pattern();
    expect(RightArrow);
    return make<ast::Proc>(start, input, expression());
}

ast::Expression* Parser::arrow_application(const Span& start, ast::Expression* left) {
    const std::string_view tail = stream_.advance().text.view();
    ast::Expression* right = expression();
    if (tail.starts_with('>')) std::swap(left, right);
    return make<ast::ArrowApplication>(start, left, right, tail == "-<<" || tail == ">>-");
}

ast::Expression* Parser::arrow_form() {
    const Nesting nesting(*this);
    const Span start = stream_.advance().span;
    ast::Expression* function = atom_with_fields();
    std::vector<ast::Expression*> commands;
    while (at_atom() || at_control()) {
        commands.push_back(at_atom() ? atom() : control());
        check_chain_length(commands.size());
    }
    if (!accept(CloseForm)) fail_expecting("'|)'");
    return make<ast::ArrowForm>(start, function, std::move(commands));
}

}  // namespace mc::compiler
