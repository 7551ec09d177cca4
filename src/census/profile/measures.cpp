#include "census/profile/measures.hpp"

#include <array>
#include <map>

namespace mc::census {
namespace {

constexpr std::array kStackMembers{&StackFigures::entries,
                                   &StackFigures::ticks,
                                   &StackFigures::allocated_bytes,
                                   &StackFigures::peak_bytes,
                                   &StackFigures::inherited_ticks,
                                   &StackFigures::inherited_allocated_bytes,
                                   &StackFigures::inherited_peak_bytes};
static_assert(sizeof(StackFigures) == kStackMembers.size() * sizeof(Figure), "a member is missing from the list");

template <class Number>
constexpr std::array kHolderMembers{&Holder<Number>::own_bytes, &Holder<Number>::retained_bytes,
                                    &Holder<Number>::objects, &Holder<Number>::longest_chain};

// The values of each of `kStackMembers`, by the stacks of `keys`.
std::array<std::vector<std::uint64_t>, kStackMembers.size()> stack_columns(const RankProfile& profile, const Keys& keys,
                                                                           const Renumbering& ids) {
    const std::vector<Stack>& stacks = keys.catalogue.stacks;
    const auto placed = [&](const std::vector<std::uint64_t>& values) {
        std::vector<std::uint64_t> column(stacks.size(), 0);
        for (StackId stack = 0; stack < values.size(); ++stack) column[ids.stacks[stack]] += values[stack];
        return column;
    };
    const std::vector<std::uint64_t> ticks = placed(profile.by_stack(&Costs::ticks));
    const std::vector<std::uint64_t> allocated = placed(profile.by_stack(&Costs::allocated_bytes));
    const std::vector<std::uint64_t> peak = placed(profile.peak_bytes_by_stack());
    return {placed(profile.by_stack(&Costs::entries)),
            ticks,
            allocated,
            peak,
            inherited(stacks, ticks),
            inherited(stacks, allocated),
            inherited(stacks, peak)};
}

std::vector<std::uint64_t> band_column(const RankProfile& profile, const Keys& keys, const Renumbering& ids) {
    std::vector<std::uint64_t> column(keys.catalogue.bands.size(), 0);
    for (const Amount& amount : profile.peak)
        if (profile.catalogue.bands[amount.band].breakdown != Breakdown::Stack)
            column[ids.bands[amount.band]] += amount.bytes;
    return column;
}

// A band that has no column of its own uses that of its breakdown's `Other`.
std::vector<std::size_t> chart_columns(const std::vector<Band>& bands, const std::vector<BandId>& charted) {
    std::map<Breakdown, std::size_t> other_columns;
    for (std::size_t column = 0; column < charted.size(); ++column)
        if (bands[charted[column]].kind == BandKind::Other) other_columns[bands[charted[column]].breakdown] = column;
    std::vector<std::size_t> columns;
    columns.reserve(bands.size());
    for (const Band& band : bands) columns.push_back(other_columns[band.breakdown]);
    for (std::size_t column = 0; column < charted.size(); ++column) columns[charted[column]] = column;
    return columns;
}

// See Note [Summing timelines].
std::vector<std::uint64_t> chart_of(const RankProfile& profile, const Keys& keys, const Renumbering& ids,
                                    const Limits& limits) {
    const std::vector<BandId> charted = charted_bands(keys, limits);
    const std::vector<std::size_t> columns = chart_columns(keys.catalogue.bands, charted);
    const std::vector<const Census*> censuses =
        censuses_at(keys.moments, profile.timeline, profile.totals.end_nanoseconds);
    std::vector<std::uint64_t> chart(censuses.size() * charted.size(), 0);
    for (std::size_t moment = 0; moment < censuses.size(); ++moment) {
        if (censuses[moment] == nullptr) continue;
        for (const Amount& amount : censuses[moment]->amounts)
            chart[moment * charted.size() + columns[ids.bands[amount.band]]] += amount.bytes;
    }
    return chart;
}

}  // namespace

Measures measures_of(const RankProfile& profile, const Keys& keys, const Limits& limits) {
    const Rank rank = profile.totals.rank;
    const Renumbering ids = locate(profile.catalogue, keys.catalogue);
    const auto columns = stack_columns(profile, keys, ids);

    Measures measures{{}, chart_of(profile, keys, ids, limits)};
    measures.figures.reserve(keys.catalogue.stacks.size() * columns.size() +
                             keys.holders.size() * kHolderMembers<Figure>.size() + keys.catalogue.bands.size());
    for (StackId stack = 0; stack < keys.catalogue.stacks.size(); ++stack)
        for (const std::vector<std::uint64_t>& column : columns)
            measures.figures.push_back(Figure::of(rank, column[stack]));
    for (const auto& holder : laid_out(profile.retention, keys.holders))
        for (const auto member : kHolderMembers<std::uint64_t>)
            measures.figures.push_back(Figure::of(rank, holder.*member));
    for (const std::uint64_t bytes : band_column(profile, keys, ids))
        measures.figures.push_back(Figure::of(rank, bytes));
    return measures;
}

Measures merge(Measures a, const Measures& b) {
    for (std::size_t index = 0; index < a.figures.size(); ++index)
        a.figures[index] = merge(a.figures[index], b.figures[index]);
    for (std::size_t index = 0; index < a.chart_bytes.size(); ++index) a.chart_bytes[index] += b.chart_bytes[index];
    return a;
}

std::vector<StackFigures> stack_figures(const Measures& measures, const Keys& keys) {
    std::vector<StackFigures> stacks(keys.catalogue.stacks.size());
    auto next = measures.figures.begin();
    for (StackFigures& stack : stacks)
        for (const auto member : kStackMembers) stack.*member = *next++;
    return stacks;
}

std::vector<Figure> band_figures(const Measures& measures, const Keys& keys) {
    return {measures.figures.end() - std::ssize(keys.catalogue.bands), measures.figures.end()};
}

JobRetention holder_figures(const Measures& measures, const Keys& keys) {
    JobRetention holders;
    auto next = measures.figures.begin() + std::ssize(keys.catalogue.stacks) * std::ssize(kStackMembers);
    for (const HolderKey& key : keys.holders) {
        holders.push_back({key.parent, key.step});
        for (const auto member : kHolderMembers<Figure>) holders.back().*member = *next++;
    }
    return holders;
}

std::vector<Census> summed_timeline(const Measures& measures, const Keys& keys, const Limits& limits) {
    const std::vector<BandId> charted = charted_bands(keys, limits);
    std::vector<Census> timeline;
    auto next = measures.chart_bytes.begin();
    for (std::size_t moment = 0; moment < keys.moments.slots.size(); ++moment) {
        Census& census = timeline.emplace_back();
        census.time_nanoseconds = keys.moments.time_nanoseconds(moment);
        for (const BandId band : charted) {
            const std::uint64_t bytes = *next++;
            if (bytes > 0) census.amounts.push_back({band, bytes});
            if (keys.catalogue.bands[band].breakdown == Breakdown::Stack) census.live_bytes += bytes;
        }
    }
    return timeline;
}

}  // namespace mc::census
