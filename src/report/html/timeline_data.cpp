#include <algorithm>
#include <map>
#include <numeric>

#include "census/profile/regions.hpp"
#include "report/html/page_data.hpp"
#include "report/query/names.hpp"
#include "report/query/rows.hpp"

namespace mc::report {
namespace {

using census::BandId;
using census::Breakdown;
using census::JobProfile;
using nlohmann::json;

constexpr std::size_t kDrawnBands = 10;
constexpr std::string_view kRestName = "OTHER";

using BytesByMoment = std::vector<std::uint64_t>;
using BytesByBand = std::map<BandId, BytesByMoment>;

// One band of a chart.
struct Series {
    std::string name;
    bool is_vague = false;
    BytesByMoment bytes;
    std::vector<census::StackId> stacks{};

    std::uint64_t area() const { return std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0}); }

    void add(const BytesByMoment& other) {
        bytes.resize(other.size());
        std::ranges::transform(bytes, other, bytes.begin(), std::plus());
    }
};

BytesByBand bytes_by_band(const JobProfile& job, std::string_view metric, Breakdown breakdown) {
    const std::vector<census::Census>& timeline = job.timeline_of(metric);
    BytesByBand by_band;
    for (std::size_t moment = 0; moment < timeline.size(); ++moment)
        for (const auto& [band, bytes] : timeline[moment].amounts)
            if (job.catalogue.bands[band].breakdown == breakdown)
                by_band.try_emplace(band, timeline.size()).first->second[moment] += bytes;
    return by_band;
}

bool has_retainers(const census::Catalogue& catalogue, const census::Census& census) {
    return std::ranges::any_of(census.amounts, [&](const census::Amount& amount) {
        const census::Band& band = catalogue.bands[amount.band];
        return band.breakdown == Breakdown::Retainer && band.kind != census::BandKind::Unmeasured;
    });
}

// For each of the job's moments, the rank's latest census that looked for retainers. Null once the heap has shrunk by a
// tenth, since some of what that found is then gone.
std::vector<const census::Census*> retainer_censuses(const JobProfile& job, const census::RankProfile& rank) {
    std::vector<const census::Census*> chosen;
    const census::Census* standing = nullptr;
    auto next = rank.timeline.begin();
    for (std::size_t moment = 0; moment < job.timeline.size(); ++moment) {
        const bool is_last = moment + 1 == job.timeline.size();
        const std::uint64_t until = is_last ? UINT64_MAX : job.timeline[moment + 1].time_nanoseconds;
        const census::Census* largest = nullptr;
        for (; next != rank.timeline.end() && next->time_nanoseconds < until; ++next) {
            if (has_retainers(rank.catalogue, *next)) {
                standing = &*next;
                if (largest == nullptr || standing->live_bytes >= largest->live_bytes) largest = standing;
            } else if (standing != nullptr && next->live_bytes < standing->live_bytes / 10 * 9) {
                standing = nullptr;
            }
        }
        if (rank.totals.end_nanoseconds < until) standing = nullptr;
        chosen.push_back(largest != nullptr ? largest : standing);
    }
    return chosen;
}

// Few censuses look for retainers, and ranks take them at different times, so the job's own sum has little of them.
BytesByBand retainers_of_ranks(const JobProfile& job) {
    BytesByBand by_band;
    for (const census::RankProfile& rank : job.roster.wholes) {
        const std::vector<BandId> ids = locate(rank.catalogue, job.catalogue).bands;
        const std::vector<const census::Census*> censuses = retainer_censuses(job, rank);
        for (std::size_t moment = 0; moment < censuses.size(); ++moment) {
            if (censuses[moment] == nullptr) continue;
            for (const auto& [band, bytes] : censuses[moment]->amounts)
                if (rank.catalogue.bands[band].breakdown == Breakdown::Retainer &&
                    ids[band] < job.catalogue.bands.size())
                    by_band.try_emplace(ids[band], censuses.size()).first->second[moment] += bytes;
        }
    }
    return by_band;
}

std::vector<Series> series_of(const JobProfile& job, const BytesByBand& by_band) {
    std::vector<Series> all;
    for (const auto& [id, bytes] : by_band) {
        const census::Band& band = job.catalogue.bands[id];
        std::string name = band_name(job.catalogue, band);
        if (name != census::kUnmeasured)
            all.push_back({std::move(name), band.kind != census::BandKind::Plain, bytes, makers_of(job, band)});
    }
    return all;
}

// A timeline keeps only the largest stacks apart, so the region of the rest is unknown.
std::vector<Series> series_by_region(const JobProfile& job, const std::vector<Series>& by_stack) {
    const std::vector<std::string_view> regions = census::region::by_stack(job.catalogue);
    std::map<std::string_view, Series> by_region;
    for (const Series& part : by_stack) {
        const std::string_view name = part.stacks.empty() ? kRestName : regions[part.stacks.front()];
        by_region.try_emplace(name, Series{std::string(name), part.is_vague, {}}).first->second.add(part.bytes);
    }
    std::vector<Series> all;
    all.reserve(by_region.size());
    for (auto& [name, region] : by_region) all.push_back(std::move(region));
    return all;
}

// Those with most area come first, and the rest are one.
json bands_data(std::vector<Series> all) {
    std::ranges::stable_sort(all, std::greater<>(), &Series::area);
    json bands = json::array();
    const auto draw = [&](const Series& band) {
        bands.push_back(
            {{"name", band.name}, {"isVague", band.is_vague}, {"bytes", band.bytes}, {"stacks", band.stacks}});
    };
    Series rest{std::string(kRestName), true, {}};
    for (const Series& band : all) {
        if (bands.size() == kDrawnBands || (band.is_vague && band.name == kRestName)) {
            rest.add(band.bytes);
        } else {
            draw(band);
        }
    }
    if (!rest.bytes.empty()) draw(rest);
    return bands;
}

// A `History`. Most stacks change at few moments, so only the changes are listed.
json history_data(const std::vector<census::Census>& timeline, const std::vector<Series>& by_stack) {
    json data{{"totals", json::array()}, {"stacks", json::array()}};
    for (const census::Census& census : timeline) data["totals"].push_back(census.live_bytes);
    for (const Series& series : by_stack) {
        if (series.stacks.empty()) continue;
        std::vector<std::size_t> moments;
        BytesByMoment bytes;
        for (std::size_t moment = 0; moment < series.bytes.size(); ++moment) {
            if (series.bytes[moment] == (bytes.empty() ? 0 : bytes.back())) continue;
            moments.push_back(moment);
            bytes.push_back(series.bytes[moment]);
        }
        data["stacks"].push_back({{"stack", series.stacks.front()}, {"moments", moments}, {"bytes", bytes}});
    }
    return data;
}

}  // namespace

std::vector<census::StackId> makers_of(const JobProfile& job, const census::Band& band) {
    if (band.breakdown != Breakdown::Retainer) return band.stacks;
    std::vector<census::StackId> stacks;
    for (const census::Band& part : job.catalogue.bands)
        if (part.breakdown == Breakdown::Holding && part.kind == band.kind && !part.stacks.empty() &&
            std::ranges::equal(band.stacks, std::span(part.stacks).subspan(1)))
            stacks.push_back(part.stacks[0]);
    return stacks;
}

json timeline_data(const JobProfile& job) {
    json data{
        {"times", json::array()}, {"charts", json::array()}, {"marks", json::array()}, {"histories", json::object()}};
    for (const census::Census& census : job.timeline) data["times"].push_back(census.time_nanoseconds);
    for (const census::Mark& mark : job.marks)
        data["marks"].push_back(
            {{"label", mark.label}, {"time", mark.time_nanoseconds}, {"startsPhase", mark.starts_phase}});
    const auto add_chart = [&](std::string_view metric, Breakdown key, std::vector<Series> all) {
        if (all.empty()) return;
        data["charts"].push_back(
            {{"metric", metric}, {"key", key_name(job, key)}, {"bands", bands_data(std::move(all))}});
    };
    for (const std::string_view metric : {census::kResident, census::kLive}) {
        if (job.timeline_of(metric).size() != job.timeline.size()) continue;
        const std::vector<Series> stacks = series_of(job, bytes_by_band(job, metric, Breakdown::Stack));
        data["histories"][std::string(metric)] = history_data(job.timeline_of(metric), stacks);
        if (metric != census::kResident) continue;
        add_chart(metric, Breakdown::Region, series_by_region(job, stacks));
        add_chart(metric, Breakdown::Stack, stacks);
    }
    for (const census::BreakdownName& name : census::kBreakdownNames) {
        const Breakdown key = name.breakdown;
        if (!census::is_charted(key) || !has_breakdown(job, key)) continue;
        const bool is_from_ranks = key == Breakdown::Retainer && job.has_every_rank_whole();
        add_chart(census::kLive, key,
                  series_of(job, is_from_ranks ? retainers_of_ranks(job) : bytes_by_band(job, census::kLive, key)));
    }
    return data;
}

}  // namespace mc::report
