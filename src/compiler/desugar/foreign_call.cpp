#include "compiler/desugar/foreign_call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>
#include <sstream>

#include "bytecode/c_types.hpp"
#include "compiler/typecheck/type_printer.hpp"

namespace mc::compiler::desugaring {
namespace {

using bytecode::CType;
using bytecode::Primitive;

// Past this many, a newtype is taken to be recursive.
constexpr int kMostNewtypes = 100;

constexpr core::Type kDoubleType{core::Representation::Double, {}};
constexpr core::Type kResultsType{core::Representation::Multiple, {}};

// The names are those of types in the modules of GHC.
constexpr std::pair<std::string_view, CType> kCTypes[] = {
    {"Int", CType::Int64},        {"Int8", CType::Int8},
    {"Int16", CType::Int16},      {"Int32", CType::Int32},
    {"Int64", CType::Int64},      {"Word", CType::Int64},
    {"Word8", CType::Word8},      {"Word16", CType::Word16},
    {"Word32", CType::Word32},    {"Word64", CType::Int64},
    {"Char", CType::Word32},      {"Bool", CType::Int32},
    {"Float", CType::Float},      {"Double", CType::Double},
    {"Ptr", CType::Int64},        {"FunPtr", CType::Int64},
    {"StablePtr", CType::Int64},  {"Int#", CType::Int64},
    {"Word#", CType::Int64},      {"Char#", CType::Word32},
    {"Addr#", CType::Int64},      {"StablePtr#", CType::Int64},
    {"Float#", CType::Float},     {"Double#", CType::Double},
    {"ByteArray#", CType::Int64}, {"MutableByteArray#", CType::Int64},
};

// What the quoted text of an import says.
struct Entity {
    enum class Kind : std::uint8_t { Function, Address, Value, Dynamic, Wrapper };

    Kind kind = Kind::Function;
    std::string name;
    std::string header = {};
};

std::optional<Entity> parse_entity(std::string text, std::string_view haskell_name) {
    if (const std::size_t mark = text.find('&'); mark != std::string::npos) text.replace(mark, 1, " & ");
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
    if (words.size() == 1 && words[0] == "dynamic") return Entity{Entity::Kind::Dynamic, ""};
    if (words.size() == 1 && words[0] == "wrapper") return Entity{Entity::Kind::Wrapper, ""};

    std::span<const std::string> rest = words;
    const auto take = [&](bool is_there) {
        if (is_there) rest = rest.subspan(1);
        return is_there;
    };
    take(!rest.empty() && rest[0] == "static");
    Entity entity;
    // Before a name, any file will do for the header.
    if (!rest.empty() && (rest[0].ends_with(".h") || (rest.size() > 1 && rest[0].find('.') != std::string::npos)))
        entity.header = rest[0];
    take(!entity.header.empty());
    if (take(!rest.empty() && rest[0] == "&")) entity.kind = Entity::Kind::Address;
    if (take(rest.size() == 2 && rest[0] == "value")) entity.kind = Entity::Kind::Value;
    entity.name = rest.empty() ? std::string(haskell_name) : rest[0];
    const auto is_of_name = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
    };
    if (rest.size() > 1 || !std::ranges::all_of(entity.name, is_of_name)) return std::nullopt;
    return entity;
}

// A type that can cross, with its newtypes looked through.
struct Crossing {
    CType c_type;
    const types::TypeConstructor* head;
    core::Type erased;

    bool is_bytes() const { return head->name.text.view().ends_with("ByteArray#"); }
    bool is_pointer() const { return head->name.text == "Ptr" || head->name.text == "FunPtr"; }
    std::string c_name() const {
        const std::string_view name = head->name.text.view();
        if (c_type == CType::Void) return "void";
        return name == "Addr#" ? "HsPtr" : "Hs" + std::string(name.substr(0, name.find('#')));
    }
};

struct CFunction {
    std::vector<Crossing> parameters;
    Crossing result;
    bool is_action;

    std::string signature(std::size_t first_parameter) const {
        std::string letters(1, static_cast<char>(result.c_type));
        for (const Crossing& each : std::span(parameters).subspan(first_parameter))
            letters += static_cast<char>(each.c_type);
        return letters;
    }
};

// See Note [Imports through a header].
std::string wrapper_source(const std::string& symbol, const Entity& entity, const CFunction& function) {
    const auto type_of = [](const Crossing& each) {
        return each.is_bytes() || each.is_pointer() ? "void*" : each.c_type == CType::Int32 ? "HsInt32" : each.c_name();
    };
    std::string parameters;
    std::string arguments;
    for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        const char* const comma = index == 0 ? "" : ", ";
        parameters += fmt::format("{}{} a{}", comma, type_of(function.parameters[index]), index);
        arguments += fmt::format("{}a{}", comma, index);
    }
    return fmt::format("{} {}({}) {{ {}{}{}; }}\n", type_of(function.result), symbol, parameters,
                       function.result.c_type == CType::Void ? "" : "return ", entity.name,
                       entity.kind == Entity::Kind::Value ? "" : "(" + arguments + ")");
}

// Code is written as a list of steps, each of which wraps what follows it.
class CImport {
public:
    CImport(const typed::Foreign& foreign, Builder& out, Erasure& erase, Arena& arena, Diagnostics& diagnostics)
        : foreign_(foreign), out_(out), erase_(erase), arena_(arena), diagnostics_(diagnostics) {}

    core::Expression* run(std::string* wrappers) {
        const std::optional<Entity> entity = parse_entity(foreign_.entity, foreign_.name.text.view());
        if (!entity) return refuse(quote(foreign_.entity) + " does not name a C function, as \"math.h sin\" would");
        if (entity->kind == Entity::Kind::Wrapper) return wrapper();
        const std::optional<CFunction> function = function_type(foreign_.type);
        if (!function) return nullptr;
        const auto& [parameters, result, is_action] = *function;
        if (entity->kind == Entity::Kind::Address && (is_action || !parameters.empty() || !result.is_pointer()))
            return refuse("the address of a C name must be a Ptr or a FunPtr");
        if (entity->kind == Entity::Kind::Value && !parameters.empty()) return refuse("a C value cannot be a function");
        if (entity->kind == Entity::Kind::Dynamic && (parameters.empty() || !parameters[0].is_pointer()))
            return refuse("the first parameter of a \"dynamic\" import must be a FunPtr");
        if (parameters.empty() && !is_action && !is_lifted(result.erased))
            return refuse("a top-level value cannot have an unlifted type");
        if (wrappers == nullptr || entity->header.empty() || entity->kind == Entity::Kind::Address)
            return call(*entity, *function);
        const std::size_t hash = std::hash<std::string>()(foreign_.name.module.str() + "." + foreign_.name.text.str());
        const Entity wrapped{Entity::Kind::Function, fmt::format("mpicensus_capi_{:x}", hash)};
        for (const std::string& header : {entity->header, std::string("HsFFI.h")}) {
            const std::string line = "#include \"" + header + "\"\n";
            if (wrappers->find(line) == std::string::npos) *wrappers += line;
        }
        *wrappers += wrapper_source(wrapped.name, *entity, *function);
        return call(wrapped, *function);
    }

    core::Expression* export_action(core::Expression* value, core::CExport& described) {
        const std::optional<CFunction> type = function_type(foreign_.type);
        core::Expression* maker = type ? callback_maker(*type, {}) : nullptr;
        if (!type || maker == nullptr) return nullptr;
        described.c_types = {type->result.c_name()};
        for (const Crossing& parameter : type->parameters) described.c_types.push_back(parameter.c_name());
        return out_.call(Name::global("GHC.Foreign.Calls", "exportAs"),
                         {out_.address(described.symbol), out_.address(described.pointer_symbol()), maker, value}, {});
    }

private:
    using Step = std::function<core::Expression*(core::Expression* rest)>;

    std::nullptr_t refuse(std::string message) {
        diagnostics_.error(foreign_.span, std::move(message));
        return nullptr;
    }

    // Types

    const types::Type* without_newtypes(const types::Type* type) {
        for (int count = 0; count < kMostNewtypes; ++count) {
            type = types::under_foralls(type);
            const types::TypeConstructor* head = types::head_constructor(type);
            if (head == nullptr || head->sort != types::TypeConstructor::Sort::Newtype || is_built_in(type, "IO"))
                break;
            const types::DataConstructor& constructor = *head->constructors.front();
            types::Substitution arguments;
            types::match_type(constructor.result, type, arguments);
            type = arguments.apply(arena_, constructor.fields.front().type);
        }
        return type;
    }

    std::optional<Crossing> crossing(const types::Type* declared, bool is_result) {
        const types::Type* type = without_newtypes(declared);
        const types::TypeConstructor* head = types::head_constructor(type);
        if (head != nullptr && is_result && head->sort == types::TypeConstructor::Sort::Tuple &&
            head->parameters.empty())
            return Crossing{CType::Void, head, erase_.type(type)};
        if (!is_result && head != nullptr && head->name == Name::global("GHC.Prim", "ThreadId#"))
            return Crossing{CType::Int64, head, erase_.type(type)};
        if (head != nullptr && head->name.module.view().starts_with("GHC.")) {
            for (const auto& [name, c_type] : kCTypes) {
                const Crossing found{c_type, head, erase_.type(type)};
                if (head->name.text == name && !(is_result && found.is_bytes())) return found;
            }
        }
        refuse("the type " + types::TypePrinter().quoted(declared) + " cannot be " +
               (is_result ? "the result" : "a parameter") + " of a C function");
        return std::nullopt;
    }

    std::optional<CFunction> function_type(const types::Type* type) {
        if (const auto* forall = types::resolve(type)->as<types::Forall>();
            forall != nullptr && !forall->context.empty()) {
            refuse("the type of a C function cannot have a context");
            return std::nullopt;
        }
        std::vector<Crossing> parameters;
        type = without_newtypes(type);
        while (const auto arrow = types::as_function(type)) {
            const std::optional<Crossing> parameter = crossing(arrow->parameter, false);
            if (!parameter) return std::nullopt;
            parameters.push_back(*parameter);
            type = without_newtypes(arrow->result);
        }
        const bool is_action = is_built_in(type, "IO");
        const std::optional<Crossing> result =
            crossing(is_action ? types::spine_of(type).arguments.front() : type, true);
        if (!result) return std::nullopt;
        return CFunction{std::move(parameters), *result, is_action};
    }

    // Steps

    core::Expression* fresh(const core::Type& type) { return out_.fresh_local(Symbol(), type); }

    core::Expression* evaluated(core::Expression* value) {
        core::Expression* atom = fresh(value->type);
        steps_.emplace_back([=, this](core::Expression* rest) { return out_.evaluate(atom, value, rest); });
        return atom;
    }

    // Gives the result of something that takes the state token and returns it with one value.
    core::Expression* performed(core::Expression* action, const core::Type& type) {
        core::Expression* atom = fresh(type);
        core::Expression* results = out_.results({fresh(kVoidType), atom});
        steps_.emplace_back([=, this](core::Expression* rest) { return out_.evaluate(results, action, rest); });
        return atom;
    }

    void effect(Primitive primitive, Expressions operands) {
        operands.push_back(out_.state_token());
        evaluated(out_.primitive(primitive, std::move(operands), kVoidType));
    }

    core::Expression* finish(core::Expression* last) {
        for (; !steps_.empty(); steps_.pop_back()) last = steps_.back()(last);
        return last;
    }

    core::Expression* library_word(std::string_view function, Expressions arguments) {
        return evaluated(out_.call(Name::global("GHC.Foreign.Calls", function), std::move(arguments), kWordType));
    }

    // Values

    const core::Constructor* constructor_of(const Crossing& type, std::size_t tag = 0) {
        return erase_.constructor(type.head->constructors[tag]);
    }

    // A byte array stays as it is, since it may move until the call.
    core::Expression* to_bits(const Crossing& type, core::Expression* atom) {
        if (type.head->name.text == "ThreadId#") return evaluated(out_.primitive(Primitive::ThreadNumber, {atom}));
        if (type.head->name.text == "Bool")
            return evaluated(out_.primitive(Primitive::ConstructorTag, {evaluated(atom)}));
        if (is_lifted(type.erased)) {
            const core::Constructor* box = constructor_of(type);
            core::Expression* contents = fresh(box->fields.front().type);
            steps_.emplace_back([=, this](core::Expression* rest) {
                return out_.choose(atom, {on_constructor(box, variables_of({contents}), rest)});
            });
            atom = contents;
        }
        if (type.c_type == CType::Float) return evaluated(out_.primitive(Primitive::FloatToBits, {atom}));
        return type.c_type == CType::Double ? evaluated(out_.primitive(Primitive::DoubleToBits, {atom})) : atom;
    }

    core::Expression* from_bits(const Crossing& type, core::Expression* bits) {
        if (type.c_type == CType::Void) return out_.construct(constructor_of(type), {});
        if (type.head->name.text == "Bool") {
            return evaluated(
                out_.test(bits, out_.construct(constructor_of(type), {}), out_.construct(constructor_of(type, 1), {})));
        }
        if (type.c_type == CType::Float) bits = evaluated(out_.primitive(Primitive::BitsToFloat, {bits}, kDoubleType));
        if (type.c_type == CType::Double)
            bits = evaluated(out_.primitive(Primitive::BitsToDouble, {bits}, kDoubleType));
        return is_lifted(type.erased) ? out_.construct(constructor_of(type), {bits}) : bits;
    }

    // Imports

    core::Expression* call(const Entity& entity, const CFunction& function) {
        Expressions parameters;
        Expressions values;
        for (const Crossing& type : function.parameters)
            values.push_back(to_bits(type, parameters.emplace_back(fresh(type.erased))));
        core::Expression* bits = nullptr;
        if (entity.kind == Entity::Kind::Value) {
            const auto letter = static_cast<std::uint64_t>(function.result.c_type);
            bits = library_word("value", {out_.address(entity.name), out_.word(letter)});
        } else if (entity.name == "rts_getThreadId" && values.size() == 1) {
            bits = values.front();  // Packages call this function of GHC's runtime, and a thread crosses as its number.
        } else if (entity.kind == Entity::Kind::Dynamic) {
            bits = call_at(values.front(), function, values, 1);
        } else {
            bits = library_word("symbol", {out_.address(entity.name)});
            if (entity.kind == Entity::Kind::Function) bits = call_at(bits, function, values, 0);
        }
        core::Expression* result = from_bits(function.result, bits);
        if (function.is_action) result = out_.results({parameters.emplace_back(fresh(kVoidType)), result});
        core::Expression* body = finish(result);
        return parameters.empty() ? body
                                  : out_.lambda(parameters, body, core::RunsOn::Caller, erase_.type(foreign_.type));
    }

    core::Expression* call_at(core::Expression* address, const CFunction& function, const Expressions& values,
                              std::size_t first) {
        for (std::size_t index = first; index < values.size(); ++index) {
            effect(function.parameters[index].is_bytes() ? Primitive::ForeignBytesArgument : Primitive::ForeignArgument,
                   {out_.word(index - first), values[index]});
        }
        const Expressions operands{address, out_.address(function.signature(first)), out_.state_token()};
        core::Expression* bits = performed(out_.primitive(Primitive::ForeignCall, operands, kResultsType), kWordType);
        for (std::size_t index = first; index < values.size(); ++index)
            if (function.parameters[index].is_bytes()) effect(Primitive::Touch, {values[index]});
        return bits;
    }

    // \function -> newCallback SIGNATURE (take the arguments, apply the function, and hand its result to C)
    core::Expression* wrapper() {
        const auto arrow = types::as_function(types::under_foralls(foreign_.type));
        const types::Type* action = arrow ? without_newtypes(arrow->result) : nullptr;
        const bool is_action = action != nullptr && is_built_in(action, "IO");
        const types::TypeConstructor* pointer =
            is_action ? types::head_constructor(without_newtypes(types::spine_of(action).arguments.front())) : nullptr;
        if (!arrow || pointer == nullptr || pointer->name.module != "GHC.Ptr")
            return refuse("a \"wrapper\" import must have a type of the form 'f -> IO (FunPtr f)'");
        const std::optional<CFunction> type = function_type(arrow->parameter);
        return type ? callback_maker(*type, erase_.type(foreign_.type)) : nullptr;
    }

    core::Expression* callback_maker(const CFunction& signature, const core::Type& own_type) {
        if (std::ranges::any_of(signature.parameters, &Crossing::is_bytes)) return refuse("C cannot pass a byte array");
        const auto is_thread = [](const Crossing& each) { return each.head->name.text == "ThreadId#"; };
        if (std::ranges::any_of(signature.parameters, is_thread)) return refuse("C cannot pass a thread");

        core::Expression* function = fresh({});
        core::Expression* token = fresh(kVoidType);
        Expressions arguments;
        for (const Crossing& parameter : signature.parameters) {
            core::Expression* read =
                out_.primitive(Primitive::CallbackArgument, {out_.word(arguments.size() + 1), token}, kResultsType);
            arguments.push_back(from_bits(parameter, performed(read, kWordType)));
        }
        if (signature.is_action) arguments.push_back(token);
        core::Expression* result =
            signature.is_action ? performed(out_.apply(function, arguments, kResultsType), signature.result.erased)
                                : evaluated(out_.apply(function, arguments, signature.result.erased));
        if (signature.result.c_type != CType::Void)
            effect(Primitive::CallbackResult, {to_bits(signature.result, result)});
        core::Expression* run = out_.lambda({token}, finish(out_.results({token, function})), core::RunsOn::Caller, {});
        core::Expression* made = out_.call(Name::global("GHC.Foreign.Calls", "newCallback"),
                                           {out_.address(signature.signature(0)), run}, {});
        return out_.lambda({function}, made, core::RunsOn::Caller, own_type);
    }

    const typed::Foreign& foreign_;
    Builder& out_;
    Erasure& erase_;
    Arena& arena_;
    Diagnostics& diagnostics_;
    std::vector<Step> steps_;
};

}  // namespace

core::Expression* c_import(const typed::Foreign& foreign, std::string* wrappers, Builder& out, Erasure& erase,
                           Arena& arena, Diagnostics& diagnostics) {
    return CImport(foreign, out, erase, arena, diagnostics).run(wrappers);
}

core::Expression* c_export(const typed::ForeignExport& exported, core::Expression* value, core::CExport& described,
                           Builder& out, Erasure& erase, Arena& arena, Diagnostics& diagnostics) {
    const typed::Foreign foreign{typed::Foreign::Kind::C, described.action, exported.symbol, exported.type,
                                 exported.span};
    return CImport(foreign, out, erase, arena, diagnostics).export_action(value, described);
}

}  // namespace mc::compiler::desugaring
