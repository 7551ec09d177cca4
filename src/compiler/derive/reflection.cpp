// Data and Lift, which describe a value by its constructor and its fields.
#include "compiler/derive/stock.hpp"
#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::deriving {
namespace {

// The `DataType` is bound at the top level, so that it is built once.
Name define_data_type(Derivation& derivation) {
    Code& code = derivation.code;
    Expressions constructors;
    for (const Constructor& constructor : derivation.data.constructors) {
        Expressions labels;
        for (const ast::FieldDeclaration& field : constructor.fields) {
            if (constructor.is_record) labels.push_back(code.string(ast::label_of(field.label.name.text).str()));
        }
        const std::string text = constructor.name.name.text.str();
        const bool is_operator = ast::is_operator_spelling(text);
        constructors.push_back(code.pair(code.pair(code.string(text == ":" ? "(:)" : text), code.list(labels)),
                                         code.use(is_operator ? code.known.true_value : code.known.false_value)));
    }
    const Name& type = derivation.declarations.expand(*derivation.instance.arguments.back())
                           .head->as<ast::ConstructorType>()
                           .constructor.name;
    std::vector<ast::Binding*>& bindings = derivation.module.bindings.items;
    const Name name{derivation.module.name, Symbol("typeOfData " + std::to_string(bindings.size()))};
    ast::Expression* value = code.call(
        derivation.method("derivedDataType#"),
        {code.string((type == ast::list_name() ? "Prelude." : "") + type.text.str()), code.list(constructors)});
    bindings.push_back(code.define(name, {code.clause({}, value)}));
    bindings.back()->binders.front().is_generated = true;
    return name;
}

}  // namespace

void derive_data(Derivation& derivation) {
    Code& code = derivation.code;
    const Name description = define_data_type(derivation);
    derivation.define("dataTypeOf", {code.anything()}, code.use(description));
    const Names folding = Code::fresh("f", 3);
    const Names unfolding = Code::fresh("g", 3);
    const Name value = Code::fresh("x");
    std::vector<ast::Clause> folds;
    std::vector<ast::Clause> unfolds;
    std::vector<ast::Clause> numbers;
    for (const Constructor& constructor : derivation.data.constructors) {
        const Name& name = constructor.name.name;
        const Names fields = Code::fresh("a", constructor.fields.size());
        ast::Expression* folded = code.call(folding[1], {code.use(name)});
        ast::Expression* unfolded = code.call(unfolding[1], {code.use(name)});
        for (const Name& field : fields) {
            folded = code.call(folding[0], {folded, code.use(field)});
            unfolded = code.call(unfolding[0], {unfolded});
        }
        const std::size_t number = folds.size() + 1;
        folds.push_back(code.clause({code.is(name, code.bind(fields))}, folded));
        unfolds.push_back(code.clause({number == derivation.data.constructors.size()
                                           ? code.anything()
                                           : code.is(code.known.boxed_int, {code.is_unboxed_int(number)})},
                                      unfolded));
        numbers.push_back(
            code.clause({code.is(name, Patterns(fields.size(), code.anything()))}, code.boxed_int(number)));
    }
    derivation.define("gfoldl", code.bind(folding), code.match(code.use(folding[2]), folds));
    derivation.define("gunfold", code.bind(unfolding),
                      code.match(code.call(derivation.method("constrIndex"), {code.use(unfolding[2])}), unfolds));
    derivation.define(
        "toConstr", {code.bind(value)},
        code.call(derivation.method("indexConstr"), {code.use(description), code.match(code.use(value), numbers)}));

    if (!derivation.declarations.is_plain_container(derivation.data)) return;
    if (derivation.instance.infers_context)
        derivation.instance.context.push_back(code.type(
            derivation.type_class, {derivation.declarations.split_last(*derivation.instance.arguments.back()).second}));
    const Name function = Code::fresh("f");
    derivation.define("dataCast1", {code.bind(function)},
                      code.call(Name::global("Data.Typeable", "gcast1"), {code.use(function)}));
}

void derive_lift(Derivation& derivation) {
    Code& code = derivation.code;
    std::vector<ast::Clause> alternatives;
    for (const Constructor& constructor : derivation.data.constructors) {
        const Name& name = constructor.name.name;
        const Names fields = Code::fresh("a", constructor.fields.size());
        Expressions lifted;
        for (const ast::FieldDeclaration& field : constructor.fields)
            lifted.push_back(code.call(derivation.method("lift"), {derivation.lifted(field, fields[lifted.size()])}));
        alternatives.push_back(code.clause(
            {code.is(name, code.bind(fields))},
            code.call(derivation.method("liftConstructor#"),
                      {code.string(written_name(name.module).str() + "." + name.text.str()), code.list(lifted)})));
    }
    const Name value = Code::fresh("x");
    derivation.define("lift", {code.bind(value)}, code.match(code.use(value), std::move(alternatives)));
}

}  // namespace mc::compiler::deriving
