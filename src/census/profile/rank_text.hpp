// Ranks as every message writes them.
#pragma once

#include <string>
#include <vector>

#include "census/profile/figure.hpp"

namespace mc::census {

std::string rank_text(Rank rank);                         // rank 2
std::string ranks_text(const std::vector<Rank>& rising);  // rank 2, ranks 0-1,3

}  // namespace mc::census
