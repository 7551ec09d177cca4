#include "import/rts_words.hpp"

namespace mc::import {

SplitWords split_rts_words(const std::vector<std::string>& words) {
    SplitWords split;
    bool is_inside = false;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--RTS" || *word == "--") {
            split.plain.insert(split.plain.end(), *word == "--" ? word : word + 1, words.end());
            break;
        }
        if (*word == "+RTS" || *word == "-RTS") {
            is_inside = *word == "+RTS";
        } else {
            (is_inside ? split.rts : split.plain).push_back(*word);
        }
    }
    return split;
}

}  // namespace mc::import
