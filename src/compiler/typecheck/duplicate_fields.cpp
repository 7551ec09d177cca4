// DuplicateRecordFields: which field a label means. As in GHC, only a type that is at hand decides; nothing waits.
#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {

// Null if it has no signature.
const Type* Checker::annotation_of(const ast::Expression& expression) {
    const auto* annotated = expression.try_as<ast::Typed>();
    return annotated != nullptr ? under_foralls(source_.convert(*annotated->type)) : nullptr;
}

// `record` may be null. After an error any of them will do.
Name Checker::choose_field(const ast::Ident& label, const std::vector<Name>& fields, const Type* record) {
    const TypeConstructor* declared = record != nullptr ? data_declaration_of(spine_of(record)) : nullptr;
    const auto found = std::ranges::find(fields, declared,
                                         [&](const Name& field) { return environment_.find_value(field)->field_of; });
    if (found != fields.end()) return *found;
    if (fields.size() > 1)
        error(label.span, "the field " + quote(label.spelling()) + " is ambiguous: several records have it")
            .add_hint("give the record a type, as in (r :: T)");
    return fields.front();
}

// The head itself, unless it is an ambiguous label.
const ast::Expression& Checker::choose_selector(const ast::Expression& head, std::span<const Argument> arguments,
                                                const Type* expected) {
    const auto* use = module_.ambiguous_fields.empty() ? nullptr : head.try_as<ast::Variable>();
    const auto found =
        use != nullptr ? module_.ambiguous_fields.find(use->variable.name) : module_.ambiguous_fields.end();
    if (found == module_.ambiguous_fields.end()) return head;
    const Type* record = nullptr;
    if (const std::optional<Arrow> arrow = as_function(expected); arrow && arguments.empty()) record = arrow->parameter;
    if (!arguments.empty() && arguments.front().value != nullptr) record = annotation_of(*arguments.front().value);
    return *ast::make<ast::Variable>(arena_, head.span,
                                     ast::Ident{head.span, choose_field(use->variable, found->second, record)});
}

// A record that has all the labels will do if it is the only one.
ast::RecordUpdate Checker::choose_fields(ast::RecordUpdate update, const Type* expected) {
    const auto has_label = [](const TypeConstructor& record, Symbol label) {
        return std::ranges::any_of(record.constructors, [&](const DataConstructor* constructor) {
            return std::ranges::any_of(constructor->fields,
                                       [&](const Field& field) { return ast::label_of(field.label.text) == label; });
        });
    };
    for (auto& [label, value] : update.fields) {
        const auto found = module_.ambiguous_fields.find(label.name);
        if (found == module_.ambiguous_fields.end()) continue;
        std::vector<Name> fields = found->second;
        std::erase_if(fields, [&](const Name& field) {
            return !std::ranges::all_of(update.fields, [&](const auto& other) {
                return has_label(*environment_.find_value(field)->field_of, ast::label_of(other.field.name.text));
            });
        });
        label.name = choose_field(label, fields.empty() ? found->second : fields,
                                  head_constructor(expected) != nullptr ? expected : annotation_of(*update.record));
    }
    return update;
}

}  // namespace mc::compiler::types
