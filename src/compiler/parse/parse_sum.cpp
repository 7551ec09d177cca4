// Unboxed sums. See Note [Unboxed sums].
#include "compiler/parse/parser.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {

using enum TokenKind;

namespace {

ast::Literal sum_tag(std::size_t position) { return {ast::LiteralKind::UnboxedInt, std::to_string(position)}; }

}  // namespace

std::size_t Parser::accept_sum_bars() {
    std::size_t count = 0;
    for (; at_sum_bar(); ++count) stream_.advance();
    return count;
}

ast::Type* Parser::rest_of_sum(const Span& start, ast::Type* first) {
    std::vector<ast::Type*> slots = {ast::make_type(arena_, {start, Name::global("GHC.Prim", "Int#")}), first};
    while (accept(Bar)) slots.push_back(kinded_type());
    expect_closing(CloseUnboxed, start);
    check_tuple_size(slots.size(), start);
    return make<ast::TupleType>(start, std::move(slots), true);
}

ast::Expression* Parser::rest_of_sum(const Span& start, std::size_t position, ast::Expression* value) {
    std::vector<ast::Expression*> slots(position + accept_sum_bars() + 2);
    expect_closing(CloseUnboxed, start);
    check_tuple_size(slots.size(), start);
    for (ast::Expression*& slot : slots) slot = ast::make_name(arena_, {since(start), ast::absent_name()});
    slots.front() = make<ast::LiteralExpression>(start, sum_tag(position));
    slots[position + 1] = value;
    return make<ast::Tuple>(start, std::move(slots), true);
}

ast::Pattern* Parser::rest_of_sum(const Span& start, std::size_t position, ast::Pattern* value) {
    std::vector<ast::Pattern*> slots(position + accept_sum_bars() + 2);
    expect_closing(CloseUnboxed, start);
    check_tuple_size(slots.size(), start);
    for (ast::Pattern*& slot : slots) slot = make<ast::WildcardPattern>(start);
    slots.front() = make<ast::LiteralPattern>(start, sum_tag(position));
    slots[position + 1] = value;
    return make<ast::TuplePattern>(start, std::move(slots), true);
}

}  // namespace mc::compiler
