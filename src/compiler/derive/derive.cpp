// Chooses a strategy for each instance that is asked for, and makes its head.
#include <algorithm>
#include <array>
#include <unordered_set>

#include "compiler/derive/stock.hpp"

namespace mc::compiler {
namespace deriving {
namespace {

using Strategy = ast::DerivingStrategy;

struct StockClass {
    Name Known::*name;
    void (*generate)(Derivation&);
    Strategy for_newtype;
    bool allows_existentials;  // In a deriving clause; a standalone declaration may always try.
};

constexpr std::array<StockClass, 15> kStockClasses = {{
    {&Known::eq_class, derive_eq, Strategy::Newtype, false},
    {&Known::ord_class, derive_ord, Strategy::Newtype, false},
    {&Known::enum_class, derive_enum, Strategy::Newtype, false},
    {&Known::bounded_class, derive_bounded, Strategy::Newtype, false},
    {&Known::ix_class, derive_ix, Strategy::Newtype, false},
    {&Known::show_class, derive_show, Strategy::Stock, false},
    {&Known::read_class, derive_read, Strategy::Stock, false},
    {&Known::functor_class, derive_functor, Strategy::Stock, true},
    {&Known::foldable_class, derive_foldable, Strategy::Stock, true},
    {&Known::traversable_class, derive_traversable, Strategy::Stock, true},
    {&Known::normal_form_class, derive_normal_form, Strategy::Newtype, false},
    {&Known::generic_class, derive_generic, Strategy::Stock, false},
    {&Known::generic_container_class, derive_generic, Strategy::Stock, false},
    {&Known::data_class, derive_data, Strategy::Stock, false},
    {&Known::lift_class, derive_lift, Strategy::Stock, false},
}};

// Whether Haskell 98 could have declared it.
bool is_ordinary(const ast::DataDeclaration& data, const Constructor& constructor) {
    if (!constructor.context.empty()) return false;
    if (constructor.result == nullptr) return constructor.variables.empty();
    std::unordered_set<Name> parameters;
    for (const ast::Type* argument : ast::spine_of(*constructor.result).arguments) {
        const auto* variable = argument->try_as<ast::VariableType>();
        if (data.instance_head == nullptr &&
            (variable == nullptr || !parameters.insert(variable->variable.name).second))
            return false;
    }
    return std::ranges::all_of(constructor.variables, [&](const ast::TypeBinder& binder) {
        const auto has_it_in_kind = [&](const ast::TypeBinder& other) {
            return other.kind != nullptr && ast::mentions(*other.kind, binder.variable.name);
        };
        return ast::mentions(*constructor.result, binder.variable.name) ||
               std::ranges::any_of(constructor.variables, has_it_in_kind);
    });
}

class Deriver {
public:
    Deriver(ast::Module& module, const ImportedTypes& imported, Arena& arena, Diagnostics& diagnostics)
        : module_(module), arena_(arena), diagnostics_(diagnostics), declarations_(module, imported, arena) {}

    void run() {
        for (ast::InstanceDeclaration& instance : module_.instances) supply_generic_default(instance);
        for (const ast::DataDeclaration& data : module_.data_types) {
            for (const ast::Deriving& deriving : data.derivings) from_clause(data, deriving);
        }
        for (const ast::StandaloneDeriving& deriving : module_.derivings) from_declaration(deriving);
    }

private:
    void from_clause(const ast::DataDeclaration& data, const ast::Deriving& deriving) {
        const Span& span = deriving.type_class->span;
        const auto [head, arguments] = declarations_.expand(*deriving.type_class);
        const auto* type_class = head->try_as<ast::ConstructorType>();
        if (type_class == nullptr) {
            diagnostics_.error(span,
                               "cannot derive " + quote(ast::spell(*deriving.type_class)) + ", which is not a class");
            return;
        }
        ast::InstanceDeclaration instance{
            span, data.parameters, data.context, {span, type_class->constructor.name}, arguments};
        instance.infers_context = true;
        instance.via = deriving.via;
        instance.arguments.push_back(subject_of(data, deriving.argument_count, instance));
        instance.variables.insert(instance.variables.end(), deriving.variables.begin(), deriving.variables.end());
        if (!is_left_off_freely(data, deriving, instance)) return;
        add(std::move(instance), deriving.strategy, &data);
    }

    // The data type with that many arguments. Leaves the instance just the variables that it needs.
    ast::Type* subject_of(const ast::DataDeclaration& data, std::size_t count, ast::InstanceDeclaration& instance) {
        auto [head, arguments] = ast::spine_of(*declarations_.result_of(data, {}));
        arguments.resize(std::min(arguments.size(), count));
        std::erase_if(instance.variables, [&, &kept = arguments](const ast::TypeBinder& binder) {
            return std::ranges::none_of(
                kept, [&](const ast::Type* argument) { return ast::mentions(*argument, binder.variable.name); });
        });
        instance.variables.insert(instance.variables.begin(), data.kind_variables.begin(), data.kind_variables.end());
        while (arguments.size() < count) {
            instance.variables.push_back({{instance.span, Code::fresh("t")}});
            arguments.push_back(
                ast::make<ast::VariableType>(arena_, instance.span, instance.variables.back().variable));
        }
        return ast::make_type(arena_, {instance.span, head->as<ast::ConstructorType>().constructor.name}, arguments);
    }

    bool is_left_off_freely(const ast::DataDeclaration& data, const ast::Deriving& deriving,
                            const ast::InstanceDeclaration& instance) {
        for (const ast::TypeBinder& binder : data.parameters) {
            const Name& parameter = binder.variable.name;
            if (ast::mentions(*instance.arguments.back(), parameter)) continue;
            const auto has_it = [&](const ast::Type* type) { return ast::mentions(*type, parameter); };
            if (!has_it(deriving.type_class) && std::ranges::none_of(data.context, has_it)) continue;
            refuse(instance, "the class or the type's context mentions " + quote(parameter.text.view()) +
                                 ", which the instance must leave off");
            return false;
        }
        return true;
    }

    void from_declaration(const ast::StandaloneDeriving& deriving) {
        add(deriving.instance, deriving.strategy, data_type_of(deriving.instance));
    }

    // An `instance NFData T` with no method is as good as derived.
    void supply_generic_default(ast::InstanceDeclaration& instance) {
        if (instance.type_class.name != known_.normal_form_class || !instance.methods.items.empty()) return;
        const ast::DataDeclaration* data = data_type_of(instance);
        const StockClass* stock = stock_class(instance.type_class.name);
        instance.derived_by = Strategy::Stock;
        if (is_possible(instance, stock, data)) generate(instance, *stock, *data);
    }

    const StockClass* stock_class(const Name& name) const {
        const auto* stock =
            std::ranges::find(kStockClasses, name, [&](const StockClass& each) { return known_.*each.name; });
        return stock != kStockClasses.end() ? stock : nullptr;
    }

    const ast::DataDeclaration* data_type_of(const ast::InstanceDeclaration& instance) {
        return instance.arguments.empty() ? nullptr : declarations_.find_data(*instance.arguments.back());
    }

    // `data` is null if the instance is not for a data type or newtype.
    void add(ast::InstanceDeclaration instance, Strategy asked, const ast::DataDeclaration* data) {
        const Name& name = instance.type_class.name;
        if (name == known_.typeable_class) return;  // Every type has it already.

        if (name == known_.normal_form_class && asked == Strategy::AnyClass) asked = Strategy::Stock;
        const StockClass* stock = stock_class(name);
        instance.derived_by = asked != Strategy::Unspecified ? asked : default_strategy(stock, data);
        if (is_possible(instance, stock, data) &&
            (instance.derived_by != Strategy::Stock || generate(instance, *stock, *data))) {
            module_.instances.push_back(std::move(instance));
        }
    }

    Strategy default_strategy(const StockClass* stock, const ast::DataDeclaration* data) const {
        const bool is_newtype = data != nullptr && data->is_newtype;
        if (stock != nullptr) return is_newtype ? stock->for_newtype : Strategy::Stock;
        if (module_.extensions.has(Extension::DeriveAnyClass)) return Strategy::AnyClass;
        return is_newtype ? Strategy::Newtype : Strategy::Stock;
    }

    bool is_possible(const ast::InstanceDeclaration& instance, const StockClass* stock,
                     const ast::DataDeclaration* data) {
        if (instance.derived_by == Strategy::Via) return !instance.arguments.empty();
        if (instance.derived_by == Strategy::AnyClass) {
            if (module_.extensions.has(Extension::DeriveAnyClass)) return true;
            refuse(instance, "the strategy 'anyclass' needs the DeriveAnyClass extension");
        } else if (data == nullptr) {
            refuse(instance, "it is not a data type or a newtype");
        } else if (!declarations_.has_visible_constructors(*data)) {
            refuse(instance, "its module does not export all of its constructors");
        } else if (instance.derived_by == Strategy::Newtype && !data->is_newtype) {
            refuse(instance, "it is not a newtype");
        } else if (instance.derived_by == Strategy::Stock && stock == nullptr) {
            refuse(instance, "that class is not one that can be derived")
                .add_hint(
                    "those are Eq, Ord, Show, Read, Enum, Bounded, Ix, Functor, Foldable, Traversable, NFData, "
                    "Generic, Generic1, Data and Lift")
                .add_hint("write an instance; or make the type a newtype, which can derive any class of its field");
        } else {
            return true;
        }
        return false;
    }

    bool generate(ast::InstanceDeclaration& instance, const StockClass& stock, const ast::DataDeclaration& data) {
        const auto unusual = std::ranges::find_if_not(data.constructors,
                                                      [&](const Constructor& each) { return is_ordinary(data, each); });
        if ((instance.infers_context || stock.generate == derive_generic) && !stock.allows_existentials &&
            unusual != data.constructors.end()) {
            refuse(instance, "the constructor " + quote(unusual->name.spelling()) +
                                 " has existential variables, a context or a special result type")
                .add_hint("a standalone declaration may work: deriving instance " + instance.type_class.spelling() +
                          " (" + ast::spell(*instance.arguments.back()) + ")");
            return false;
        }
        Code code(arena_, instance.span);
        Derivation derivation{instance.type_class.name, data, declarations_, code, instance, module_};
        stock.generate(derivation);
        if (!derivation.obstacle.empty()) refuse(instance, derivation.obstacle);
        instance.methods.items = std::move(derivation.methods);
        return derivation.obstacle.empty();
    }

    Diagnostic& refuse(const ast::InstanceDeclaration& instance, const std::string& reason) {
        std::string message = "cannot derive " + quote(instance.type_class.spelling());
        if (!instance.arguments.empty()) message += " for " + quote(ast::spell(*instance.arguments.back()));
        return diagnostics_.error(instance.span, message + ": " + reason);
    }

    ast::Module& module_;
    Arena& arena_;
    Diagnostics& diagnostics_;
    Declarations declarations_;
    const Known known_;
};

}  // namespace
}  // namespace deriving

void derive(ast::Module& module, const ImportedTypes& imported, Arena& arena, Diagnostics& diagnostics) {
    deriving::Deriver(module, imported, arena, diagnostics).run();
}

}  // namespace mc::compiler
