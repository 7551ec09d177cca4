#include "census/profile/many_ranks.hpp"

#include <algorithm>
#include <map>

#include "census/profile/schema.hpp"

namespace mc::census {
namespace {

using Ids = std::vector<std::uint32_t>;

Keys keys_by_halves(std::span<const RankProfile> ranks, const Limits& limits) {
    if (ranks.size() == 1) return keys_of(ranks.front(), limits);
    const std::size_t half = ranks.size() / 2;
    return merge(keys_by_halves(ranks.first(half), limits), keys_by_halves(ranks.subspan(half), limits), limits);
}

Ids distinct(Ids ids) {
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::uint32_t position_of(std::uint32_t id, const Ids& ids) {
    return static_cast<std::uint32_t>(std::lower_bound(ids.begin(), ids.end(), id) - ids.begin());
}

// Those of a job's keys that one rank has figures for. They keep their order, so they are canonical too.
struct Excerpt {
    Keys keys;
    Ids stacks;  // The job's id of each.
    Ids bands;
};

Excerpt excerpt_for(const RankProfile& rank, const Keys& keys) {
    const Catalogue& whole = keys.catalogue;
    Renumbering ids = locate(rank.catalogue, whole);
    Excerpt excerpt{{}, distinct(std::move(ids.stacks)), distinct(std::move(ids.bands))};
    Ids frames;
    for (const StackId stack : excerpt.stacks) frames.push_back(whole.stacks[stack].frame);
    for (const BandId band : excerpt.bands) frames.push_back(whole.bands[band].frame);
    frames = distinct(std::move(frames));

    Catalogue& part = excerpt.keys.catalogue = {{}, {}, {}};
    for (const FrameId frame : frames) part.frames.push_back(whole.frames[frame]);
    for (const StackId stack : excerpt.stacks)
        part.stacks.push_back(
            {position_of(whole.stacks[stack].parent, excerpt.stacks), position_of(whole.stacks[stack].frame, frames)});
    for (const BandId id : excerpt.bands) {
        Band& band = part.bands.emplace_back(whole.bands[id]);
        band.frame = position_of(band.frame, frames);
        for (StackId& stack : band.stacks) stack = position_of(stack, excerpt.stacks);
    }
    excerpt.keys.band_weights.resize(part.bands.size());
    excerpt.keys.moments = keys.moments;
    excerpt.keys.metrics = keys.metrics;
    excerpt.keys.holders = keys.holders;
    return excerpt;
}

void merge_at(std::vector<Figure>& totals, const Ids& places, const std::vector<Figure>& figures) {
    for (std::size_t index = 0; index < figures.size(); ++index)
        totals[places[index]] = merge(totals[places[index]], figures[index]);
}

// Merges each member that is a figure.
template <class Record>
void merge_into(Record& total, const Record& part) {
    Schema<Record>::visit(total, [&](int number, auto& figure) {
        Schema<Record>::visit(part, [&](int other_number, const auto& other) {
            if constexpr (std::is_same_v<decltype(figure), Figure&> && std::is_same_v<decltype(other), const Figure&>)
                if (number == other_number) figure = merge(figure, other);
        });
    });
}

// The sum of the ranks' timelines of one metric. A band that is not charted counts as its breakdown's `Other`.
class SummedTimeline {
public:
    SummedTimeline(const Keys& keys, const Limits& limits, std::string_view metric, std::vector<Census>& sum)
        : metric_(metric), sum_(sum), bytes_(keys.moments.slots.size()) {
        const std::vector<Band>& bands = keys.catalogue.bands;
        for (const Band& band : bands)
            charted_as_.push_back(
                std::lower_bound(bands.begin(), bands.end(), Band::other(band.breakdown, band.metric)) - bands.begin());
        for (const BandId band : charted_bands(keys, limits)) charted_as_[band] = band;
    }

    void add(const JobProfile& part, const Ids& bands) {
        const std::vector<Census>& timeline = part.timeline_of(metric_);
        for (std::size_t moment = 0; moment < timeline.size(); ++moment) {
            sum_[moment].live_bytes += timeline[moment].live_bytes;
            for (const auto& [band, bytes] : timeline[moment].amounts)
                bytes_[moment][charted_as_[bands[band]]] += bytes;
        }
    }

    void store() const {
        for (std::size_t moment = 0; moment < bytes_.size(); ++moment)
            for (const auto& [band, bytes] : bytes_[moment]) sum_[moment].amounts.push_back({band, bytes});
    }

private:
    std::string_view metric_;
    std::vector<Census>& sum_;
    std::vector<BandId> charted_as_;
    std::vector<std::map<BandId, std::uint64_t>> bytes_;  // By moment.
};

}  // namespace

JobProfile merge_many_ranks(Invocation invocation, std::vector<RankProfile> ranks, const Limits& limits) {
    const Keys keys = keys_by_halves(ranks, limits);
    JobProfile job = assemble(std::move(invocation), keys, measures_of({}, keys, limits), {}, limits);
    std::vector<SummedTimeline> timelines{{keys, limits, kLive, job.timeline}};
    for (auto& [metric, censuses] : job.metric_timelines) timelines.emplace_back(keys, limits, metric, censuses);
    Limits charting_all = limits;
    charting_all.charted_bands = keys.catalogue.bands.size();

    for (RankProfile& rank : ranks) {
        const Excerpt excerpt = excerpt_for(rank, keys);
        const JobProfile part =
            assemble({}, excerpt.keys, measures_of(rank, excerpt.keys, charting_all), {}, charting_all);
        for (std::size_t metric = 0; metric < part.metrics.size(); ++metric)
            for (const auto column : {&MetricFigures::own, &MetricFigures::inherited})
                merge_at(job.metrics[metric].*column, excerpt.stacks, part.metrics[metric].*column);
        for (std::size_t holder = 0; holder < part.retention.size(); ++holder)
            merge_into(job.retention[holder], part.retention[holder]);
        merge_at(job.band_peak_bytes, excerpt.bands, part.band_peak_bytes);
        for (SummedTimeline& timeline : timelines) timeline.add(part, excerpt.bands);
        job.roster =
            merge(std::move(job.roster), roster_of(std::move(rank), ranks.size(), limits), ranks.size(), limits);
    }
    for (const SummedTimeline& timeline : timelines) timeline.store();
    return job;
}

}  // namespace mc::census
