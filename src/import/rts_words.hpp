// GHC's rule for which words of a command line are the runtime's.
#pragma once

#include <string>
#include <vector>

namespace mc::import {

struct SplitWords {
    std::vector<std::string> plain;
    std::vector<std::string> rts;
};

// There may be several +RTS sections, and the last needs no -RTS. After `--RTS` or `--` every word is plain; the first
// of those two is dropped and the second kept.
SplitWords split_rts_words(const std::vector<std::string>& words);

}  // namespace mc::import
