// The library's types, classes and values that the checker itself refers to.
#pragma once

#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::types {

// A library module may be checked before some of these are declared; they are then empty until they are.
class Known {
    Environment& environment_;

    const TypeConstructor* type(std::string_view module, std::string_view text) {
        return &environment_.declare_type(Name::global(module, text));
    }

public:
    explicit Known(Environment& environment) : environment_(environment) {}

    const TypeConstructor* unit = environment_.tuple(0);
    const TypeConstructor* boolean = type("GHC.Types", "Bool");
    const TypeConstructor* character = type("GHC.Types", "Char");
    const TypeConstructor* machine_int = type("GHC.Types", "Int");
    const TypeConstructor* machine_word = type("GHC.Types", "Word");
    const TypeConstructor* integer = type("GHC.Types", "Integer");
    const TypeConstructor* double_float = type("GHC.Types", "Double");
    const TypeConstructor* single_float = type("GHC.Types", "Float");
    const TypeConstructor* io = type("GHC.Types", "IO");
    const TypeConstructor* unboxed_int = type("GHC.Prim", "Int#");
    const TypeConstructor* unboxed_word = type("GHC.Prim", "Word#");
    const TypeConstructor* unboxed_double = type("GHC.Prim", "Double#");
    const TypeConstructor* unboxed_float = type("GHC.Prim", "Float#");
    const TypeConstructor* unboxed_character = type("GHC.Prim", "Char#");
    const TypeConstructor* address = type("GHC.Prim", "Addr#");
    const TypeConstructor* call_stack = type("GHC.Stack.Types", "CallStack");
    const TypeConstructor* type_rep = type("Data.Typeable.Internal", "Shape");
    const Type* string = environment_.list_type(character);
    const Type* rational = make_application(environment_.arena(), type("GHC.Real", "Ratio"), integer);

    const TypeConstructor* eq = type("GHC.Classes", "Eq");
    const TypeConstructor* ord = type("GHC.Classes", "Ord");
    const TypeConstructor* num = type("GHC.Num", "Num");
    const TypeConstructor* integral = type("GHC.Real", "Integral");
    const TypeConstructor* fractional = type("GHC.Real", "Fractional");
    const TypeConstructor* enumeration = type("GHC.Enum", "Enum");
    const TypeConstructor* monad = type("GHC.Base", "Monad");
    const TypeConstructor* monad_fail = type("Control.Monad.Fail", "MonadFail");
    const TypeConstructor* is_string = type("Data.String", "IsString");
    const TypeConstructor* has_call_stack = type("GHC.Stack.Types", "HasCallStack");
    const TypeConstructor* coercible = type("Data.Coerce", "Coercible");
    const TypeConstructor* typeable = type("Data.Typeable.Internal", "Typeable");
    const TypeConstructor* implicit = type("GHC.Types", "IP");
    const TypeConstructor* both = type("GHC.Types", "Both");
    const TypeConstructor* has_kind = type("GHC.Types", "HasKind");  // No module declares it.
    const TypeConstructor* known_natural = type("GHC.TypeNats", "KnownNat");
    const TypeConstructor* known_symbol = type("GHC.TypeLits", "KnownSymbol");
    const TypeConstructor* has_field = type("GHC.Records", "HasField");
    const TypeConstructor* functor = type("GHC.Base", "Functor");
    const TypeConstructor* generic = type("GHC.Generics", "Generic");
    const TypeConstructor* generic_container = type("GHC.Generics", "Generic1");

    Name dollar = Name::global("GHC.Base", "$");
    Name selection_error = Name::global("Control.Exception.Base", "recSelError");
    Name construction_error = Name::global("Control.Exception.Base", "recConError");
    Name missing_method_error = Name::global("Control.Exception.Base", "noMethodBindingError");
    Name type_error = Name::global("Control.Exception.Base", "typeError");
    Name empty_call_stack = Name::global("GHC.Stack.Types", "emptyCallStack");
    Name push_call_site = Name::global("GHC.Stack.Types", "pushCallSite#");
    Name constructor_rep = Name::global("Data.Typeable.Internal", "typeConstructor#");
    Name application_rep = Name::global("Data.Typeable.Internal", "typeApplication#");

    static Name method(const TypeConstructor* type_class, std::string_view text) {
        return {type_class->name.module, Symbol(text), 0};
    }

    // Whether a numeric literal of this type is the value itself, with no conversion.
    bool is_primitive_number(const Type* type, bool is_fraction) const {
        if (type == double_float || type == single_float) return true;
        return !is_fraction && (type == machine_int || type == machine_word || type == integer);
    }
};

}  // namespace mc::compiler::types
