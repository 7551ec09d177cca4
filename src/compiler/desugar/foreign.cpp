// Foreign imports, and the primitives that are written out at each use.
#include <algorithm>
#include <cctype>

#include "compiler/desugar/desugarer.hpp"
#include "compiler/desugar/foreign_call.hpp"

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
    if (*primitive == bytecode::Primitive::RealWorld) return;  // See `built_in`.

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

void Desugarer::define_c_import(const typed::Foreign& foreign) {
    std::string* wrappers = foreign.is_capi && options_.wraps_capi ? &module_.c_wrappers : nullptr;
    if (core::Expression* code = c_import(foreign, wrappers, out_, erase_, arena_, diagnostics_))
        module_.bindings.push_back({foreign.name, code, {}, {}, foreign.span});
}

void Desugarer::define_c_export(const typed::ForeignExport& exported) {
    core::CExport described{{source_.name, Symbol("export " + exported.symbol), 0}, exported.symbol, {}};
    core::Expression* action =
        c_export(exported, expression(*exported.value), described, out_, erase_, arena_, diagnostics_);
    if (action == nullptr) return;
    module_.bindings.push_back({described.action, action, {}, {}, exported.span});
    module_.exports.push_back(std::move(described));
}

// See Note [Exports to C].
core::Expression* Desugarer::after_exports(core::Expression* main) {
    for (const std::span<const core::CExport> exports :
         {std::span<const core::CExport>(module_.exports), options_.earlier_exports}) {
        for (const core::CExport& exported : exports) {
            main = out_.call(Name::global("GHC.Foreign.Calls", "thenRun"),
                             {out_.node(core::Global{exported.action}, {}), main}, main->type);
        }
    }
    return main;
}

core::Expression* Desugarer::built_in(const Name& name, const typed::Expression& use) {
    if (name.module != "GHC.Prim") return nullptr;
    const core::Type type = erase_.type(use.type);
    if (name.text == "realWorld#" || name.text == "proxy#" || name.text == "void#") return out_.state_token();
    if (name.text == "nullAddr#") return out_.word(0);
    if (name.text != "tagToEnum#") return nullptr;

    const auto arrow = types::as_function(types::under_foralls(use.type));
    const types::TypeConstructor* result = arrow ? outermost_constructor(arrow->result) : nullptr;
    const auto has_fields = [](const types::DataConstructor* constructor) { return !constructor->fields.empty(); };
    if (result == nullptr || result->constructors.empty() || std::ranges::any_of(result->constructors, has_fields)) {
        diagnostics_.error(use.span, "the result of 'tagToEnum#' must be known here to be an enumeration");
        return out_.state_token();
    }
    std::vector<core::Alternative> alternatives;
    for (const types::DataConstructor* constructor : result->constructors) {
        core::Expression* value = out_.construct(erase_.constructor(constructor), {});
        alternatives.push_back(constructor == result->constructors.back() ? on_default(value)
                                                                          : on_word(constructor->tag, value));
    }
    core::Expression* tag = out_.fresh_local(Symbol(), kWordType);
    return out_.lambda({tag}, out_.choose(tag, std::move(alternatives)), core::RunsOn::Caller, type);
}

}  // namespace mc::compiler::desugaring
