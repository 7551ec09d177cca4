// The library's names that derived code uses, each with the module that defines it.
//
// What an instance uses lies in the module of its class or in one that it imports, so any library module that can name
// a class can derive it.
#pragma once

#include "compiler/support/name.hpp"

namespace mc::compiler::deriving {

struct Known {
    Name data_to_tag = Name::global("GHC.Prim", "dataToTag#");
    Name tags_equal = Name::global("GHC.Prim", "==#");
    Name tags_differ = Name::global("GHC.Prim", "/=#");
    Name tag_below = Name::global("GHC.Prim", "<#");
    Name tag_at_most = Name::global("GHC.Prim", "<=#");
    Name tag_above = Name::global("GHC.Prim", ">#");
    Name tag_at_least = Name::global("GHC.Prim", ">=#");
    Name tag_plus = Name::global("GHC.Prim", "+#");
    Name tag_minus = Name::global("GHC.Prim", "-#");

    Name is_true = Name::global("GHC.Types", "isTrue#");
    Name boxed_int = Name::global("GHC.Types", "I#");
    Name true_value = Name::global("GHC.Types", "True");
    Name false_value = Name::global("GHC.Types", "False");
    Name less = Name::global("GHC.Types", "LT");
    Name equal = Name::global("GHC.Types", "EQ");
    Name greater = Name::global("GHC.Types", "GT");

    Name append_literal = Name::global("GHC.CString", "unpackAppendCString#");
    Name unpack_literal = Name::global("GHC.CString", "unpackCString#");
    Name error = Name::global("GHC.Err", "error");

    Name eq_class = Name::global("GHC.Classes", "Eq");
    Name ord_class = Name::global("GHC.Classes", "Ord");
    Name negation = Name::global("GHC.Classes", "not");

    Name functor_class = Name::global("GHC.Base", "Functor");
    Name pure = Name::global("GHC.Base", "pure");
    Name apply = Name::global("GHC.Base", "<*>");
    Name lift_two = Name::global("GHC.Base", "liftA2");
    Name empty = Name::global("GHC.Monoid", "mempty");
    Name combine = Name::global("GHC.Monoid", "mappend");

    Name show_class = Name::global("GHC.Show", "Show");
    Name show_parenthesised = Name::global("GHC.Show", "showParen");

    Name read_class = Name::global("GHC.Read", "Read");
    Name read_pure = Name::global("GHC.Read", "readPure");
    Name read_apply = Name::global("GHC.Read", "readApply");
    Name read_token = Name::global("GHC.Read", "readToken");
    Name read_choice = Name::global("GHC.Read", "readChoice");
    Name read_constructor = Name::global("GHC.Read", "readConstructor");

    Name plus = Name::global("GHC.Num", "+");
    Name times = Name::global("GHC.Num", "*");
    Name enum_class = Name::global("GHC.Enum", "Enum");
    Name bounded_class = Name::global("GHC.Enum", "Bounded");
    Name ix_class = Name::global("GHC.Ix", "Ix");
    Name foldable_class = Name::global("Data.Foldable", "Foldable");
    Name traversable_class = Name::global("Data.Traversable", "Traversable");
    Name typeable_class = Name::global("Data.Typeable.Internal", "Typeable");
    Name normal_form_class = Name::global("Control.DeepSeq", "NFData");

    Name generic_class = Name::global("GHC.Generics", "Generic");
    Name generic_container_class = Name::global("GHC.Generics", "Generic1");
    Name data_class = Name::global("Data.Data", "Data");
    Name lift_class = Name::global("Language.Haskell.TH.Syntax", "Lift");
};

// A method is defined where its class is.
inline Name method_of(const Name& type_class, std::string_view text) { return {type_class.module, Symbol(text), 0}; }

}  // namespace mc::compiler::deriving
