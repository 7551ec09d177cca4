#include "compiler/typecheck/selectors.hpp"

namespace mc::compiler::types {
namespace {

// `Constructor _ ... field ... _ -> field`
typed::Clause selecting_clause(const DataConstructor& constructor, std::size_t position, Builder& builder) {
    typed::ConstructorPattern pattern{&constructor, {}, {}};
    for (const Type* predicate : constructor.context) pattern.dictionaries.push_back(builder.dictionary(predicate));
    for (const Field& field : constructor.fields) pattern.fields.push_back(builder.wildcard(field.type));
    const Class* type_class = constructor.parent->type_class;
    typed::Variable* selected = builder.temporary(constructor.fields[position].type);
    selected->is_dictionary = type_class != nullptr && position < type_class->superclasses.size();
    pattern.fields[position] = builder.bind(selected);
    return Builder::clause({builder.pattern(std::move(pattern), constructor.result)}, builder.use(selected));
}

std::vector<typed::Binding*> class_selectors(const Class& type_class, const Span& span, Arena& arena,
                                             Builder& builder) {
    const DataConstructor& record = *type_class.constructor->constructors.front();
    const std::size_t superclass_count = type_class.superclasses.size();
    std::vector<typed::Binding*> bindings;
    for (std::size_t position = 0; position < record.fields.size(); ++position) {
        const Name name = position < superclass_count ? type_class.superclass_selector(position)
                                                      : type_class.methods[position - superclass_count].name;
        const Type* field = record.fields[position].type;
        const Type* type = make_forall(arena, record.variables, {record.result}, field);
        const typed::Variable* dictionary = builder.dictionary(record.result);
        typed::Expression* body = builder.match({builder.use(dictionary)},
                                                {selecting_clause(record, position, builder)}, "case", field, span);
        typed::Expression* value = builder.lambda(typed::Lambda::Origin::Dictionaries, {dictionary}, body, type, span);
        bindings.push_back(builder.binding(builder.variable(name, type), value, span));
        bindings.back()->role = typed::Role::Selector;
    }
    return bindings;
}

}  // namespace

std::vector<typed::Binding*> make_selectors(const TypeConstructor& declared, const Span& span, Environment& environment,
                                            const Known& known, Builder& builder) {
    if (declared.type_class != nullptr)
        return class_selectors(*declared.type_class, span, environment.arena(), builder);

    std::vector<Name> labels;
    std::unordered_map<Name, std::vector<typed::Clause>> clauses_of;
    for (const DataConstructor* constructor : declared.constructors) {
        for (std::size_t position = 0; position < constructor->fields.size(); ++position) {
            const Name& label = constructor->fields[position].label;
            if (label.text.empty() || environment.find_value(label)->type == nullptr) continue;
            if (!clauses_of.contains(label)) labels.push_back(label);
            clauses_of[label].push_back(selecting_clause(*constructor, position, builder));
        }
    }
    std::vector<typed::Binding*> bindings;
    for (const Name& label : labels) {
        const Type* type = environment.find_value(label)->type;
        const auto [record, field] = as_function(under_foralls(type)).value();
        std::vector<typed::Clause>& clauses = clauses_of[label];
        if (clauses.size() < declared.constructors.size()) {
            typed::Expression* failure =
                builder.call(known.selection_error,
                             {builder.address("No match in record selector " + label.text.str())}, field, span);
            clauses.push_back(Builder::clause({builder.wildcard(record)}, failure));
        }
        typed::Expression* value = builder.matcher(record, std::move(clauses), field, span);
        bindings.push_back(builder.binding(builder.variable(label, type), value, span));
    }
    return bindings;
}

}  // namespace mc::compiler::types
