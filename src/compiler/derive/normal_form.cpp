// NFData, whose method GHC would get from a generic default: each field is evaluated fully, from left to right.
#include "compiler/derive/stock.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::deriving {

void derive_normal_form(Derivation& derivation) {
    Code& code = derivation.code;
    const Name unit = ast::tuple_name(0);
    std::vector<ast::Clause> alternatives;
    for (const Constructor& constructor : derivation.data.constructors) {
        const Names fields = Code::fresh("a", constructor.fields.size());
        ast::Expression* rest = nullptr;
        for (std::size_t index = fields.size(); index-- > 0;) {
            ast::Expression* field = derivation.lifted(constructor.fields[index], fields[index]);
            ast::Expression* forced = code.call(derivation.method("rnf"), {field});
            rest = rest == nullptr ? forced : code.match(forced, {code.clause({code.is(unit)}, rest)});
        }
        alternatives.push_back(
            code.clause({code.is(constructor.name.name, code.bind(fields))}, rest != nullptr ? rest : code.use(unit)));
    }
    const Name value = Code::fresh("x");
    derivation.define("rnf", {code.bind(value)}, code.match(code.use(value), std::move(alternatives)));
}

}  // namespace mc::compiler::deriving
