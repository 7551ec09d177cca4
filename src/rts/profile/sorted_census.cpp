#include "rts/profile/sorted_census.hpp"

#include <random>

#include "census/heap/retainers.hpp"
#include "rts/profile/haskell_graph.hpp"
#include "rts/profile/readings.hpp"

namespace mc::rts {
namespace {

// After each so many censuses with biography, they are taken half as often.
constexpr std::size_t kCensusesPerHalving = 500;
constexpr std::size_t kRecentSorts = 1024;

Word* stamp_of(const Program& program, Closure& object) {
    const Descriptor& descriptor = program.describe(object);
    return has_stamp(descriptor) ? object.words() + descriptor.size_words - 1 : nullptr;
}

}  // namespace

SortedCensus::SortedCensus(const Machine& machine, const Lines& lines)
    : machine_(machine), lines_(lines), cohorts_(std::random_device()()) {}

void SortedCensus::note_use(Closure& object, std::size_t size_words) {
    Word* const stamp = size_words == 0 ? stamp_of(machine_.program, object) : object.words() + size_words - 1;
    if (stamp != nullptr) cohorts_.note_use(*stamp, static_cast<std::size_t>(stamp - object.words()) * kWordBytes);
}

bool SortedCensus::is_skipped(bool is_peak) {
    const std::size_t halvings = held_back_times_ns_.size() / kCensusesPerHalving;
    if (!is_peak && ++skipped_count_ >> halvings == 0) return true;
    skipped_count_ = 0;
    return false;
}

SortId SortedCensus::sort_id(const Sort& sort) {
    const auto [place, is_new] =
        sort_ids_.try_emplace({sort.birth, sort.shape, sort.retainers}, static_cast<SortId>(sorts_.size()));
    if (is_new) {
        sorts_.push_back(sort);
        passes_filters_.push_back(passes_filters(machine_, sort));
    }
    return place->second;
}

// Gives each object that counts, with its sort.
void SortedCensus::sweep(bool finds_retainers, auto&& visit) {
    // The retainer pass has one copy of each set, whose address is good for as long as the sweep.
    struct Recent {
        std::tuple<census::StackId, std::uint32_t, const Retainers*> key{kSystemHolder, 0, nullptr};
        SortId sort = 0;
    };
    std::vector<Recent> recents(kRecentSorts);
    const auto classify = [&](Closure* object, std::uint64_t bytes, census::StackId birth, const Retainers* set) {
        if (bytes == 0) return;
        const std::uint32_t shape = Program::descriptor_index(*object);
        Recent& recent = recents[(birth * 31 + shape + reinterpret_cast<Word>(set) / kWordBytes) % kRecentSorts];
        if (const std::tuple key(birth, shape, set); recent.key != key)
            recent = {key, sort_id({birth, shape, set != nullptr ? &*retainer_sets_.insert(*set).first : nullptr})};
        visit(*object, recent.sort, bytes);
    };
    HaskellGraph graph(machine_);
    if (!finds_retainers) {
        return graph.for_each_object([&](Closure* object, std::uint64_t bytes) {
            classify(object, bytes, HaskellGraph::label(object), nullptr);
        });
    }
    census::RetainerPass(graph, machine_.options.max_retainer_set_size)
        .run([&](Closure* object, std::uint64_t bytes, census::StackId birth, const Retainers& set) {
            classify(object, bytes, birth, &set);
        });
}

void SortedCensus::take(census::Recorder& recorder, std::uint64_t time_ns, bool finds_retainers, bool is_peak) {
    if (machine_.options.track_biography) {
        if (is_skipped(is_peak)) return;
        sweep(finds_retainers, [&](Closure& object, SortId sort, std::uint64_t bytes) {
            cohorts_.count(stamp_of(machine_.program, object), sort, bytes);
        });
        held_back_times_ns_.push_back(time_ns);
        return cohorts_.end_census();
    }
    std::vector<Portion> portions;
    sweep(finds_retainers, [&](Closure&, SortId sort, std::uint64_t bytes) {
        if (sort >= portions.size()) portions.resize(sort + 1);
        portions[sort].sort = sort;
        portions[sort].bytes += bytes;
    });
    recorder.add_census(time_ns, readings(portions));
}

void SortedCensus::record_held_back(census::Recorder& recorder) const {
    auto time_ns = held_back_times_ns_.begin();
    cohorts_.replay([&](std::span<const Portion> portions) { recorder.add_census(*time_ns++, readings(portions)); });
}

std::vector<census::Reading> SortedCensus::readings(std::span<const Portion> portions) const {
    census::Tally tally{0, std::vector<std::uint64_t>(machine_.stacks.nodes().size(), 0),
                        std::vector<std::uint64_t>(machine_.program.descriptors().size(), 0)};
    std::vector<census::Holding> holdings;
    std::vector<census::Reading> phases;
    for (const auto& [id, phase, bytes] : portions) {
        if (bytes == 0 || !passes_filters_[id] || !passes_filters(machine_.options, phase)) continue;
        const Sort& sort = sorts_[id];
        tally.bytes_by_stack[sort.birth] += bytes;
        tally.bytes_by_shape[sort.shape] += bytes;
        if (sort.retainers != nullptr) holdings.push_back({sort.birth, *sort.retainers, bytes});
        if (machine_.options.track_biography)
            phases.push_back(
                {{.breakdown = census::Breakdown::Biography, .name = kPhaseNames[static_cast<std::size_t>(phase)]},
                 bytes});
    }
    std::vector<census::Reading> all = readings_of(machine_, lines_, tally, holdings);
    all.insert(all.end(), phases.begin(), phases.end());
    return all;
}

}  // namespace mc::rts
