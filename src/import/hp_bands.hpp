// What the labels of a .hp file stand for.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "import/imported_rank.hpp"

namespace mc::import {

// A label with more bytes is refused, which also bounds the depth of a stack.
inline constexpr std::size_t kLongestLabel = kDeepestStack;

class HpBands {
public:
    HpBands(census::Breakdown breakdown, ImportedRank& rank) : breakdown_(breakdown), rank_(rank) {}

    // Every census divides the heap by stack, so bytes whose stack the file does not give go to one named UNMEASURED.
    void add(std::vector<census::Reading>& readings, std::string_view label, std::uint64_t bytes);

private:
    std::vector<census::Band> bands_of(std::string_view label);
    census::StackId stack_of(std::string_view label);
    census::Band retainer_set_of(std::string_view label);

    census::Breakdown breakdown_;
    ImportedRank& rank_;
    std::map<std::string, std::vector<census::Band>, std::less<>> known_;
};

}  // namespace mc::import
