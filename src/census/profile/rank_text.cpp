#include "census/profile/rank_text.hpp"

namespace mc::census {

std::string rank_text(Rank rank) { return "rank " + std::to_string(number_of(rank)); }

std::string ranks_text(const std::vector<Rank>& rising) {
    if (rising.size() == 1) return rank_text(rising[0]);
    std::string text = "ranks ";
    for (std::size_t first = 0, last = 0; first < rising.size(); first = ++last) {
        while (last + 1 < rising.size() && number_of(rising[last + 1]) == number_of(rising[last]) + 1) ++last;
        text.append(first == 0 ? "" : ",").append(std::to_string(number_of(rising[first])));
        if (last != first) text.append("-").append(std::to_string(number_of(rising[last])));
    }
    return text;
}

}  // namespace mc::census
