#include "rts/remote/holders.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "rts/remote/claim_walk.hpp"
#include "rts/remote/unpacker.hpp"

namespace mc::rts::remote {
namespace {

using census::Step;
using census::StepKind;

constexpr std::string_view kUntraced = "a reference that is not yet traced";
constexpr std::uint64_t kLeastUnexplainedBytes = 100'000;

void append_step(Packet& packet, const Step& step) {
    packet.insert(packet.end(), {static_cast<Word>(step.kind), static_cast<Word>(step.maker.kind)});
    for (const std::string* text : {&step.name, &step.span, &step.maker.module, &step.maker.label, &step.maker.span}) {
        append_text(packet, *text);
    }
}

Step read_step(Reader& packet) {
    Step step{packet.next<StepKind>()};
    step.maker.kind = packet.next<census::FrameKind>();
    for (std::string* text : {&step.name, &step.span, &step.maker.module, &step.maker.label, &step.maker.span}) {
        *text = packet.text();
    }
    return step;
}

}  // namespace

Holding make_holding(Claim claim, std::span<const Ref> objects) {
    Holding holding{std::move(claim.path), std::make_unique<Word[]>(Array::words_for(objects.size()))};
    holding.array() = {{descriptor_of(Kind::MutableArray), claim.retainer}, objects.size()};
    std::ranges::copy(objects, holding.array().elements().begin());
    return holding;
}

std::vector<Holding> Holders::holdings() const {
    std::map<std::pair<std::uint32_t, Rank>, std::vector<Ref>> exports;
    addresses_.for_each_export([&](Slot /*slot*/, Ref object, const Addresses::Loan& loan) {
        exports[{loan.claim, loan.claim == 0 ? loan.first_holder : Rank{0}}].push_back(object);
    });
    std::vector<Holding> holdings;
    for (const auto& [key, objects] : exports) {
        const auto [claim, holder] = key;
        const std::vector<Step> untraced{{StepKind::Remote, rank_name(holder)},
                                         {StepKind::Runtime, std::string(kUntraced)}};
        holdings.push_back(make_holding(
            claim != 0 ? claims_[claim - 1] : Claim{untraced, sender_stack(machine_, link_, holder)}, objects));
    }
    return holdings;
}

bool Holders::is_unexplained(const census::Retention& retention) {
    std::uint64_t bytes = 0;
    for (const auto& holder : retention) {
        const bool is_untraced =
            holder.step.kind != StepKind::Data && holder.step.name.find(kUntraced) != std::string::npos;
        if (is_untraced) bytes += holder.retained_bytes;
    }
    return bytes >= kLeastUnexplainedBytes && bytes >= retention[census::kWholeHeap].retained_bytes / 10;
}

// The steps of its path, the cost centres of its retainer's stack, and the slots.
void Holders::send_claim(Rank owner, const Claim& claim, const std::vector<Slot>& slots) {
    Packet packet{word_of(Topic::Claim), claim.path.size()};
    for (const Step& step : claim.path) append_step(packet, step);
    std::vector<Word> centres;
    for (StackId stack = claim.retainer; stack != StackId::Main; stack = machine_.stacks[stack].parent) {
        centres.push_back(machine_.stacks[stack].cost_centre);
    }
    packet.push_back(centres.size());
    packet.insert(packet.end(), centres.rbegin(), centres.rend());
    packet.insert(packet.end(), slots.begin(), slots.end());
    link_.send(owner, std::move(packet));
}

void Holders::take_claim(Reader packet) {
    Received& received = received_.emplace_back(Received{{{}, StackId::Main}, {}});
    for (Word count = packet.next(); count != 0; --count) received.claim.path.push_back(read_step(packet));
    for (const Word centre : packet.counted_words()) {
        received.claim.retainer = machine_.stacks.push(received.claim.retainer, static_cast<std::uint32_t>(centre));
    }
    while (!packet.at_end()) received.slots.push_back(packet.next<Slot>());
}

void Holders::resolve(const std::function<bool()>& poll) {
    ClaimWalk walk(machine_, link_);
    claims_ = {{{{StepKind::Remote, "a cycle across ranks"}, {StepKind::Runtime, "garbage that no rank can free"}},
                StackId::Main}};
    constexpr std::uint32_t kUnclaimed = 1;
    addresses_.for_each_export(
        [&](Slot slot, Ref, const Addresses::Loan&) { addresses_.loan(slot).claim = kUnclaimed; });

    walk.from_own_roots();
    link_.settle([&] {
        const bool has_received = poll();
        for (auto& [claim, slots] : std::exchange(received_, {})) {
            std::erase_if(slots, [&](Slot slot) { return addresses_.loan(slot).claim != kUnclaimed; });
            if (slots.empty()) continue;
            claims_.push_back(claim);
            std::vector<Ref> objects;
            for (const Slot slot : slots) {
                addresses_.loan(slot).claim = static_cast<std::uint32_t>(claims_.size());
                objects.push_back(addresses_.exported(slot));
            }
            walk.from_claimed(claim, objects);
        }
        for (const auto& [key, slots] : walk.take_claims()) send_claim(key.first, key.second, slots);
        return has_received;
    });
}

}  // namespace mc::rts::remote
