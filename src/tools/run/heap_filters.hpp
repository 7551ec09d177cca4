// The spelling of the -h flags, and the check that a filter names something in the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bytecode/image.hpp"
#include "census/profile/catalogue.hpp"
#include "census/result.hpp"
#include "rts/options.hpp"

namespace mc::tools {

// What the letter after -h means, alone and with names after it.
struct HeapLetter {
    char letter;
    census::Breakdown breakdown;
    rts::HeapFilter::By filter;
    std::string_view noun;
};

const HeapLetter* find_heap_letter(char letter);

// `a,b` or `{a,b}`. A comma within brackets, as in `(,)`, is part of a name.
std::vector<std::string> split_names(std::string_view list);

std::optional<census::Problem> check_heap_filters(const bytecode::Image& image, const rts::Options& options);

}  // namespace mc::tools
