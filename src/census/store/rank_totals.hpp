// Ranks' totals as a protobuf message, in the file and on their way to rank 0. Two such messages joined are one too.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/rank_profile.hpp"

namespace mc::census {

void encode_totals(std::span<const RankTotals> ranks, std::string& message);

// Adds to `ranks`. Throws `protobuf::Malformed` if the message is malformed.
void decode_totals(std::string_view message, std::vector<RankTotals>& ranks);

}  // namespace mc::census
