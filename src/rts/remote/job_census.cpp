// A census for which all ranks stop. Under --share-sparks it also explains what each keeps for the others: see
// Note [Holders across ranks].
#include <map>
#include <utility>

#include "rts/collection/collect.hpp"
#include "rts/remote/remote.hpp"

namespace mc::rts {
namespace {

using census::StepKind;
using remote::Topic;

// Garbage that is held by garbage on another rank takes a round for each rank on the way.
constexpr int kMostGarbageRounds = 8;

// For a census that the program did not ask for.
constexpr std::uint64_t kRunTimePerCensusTime = 20;

}  // namespace

void Remote::list_holdings() {
    holdings_ = holders_.holdings();
    const auto add = [&](const remote::RootTable& table, const std::string& name) {
        std::map<StackId, std::vector<Ref>> by_birth;
        table.for_each([&](remote::Slot /*slot*/, Ref object) { by_birth[object->birth].push_back(object); });
        for (const auto& [birth, objects] : by_birth) {
            holdings_.push_back(remote::make_holding({{{StepKind::Runtime, name}}, birth}, objects));
        }
    };
    add(letters_, "messages not yet received");
    add(copies_, "copies kept for stolen sparks");
    add(roots_, "transfers under way");
}

void Remote::note_retention(const census::Retention& retention) {
    if (is_in_census_ || !stealing_ || !remote::Holders::is_unexplained(retention)) return;
    if (!std::exchange(is_census_wanted_, true) && !link.is_root()) link.send(remote::Rank{0}, Topic::CensusWanted);
}

void Remote::take_census(const std::string& label) {
    due_census_ = label;
    if (stealing_) {
        remote::Packet packet{word_of(Topic::Census)};
        remote::append_text(packet, label);
        link.send_to_others(packet);
    }
    join_census();
}

void Remote::join_census() {
    const std::string label = std::exchange(due_census_, std::nullopt).value_or("");
    const std::uint64_t start_ns = mpl::wall_time_ns();
    is_in_census_ = true;
    if (stealing_ && link.size() > 1 && machine_.options.take_censuses) {
        collect_garbage_everywhere();
        holders_.resolve([&] { return poll(); });
    }
    if (machine_.observer != nullptr) machine_.observer->take_job_census(label);
    is_in_census_ = is_census_wanted_ = false;
    next_census_ns_ = start_ns + kRunTimePerCensusTime * (mpl::wall_time_ns() - start_ns);
}

// The observer is not told, as these heaps still hold what other ranks are about to release.
void Remote::collect_garbage_everywhere() {
    const auto settle = [&] { return link.settle([&] { return poll(); }); };
    Observer* const observer = std::exchange(machine_.observer, nullptr);
    Word sent = settle();
    std::optional<std::size_t> exports_collected;
    for (int round = 0; round < kMostGarbageRounds; ++round) {
        const std::size_t exports = shipping.addresses.export_count();
        if (std::exchange(exports_collected, exports) != exports) collect(machine_, Collection::Major);
        const Word earlier = std::exchange(sent, settle());
        if (sent == earlier) break;
    }
    machine_.observer = observer;
    list_holdings();
}

}  // namespace mc::rts
