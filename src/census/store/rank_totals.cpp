#include "census/store/rank_totals.hpp"

#include "census/store/protobuf.hpp"

namespace mc::census {

constexpr protobuf::FieldNumber kTotalsField = 6;

void encode_totals(std::span<const RankTotals> ranks, std::string& message) {
    for (const RankTotals& rank : ranks) protobuf::put(message, kTotalsField, rank);
}

// Each is copied, which leaves its lists no spare room.
void decode_totals(std::string_view message, std::vector<RankTotals>& ranks) {
    for (protobuf::Reader reader(message); reader.next();) {
        if (reader.field() != kTotalsField) {
            reader.skip();
            continue;
        }
        const auto rank = protobuf::decode<RankTotals>(reader.bytes());
        ranks.push_back(rank);
    }
}

}  // namespace mc::census
