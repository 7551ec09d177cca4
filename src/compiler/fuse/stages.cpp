#include "compiler/fuse/stages.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace mc::compiler::fuse {
namespace {

// A parameter is `v`, a vector; `i`, a dictionary that boxed vectors do without; `d`, any other; or `-`.
struct StageRow {
    std::string_view name;
    std::string_view parameters;
    bool gives_vector;
};

constexpr StageRow kStages[] = {
    {"singleton", "i-", true},     {"replicate", "i--", true},
    {"generate", "i--", true},     {"fromList", "i-", true},
    {"fromListN", "i--", true},    {"unfoldr", "i--", true},
    {"unfoldrN", "i---", true},    {"iterateN", "i---", true},
    {"enumFromN", "id--", true},   {"enumFromStepN", "id---", true},
    {"enumFromTo", "id--", true},  {"enumFromThenTo", "id---", true},
    {"cons", "i-v", true},         {"snoc", "iv-", true},
    {"++", "ivv", true},           {"concatMap", "ii-v", true},
    {"take", "-v", true},          {"drop", "-v", true},
    {"tail", "v", true},           {"init", "v", true},
    {"takeWhile", "i-v", true},    {"dropWhile", "i-v", true},
    {"map", "ii-v", true},         {"imap", "ii-v", true},
    {"indexed", "iv", true},       {"zipWith", "iii-vv", true},
    {"izipWith", "iii-vv", true},  {"zipWith3", "iiii-vvv", true},
    {"zip", "iivv", true},         {"zip3", "iiivvv", true},
    {"filter", "i-v", true},       {"ifilter", "i-v", true},
    {"mapMaybe", "ii-v", true},    {"imapMaybe", "ii-v", true},
    {"findIndices", "i-v", true},  {"scanl", "ii--v", true},
    {"scanl'", "ii--v", true},     {"prescanl", "ii--v", true},
    {"prescanl'", "ii--v", true},  {"postscanl", "ii--v", true},
    {"postscanl'", "ii--v", true}, {"length", "v", false},
    {"null", "v", false},          {"!", "iv-", false},
    {"head", "iv", false},         {"last", "iv", false},
    {"toList", "iv", false},       {"foldl", "i--v", false},
    {"ifoldl", "i--v", false},     {"foldl'", "i--v", false},
    {"ifoldl'", "i--v", false},    {"foldl1'", "i-v", false},
    {"foldl1", "i-v", false},      {"foldr", "i--v", false},
    {"ifoldr", "i--v", false},     {"foldMap", "id-v", false},
    {"all", "i-v", false},         {"any", "i-v", false},
    {"and", "v", false},           {"or", "v", false},
    {"sum", "idv", false},         {"product", "idv", false},
    {"maximum", "idv", false},     {"minimum", "idv", false},
    {"maximumBy", "i-v", false},   {"minimumBy", "i-v", false},
    {"maxIndex", "idv", false},    {"minIndex", "idv", false},
    {"maxIndexBy", "i-v", false},  {"minIndexBy", "i-v", false},
    {"elem", "id-v", false},       {"notElem", "id-v", false},
    {"find", "i-v", false},        {"findIndex", "i-v", false},
    {"elemIndex", "id-v", false},  {"mapM_", "di-v", false},
    {"imapM_", "di-v", false},     {"forM_", "div-", false},
    {"iforM_", "div-", false},     {"zipWithM_", "dii-vv", false},
    {"foldM", "di--v", false},     {"foldM'", "di--v", false},
    {"foldM_", "di--v", false},
};

// The methods of a boxed vector's instances that are such functions.
constexpr std::pair<std::string_view, std::string_view> kMethods[] = {
    {"$fFunctorVector$fmap", "map"},         {"$fFoldableVector$foldr", "foldr"},
    {"$fFoldableVector$foldl", "foldl"},     {"$fFoldableVector$foldl'", "foldl'"},
    {"$fFoldableVector$length", "length"},   {"$fFoldableVector$null", "null"},
    {"$fFoldableVector$toList", "toList"},   {"$fFoldableVector$sum", "sum"},
    {"$fFoldableVector$product", "product"}, {"$fFoldableVector$maximum", "maximum"},
    {"$fFoldableVector$minimum", "minimum"}, {"$fFoldableVector$elem", "elem"},
};

}  // namespace

std::optional<Stage> stage_named(const Name& function) {
    constexpr std::string_view kPrefix = "Data.Vector.Internal.";
    std::string_view module = function.module.view();
    std::string_view name = function.text.view();
    if (module == "Data.Vector") {
        const auto* method = std::ranges::find(kMethods, name, &std::pair<std::string_view, std::string_view>::first);
        if (method == std::end(kMethods)) return std::nullopt;
        module = "Data.Vector.Internal.BoxedFunctions";
        name = method->second;
    }
    if (!module.starts_with(kPrefix)) return std::nullopt;
    const std::string_view kind = module.substr(kPrefix.size(), module.rfind("Functions") - kPrefix.size());
    const StageRow* row = std::ranges::find(kStages, name, &StageRow::name);
    if (!module.ends_with("Functions") || kind == "Generic" || row == std::end(kStages)) return std::nullopt;

    Stage stage{Name::global(std::string(kPrefix) + std::string(kind) + "Streams", name), {}, row->gives_vector};
    for (const char letter : row->parameters)
        if (letter != 'i' || kind != "Boxed") stage.takes_vector.push_back(letter == 'v');
    return stage;
}

}  // namespace mc::compiler::fuse
