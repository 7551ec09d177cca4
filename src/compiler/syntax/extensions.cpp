#include "compiler/syntax/extensions.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace mc::compiler {
namespace {

constexpr std::string_view kExtensionNames[] = {
#define MC_ROW(name) #name,
    MC_EXTENSIONS(MC_ROW)
#undef MC_ROW
};

static_assert(std::size(kExtensionNames) <= 64, "each has a bit of one word");

// These only permit what is permitted anyway, so naming one, or its negation, changes nothing.
constexpr std::string_view kAlwaysOn[] = {
    "AllowAmbiguousTypes",
    "AutoDeriveTypeable",
    "BangPatterns",
    "BinaryLiterals",
    "CApiFFI",
    "UnliftedFFITypes",
    "CUSKs",
    "ConstrainedClassMethods",
    "ConstraintKinds",
    "DatatypeContexts",
    "DeriveDataTypeable",
    "DeriveFoldable",
    "DeriveFunctor",
    "DeriveGeneric",
    "DeriveLift",
    "DeriveTraversable",
    "DisambiguateRecordFields",
    "DoAndIfThenElse",
    "EmptyCase",
    "EmptyDataDecls",
    "EmptyDataDeriving",
    "ExistentialQuantification",
    "ExplicitNamespaces",
    "FlexibleContexts",
    "FlexibleInstances",
    "ForeignFunctionInterface",
    "GHCForeignImportPrim",
    "GeneralisedNewtypeDeriving",
    "GeneralizedNewtypeDeriving",
    "HexFloatLiterals",
    "ImportQualifiedPost",
    "InterruptibleFFI",
    "KindSignatures",
    "LiberalTypeSynonyms",
    "MonadFailDesugaring",
    "MonoPatBinds",
    "MultiParamTypeClasses",
    "NullaryTypeClasses",
    "NumericUnderscores",
    "PackageImports",
    "PatternGuards",
    "PolymorphicComponents",
    "PostfixOperators",
    "QuantifiedConstraints",
    "Rank2Types",
    "RankNTypes",
    "RelaxedPolyRec",
    "RoleAnnotations",
    "Safe",
    "StandaloneDeriving",
    "StandaloneKindSignatures",

    "TraditionalRecordSyntax",
    "Trustworthy",
    "TupleSections",
    "TypeOperators",
    "TypeSynonymInstances",
    "Unsafe",
};

constexpr std::pair<std::string_view, Extension> kImplications[] = {
    {"DerivingVia", Extension::DerivingStrategies},
    {"DoRec", Extension::RecursiveDo},
    {"ExistentialQuantification", Extension::ExplicitForAll},
    {"GADTs", Extension::GADTSyntax},
    {"GADTs", Extension::MonoLocalBinds},
    {"GHC2021", Extension::PolyKinds},
    {"GHC2021", Extension::ScopedTypeVariables},
    {"Haskell98", Extension::NPlusKPatterns},
    {"ImpredicativeTypes", Extension::ExplicitForAll},
    {"LiberalTypeSynonyms", Extension::ExplicitForAll},
    {"PatternSignatures", Extension::ScopedTypeVariables},
    {"PolymorphicComponents", Extension::ExplicitForAll},
    {"QuantifiedConstraints", Extension::ExplicitForAll},
    {"Rank2Types", Extension::ExplicitForAll},
    {"RankNTypes", Extension::ExplicitForAll},
    {"RecordPuns", Extension::NamedFieldPuns},
    {"ScopedTypeVariables", Extension::ExplicitForAll},
    {"Strict", Extension::StrictData},
    {"TemplateHaskell", Extension::TemplateHaskellQuotes},
    {"TypeFamilies", Extension::MonoLocalBinds},
    {"TypeFamilyDependencies", Extension::MonoLocalBinds},
    {"TypeFamilyDependencies", Extension::TypeFamilies},
    {"TypeInType", Extension::DataKinds},
    {"TypeInType", Extension::PolyKinds},
};

}  // namespace

std::string_view name_of(Extension extension) { return kExtensionNames[static_cast<std::size_t>(extension)]; }

bool Extensions::apply(std::string_view name) {
    const auto switch_named = [this](std::string_view wanted, bool on) {
        const auto* const found = std::ranges::find(kExtensionNames, wanted);
        if (found == std::end(kExtensionNames)) return std::ranges::find(kAlwaysOn, wanted) != std::end(kAlwaysOn);
        set(static_cast<Extension>(found - std::begin(kExtensionNames)), on);
        return true;
    };
    bool is_known = switch_named(name, true) || (name.starts_with("No") && switch_named(name.substr(2), false));
    if (name == "Haskell2010" || name == "GHC2021") {
        set(Extension::NondecreasingIndentation, false);
        is_known = true;
    }
    if (name == "RebindableSyntax") set(Extension::ImplicitPrelude, false);
    for (const auto& [cause, effect] : kImplications) {
        if (cause != name) continue;
        set(effect);
        is_known = true;
    }
    return is_known;
}

void Extensions::apply_glasgow_extensions() {
    using enum Extension;
    for (const Extension extension :
         {ExplicitForAll, FunctionalDependencies, MagicHash, ScopedTypeVariables, UnboxedTuples, UnicodeSyntax})
        set(extension);
}

}  // namespace mc::compiler
