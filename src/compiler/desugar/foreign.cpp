// `foreign import prim` and `foreign import link`.
#include <cctype>

#include "compiler/desugar/desugarer.hpp"

namespace mc::compiler::desugaring {
namespace {

// As a row of MC_PRIMITIVES spells them.
std::string operand_letters(const Variables& variables) {
    std::string letters;
    for (const core::Variable* variable : variables) {
        switch (variable->type.representation) {
        case core::Representation::Lifted:
        case core::Representation::Unlifted: letters += 'p'; break;
        case core::Representation::Word: letters += 'w'; break;
        case core::Representation::Double: letters += 'd'; break;
        case core::Representation::Void:
        case core::Representation::Multiple: break;
        }
    }
    return letters;
}

// The length of the `Module.Path` in `Module.Path.name`, where the name may be an operator with dots in it.
std::size_t module_length(std::string_view qualified) {
    std::size_t length = 0;
    for (std::size_t start = 0; start < qualified.size(); start = length + 1) {
        const std::size_t dot = qualified.find('.', start);
        if (std::isupper(static_cast<unsigned char>(qualified[start])) == 0 || dot == std::string_view::npos) break;
        length = dot;
    }
    return length;
}

}  // namespace

void Desugarer::define_primitive(const typed::Foreign& foreign) {
    const std::optional<bytecode::Primitive> primitive = bytecode::find_primitive(foreign.entity);
    if (!primitive) {
        diagnostics_.error(foreign.span, "the runtime has no primitive called " + quote(foreign.entity));
        return;
    }
    if (foreign.name == known_.real_world) return;

    Expressions parameters;
    const types::Type* type = types::under_foralls(foreign.type);
    while (const auto arrow = types::as_function(type)) {
        flatten(fresh_atom(arrow->parameter), parameters);
        type = types::under_foralls(arrow->result);
    }
    core::Expression* result = fresh_atom(type);
    const bytecode::PrimitiveInfo& info = bytecode::info(*primitive);
    const bool never_returns = info.purity == bytecode::Purity::Raises;
    if (parameters.empty() || operand_letters(variables_of(parameters)) != info.operands ||
        (!never_returns && operand_letters(variables_of({result})) != info.results)) {
        diagnostics_.error(foreign.span, "this type does not fit the primitive " + quote(foreign.entity))
            .add_hint("its operands are " + quote(info.operands) + " and its results " + quote(info.results) +
                      ", where p is a pointer, w a word and d a double");
        return;
    }
    core::Expression* body = out_.primitive(*primitive, parameters, result->type);
    if (!is_lifted(result->type)) body = out_.evaluate(result, body, result);
    module_.bindings.push_back({foreign.name,
                                out_.lambda(parameters, body, core::RunsOn::Caller, erase_.type(foreign.type)),
                                core::Role::Value, core::Inlining::Always, foreign.span});
}

void Desugarer::define_link(const typed::Foreign& foreign) {
    const std::string_view entity = foreign.entity;
    const std::size_t length = module_length(entity);
    const core::Type type = erase_.type(foreign.type);
    if (length == 0 || length + 1 == entity.size()) {
        diagnostics_.error(foreign.span, quote(entity) + " is not a qualified name");
    } else if (!is_lifted(type)) {
        diagnostics_.error(foreign.span, "a linked value cannot have an unlifted type");
    } else {
        const Name target = Name::global(entity.substr(0, length), entity.substr(length + 1));
        module_.bindings.push_back({foreign.name, out_.node(core::Global{target}, type), {}, {}, foreign.span});
    }
}

}  // namespace mc::compiler::desugaring
