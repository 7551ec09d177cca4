#include "native/monitor/relayed_reduce.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "census/reduce/reduce.hpp"
#include "census/store/protobuf.hpp"
#include "census/symbols/named_profile.hpp"
#include "native/protocol/relay_messages.hpp"

namespace mc::native {
namespace {

class RelayedCollectives final : public census::Collectives {
public:
    explicit RelayedCollectives(int socket) : socket_(socket) {
        send_parcel(socket_, Word::Agreed);
        receive_into(std::span<std::uint64_t>(position_));
    }

    census::Rank rank() const override { return static_cast<census::Rank>(position_[0]); }
    std::size_t size() const override { return position_[1]; }

    void barrier() override {
        send_parcel(socket_, Word::Barrier);
        receive_parcel(socket_);
    }

    void broadcast(std::string& bytes) override {
        send_parcel(socket_, Word::Broadcast, bytes);
        bytes = receive_parcel(socket_).bytes;
    }

    void fold(const Absorb& absorb, const Emit& emit) override {
        send_parcel(socket_, Word::Fold);
        for (Parcel parcel; (parcel = receive_parcel(socket_)).word != Word::Done;)
            parcel.word == Word::Absorb ? absorb(parcel.bytes) : send_parcel(socket_, Word::Done, emit());
    }

    void merge_figures(std::span<census::Figure> figures) override {
        send_parcel(socket_, Word::MergeFigures, as_text(figures));
        receive_into(figures);
    }

    void add_up(std::span<std::uint64_t> numbers) override {
        send_parcel(socket_, Word::AddUp, as_text(numbers));
        receive_into(numbers);
    }

private:
    template <class T>
    void receive_into(std::span<T> items) const {
        receive_parcel(socket_).bytes.copy(reinterpret_cast<char*>(items.data()), items.size_bytes());
    }

    int socket_;
    std::array<std::uint64_t, 2> position_{};
};

// On the wire, each unnamed frame is followed by its calls.
std::string encode_names(const census::FrameNames& names) {
    census::Catalogue list;
    list.frames.clear();
    for (const auto& [frame, calls] : names) {
        list.frames.push_back(frame);
        list.frames.insert(list.frames.end(), calls.begin(), calls.end());
    }
    return census::protobuf::encode(list);
}

void add_encoded_names(census::FrameNames& names, const std::string& bytes) {
    std::vector<census::Frame>* calls = nullptr;
    for (census::Frame& frame : census::protobuf::decode<census::Catalogue>(bytes).frames) {
        if (census::is_unnamed(frame)) {
            calls = &names[frame];
        } else if (calls != nullptr) {
            calls->push_back(std::move(frame));
        }
    }
}

census::FrameNames agree_on_names(census::Collectives& job, const census::RawProfile& mine) {
    census::FrameNames names;
    census::add_unnamed_frames(names, mine);
    job.fold([&](const std::string& theirs) { add_encoded_names(names, theirs); }, [&] { return encode_names(names); });
    if (census::Symboliser symboliser; job.is_root()) census::find_names(names, symboliser);
    std::string agreed = job.is_root() ? encode_names(names) : "";
    job.broadcast(agreed);
    if (!job.is_root()) add_encoded_names(names, agreed);
    return names;
}

// Ranks start at different times but have just met, so each counts from the start of the one that has run longest.
void agree_on_epoch(census::Collectives& job, census::RawProfile& mine) {
    std::uint64_t longest = mine.totals.end_nanoseconds;
    job.fold([&](const std::string& theirs) { longest = std::max<std::uint64_t>(longest, std::stoull(theirs)); },
             [&] { return std::to_string(longest); });
    std::string agreed = std::to_string(longest);
    job.broadcast(agreed);

    const std::uint64_t delay = std::stoull(agreed) - mine.totals.end_nanoseconds;
    mine.totals.end_nanoseconds += delay;
    mine.totals.peak_nanoseconds += delay;
    for (census::Census& census : mine.timeline) census.time_nanoseconds += delay;
    for (census::MetricTimeline& timeline : mine.metric_timelines)
        for (census::Census& census : timeline.censuses) census.time_nanoseconds += delay;
    for (census::Mark& mark : mine.marks) mark.time_nanoseconds += delay;
    for (const std::string_view time : {census::counter::kResidentPeakTime, census::counter::kLastRefusalTime})
        if (const std::uint64_t own = mine.totals.counters[time]; own > 0) mine.totals.counters.set(time, own + delay);
}

}  // namespace

bool has_loaded_relay(int socket) {
    try {
        return receive_parcel(socket).word == Word::Loaded;
    } catch (const OtherEndClosed&) {
        return false;
    }
}

void dismiss_relay(int socket) { send_parcel(socket, Word::Leave); }

std::unique_ptr<census::Collectives> relayed_collectives(int socket) {
    return std::make_unique<RelayedCollectives>(socket);
}

std::optional<census::JobProfile> reduce_unnamed(census::Collectives& job, census::Invocation invocation,
                                                 census::RawProfile mine) {
    mine.totals.rank = job.rank();
    agree_on_epoch(job, mine);
    const census::FrameNames names = agree_on_names(job, mine);
    census::RankProfile named = census::named_profile(std::move(mine), names);
    return census::reduce(job, std::move(invocation), std::move(named));
}

supervisor::MergeRecord agree_on_record(census::Collectives& job, const supervisor::Delivery& delivery,
                                        bool shares_journal) {
    std::array<std::uint64_t, 1> sharers{shares_journal ? 1U : 0U};
    job.add_up(sharers);
    const bool keeps_journal = job.is_root() && sharers[0] == job.size() && !delivery.unwritten;
    std::string agreed = std::to_string(keeps_journal ? std::random_device()() | 1U : 0U) + " " +
                         (delivery.unwritten ? delivery.unwritten->message : "");
    job.broadcast(agreed);
    return {static_cast<std::uint32_t>(std::stoul(agreed)), agreed.substr(agreed.find(' ') + 1), delivery.text};
}

// The least amounts are above what MPI_Finalize and the program's exit use.
bool has_grown(const census::RankTotals& merged, const census::RankTotals& last) {
    const auto exceeds = [](std::uint64_t now, std::uint64_t then, std::uint64_t least) {
        return now > then + std::max(least, then / 50);
    };
    const auto has_more = [&](std::string_view metric, std::uint64_t least) {
        return exceeds(last.metrics[metric], merged.metrics[metric], least);
    };
    return exceeds(last.peak_bytes, merged.peak_bytes, 500'000) ||
           exceeds(last.max_resident_bytes, merged.max_resident_bytes, 2'000'000) ||
           has_more(census::kAllocated, 2'000'000) || has_more(census::kTime, 100'000'000) ||
           last.counters[census::counter::kRefusals] > merged.counters[census::counter::kRefusals];
}

}  // namespace mc::native
