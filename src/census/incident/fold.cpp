#include "census/incident/fold.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace mc::census {
namespace {

// What makes two calls the same. How deep a recursion has gone does not.
using Place = std::pair<Frame, std::uint32_t>;

Place place_of(const Call& call) { return {call.frame, call.cycle}; }

void add_rank(std::vector<Rank>& ranks, Rank rank) {
    if (ranks.empty() || ranks.back() != rank) ranks.push_back(rank);
}

class Remarks {
public:
    void add(Rank rank, const std::string& text) {
        if (text.empty()) return;
        const auto [entry, is_new] = positions_.try_emplace(text, remarks_.size());
        if (is_new) remarks_.push_back({{}, text});
        add_rank(remarks_[entry->second].ranks, rank);
    }

    std::vector<Remark> take() { return std::move(remarks_); }

private:
    std::map<std::string, std::size_t> positions_;
    std::vector<Remark> remarks_;
};

class Casualties {
public:
    void add(const Testimony& testimony, const LastWords& words, Backtrace stack) {
        Key key{{}, stack.empty() ? words.cause : "", words.exit_status};
        for (const Call& call : stack) std::get<0>(key).push_back(place_of(call));
        const auto [entry, is_new] = positions_.try_emplace(std::move(key), casualties_.size());
        if (is_new) {
            casualties_.push_back({{}, {}, words.cause, std::move(stack), {}});
            other_causes_.emplace_back();
        }
        Casualty& casualty = casualties_[entry->second];
        add_rank(casualty.ranks, testimony.rank);
        if (std::find(casualty.hosts.begin(), casualty.hosts.end(), testimony.host) == casualty.hosts.end())
            casualty.hosts.push_back(testimony.host);
        if (words.cause != casualty.cause) other_causes_[entry->second].add(testimony.rank, words.cause);
    }

    std::vector<Casualty> take() {
        for (std::size_t index = 0; index < casualties_.size(); ++index)
            casualties_[index].other_causes = other_causes_[index].take();
        return std::move(casualties_);
    }

private:
    using Key = std::tuple<std::vector<Place>, std::string, std::uint32_t>;

    std::map<Key, std::size_t> positions_;
    std::vector<Casualty> casualties_;
    std::vector<Remarks> other_causes_;
};

class CallTree {
public:
    void add(Rank rank, const Backtrace& stack) {
        std::size_t node = 0;
        std::uint32_t depth = 0;
        for (auto call = stack.rbegin(); call != stack.rend(); ++call, ++depth) {
            const auto [edge, is_new] = edges_.try_emplace({node, place_of(*call)}, nodes_.size());
            if (is_new) {
                nodes_[node].children.push_back(edge->second);
                nodes_.push_back({{depth, *call, call->repeats, {}}, {}});
            }
            node = edge->second;
            Branch& branch = nodes_[node].branch;
            branch.call.repeats = std::max(branch.call.repeats, call->repeats);
            branch.fewest_repeats = std::min(branch.fewest_repeats, call->repeats);
            add_rank(branch.ranks, rank);
        }
    }

    // Siblings come in the order of their lowest ranks.
    std::vector<Branch> take() {
        std::vector<Branch> preorder;
        for (std::vector<std::size_t> pending{0}; !pending.empty();) {
            Node& node = nodes_[pending.back()];
            if (pending.back() != 0) preorder.push_back(std::move(node.branch));
            pending.pop_back();
            pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
        }
        return preorder;
    }

private:
    struct Node {
        Branch branch;
        std::vector<std::size_t> children;
    };

    std::vector<Node> nodes_{1};
    std::map<std::pair<std::size_t, Place>, std::size_t> edges_;
};

}  // namespace

void excuse_bystanders(std::span<Testimony> testimonies) {
    const auto is_culprit = [](const Testimony& told) { return told.failure && !told.failure->is_mpi_error; };
    if (std::ranges::none_of(testimonies, is_culprit)) return;
    for (Testimony& testimony : testimonies) {
        if (!testimony.failure || !testimony.failure->is_mpi_error) continue;
        if (Backtrace& stack = testimony.failure->stack; !stack.empty())
            testimony.sighting.threads.push_back({std::move(stack)});
        testimony.state = "had an error from MPI";
        testimony.failure.reset();
    }
}

Incident fold_testimonies(const Alarm& alarm, std::span<const Testimony> testimonies, Symboliser* symboliser) {
    const bool wants_every_dump = alarm.kind == IncidentKind::Hang || alarm.kind == IncidentKind::Inquiry;
    BacktraceNamer namer(symboliser);
    Casualties casualties;
    CallTree tree;
    Remarks states;
    Remarks dumps;
    std::optional<std::uint32_t> first_status;
    bool is_cut_short = false;
    for (const Testimony& testimony : testimonies) {
        if (const std::optional<LastWords>& words = testimony.failure) {
            Backtrace stack = namer.named(words->stack);
            const Backtrace& interpreted = testimony.sighting.interpreted;
            stack.insert(stack.end(), interpreted.begin(), interpreted.end());
            casualties.add(testimony, *words, std::move(stack));
            dumps.add(testimony.rank, words->thread_dump);
            if (first_status.value_or(0) == 0) first_status = words->exit_status;
        } else if (!testimony.has_ended_well) {
            is_cut_short = true;
        }
        for (const ThreadStack& thread : testimony.sighting.threads)
            tree.add(testimony.rank, without_inside_of_mpi(namer.named(thread.calls)));
        states.add(testimony.rank, testimony.state);
        if (wants_every_dump) dumps.add(testimony.rank, testimony.sighting.thread_dump);
    }
    // The lowest rank's, since which of them failed first is a matter of chance. A rank fails with 0 by leaving
    // without MPI_Finalize, and that is the job's status only if it has cost no other rank its work.
    std::uint32_t status = alarm.exit_status;
    if (alarm.kind == IncidentKind::Failure) status = std::max(first_status.value_or(status), is_cut_short ? 1U : 0U);
    return {alarm.kind, alarm.headline, status, casualties.take(), tree.take(), states.take(), dumps.take()};
}

}  // namespace mc::census
