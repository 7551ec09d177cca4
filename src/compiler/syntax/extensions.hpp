// The language extensions that change what a pass does.
//
// Those that GHC2021 includes are always on and have no flag here, but for the few that would change the meaning of a
// Haskell 2010 program.
#pragma once

#include <cstdint>
#include <string_view>

namespace mc::compiler {

#define MC_EXTENSIONS(ROW)        \
    ROW(ApplicativeDo)            \
    ROW(Arrows)                   \
    ROW(BlockArguments)           \
    ROW(CPP)                      \
    ROW(DataKinds)                \
    ROW(DefaultSignatures)        \
    ROW(DeriveAnyClass)           \
    ROW(DerivingStrategies)       \
    ROW(DerivingVia)              \
    ROW(DuplicateRecordFields)    \
    ROW(ExplicitForAll)           \
    ROW(ExtendedDefaultRules)     \
    ROW(FunctionalDependencies)   \
    ROW(GADTs)                    \
    ROW(GADTSyntax)               \
    ROW(ImplicitParams)           \
    ROW(ImplicitPrelude)          \
    ROW(ImpredicativeTypes)       \
    ROW(IncoherentInstances)      \
    ROW(InstanceSigs)             \
    ROW(LambdaCase)               \
    ROW(MagicHash)                \
    ROW(MonadComprehensions)      \
    ROW(MonoLocalBinds)           \
    ROW(MonomorphismRestriction)  \
    ROW(MultiWayIf)               \
    ROW(NamedFieldPuns)           \
    ROW(NamedWildCards)           \
    ROW(NegativeLiterals)         \
    ROW(NondecreasingIndentation) \
    ROW(NPlusKPatterns)           \
    ROW(NumDecimals)              \
    ROW(OverlappingInstances)     \
    ROW(OverloadedLabels)         \
    ROW(OverloadedLists)          \
    ROW(OverloadedStrings)        \
    ROW(ParallelListComp)         \
    ROW(PartialTypeSignatures)    \
    ROW(PatternSynonyms)          \
    ROW(PolyKinds)                \
    ROW(QualifiedDo)              \
    ROW(QuasiQuotes)              \
    ROW(RebindableSyntax)         \
    ROW(RecordWildCards)          \
    ROW(RecursiveDo)              \
    ROW(ScopedTypeVariables)      \
    ROW(StarIsType)               \
    ROW(Strict)                   \
    ROW(StrictData)               \
    ROW(TemplateHaskell)          \
    ROW(TemplateHaskellQuotes)    \
    ROW(TransformListComp)        \
    ROW(TypeApplications)         \
    ROW(TypeFamilies)             \
    ROW(UnboxedSums)              \
    ROW(UnboxedTuples)            \
    ROW(UndecidableInstances)     \
    ROW(UndecidableSuperClasses)  \
    ROW(UnicodeSyntax)            \
    ROW(ViewPatterns)

enum class Extension : std::uint8_t {
#define MC_ROW(name) name,
    MC_EXTENSIONS(MC_ROW)
#undef MC_ROW
        DeferTypeErrors,  // An option of OPTIONS_GHC, which has no name as an extension.
};

std::string_view name_of(Extension extension);

// The last hint of an error about an extension or a module that we lack.
inline constexpr std::string_view kWayRoundByGhc =
    "or profile the program with GHC, and give each rank's .prof and .hp files to 'mpicensus merge'";

class Extensions {
public:
    bool has(Extension extension) const { return (bits_ & bit(extension)) != 0; }
    void set(Extension extension, bool on = true) { bits_ = on ? bits_ | bit(extension) : bits_ & ~bit(extension); }

    // Takes what may follow `-X`: `GADTs`, `NoImplicitPrelude`, `Haskell2010`. False if that is not supported.
    bool apply(std::string_view name);
    // `-fglasgow-exts`, as far as it is supported.
    void apply_glasgow_extensions();

private:
    static constexpr std::uint64_t bit(Extension extension) { return std::uint64_t{1} << static_cast<int>(extension); }

    std::uint64_t bits_ = bit(Extension::ImplicitPrelude) | bit(Extension::MonomorphismRestriction) |
                          bit(Extension::NondecreasingIndentation) | bit(Extension::StarIsType);
};

}  // namespace mc::compiler
