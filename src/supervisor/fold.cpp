#include "supervisor/fold.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "census/backtrace/incident_text.hpp"
#include "supervisor/memory_shortage.hpp"
#include "supervisor/waits/explanation.hpp"

namespace mc::supervisor {
namespace {

// What makes two calls the same. How deep a recursion has gone does not.
using Place = std::pair<census::Frame, std::uint32_t>;

Place place_of(const census::Call& call) { return {call.frame, call.cycle}; }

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

    std::vector<census::Remark> take() { return std::move(remarks_); }

private:
    std::map<std::string, std::size_t> positions_;
    std::vector<census::Remark> remarks_;
};

class FailureGroups {
public:
    void add(const RankReport& report, const FailureRecord& record, census::Backtrace stack) {
        Key key{{}, stack.empty() ? record.cause : "", record.exit_status};
        for (const census::Call& call : stack) std::get<0>(key).push_back(place_of(call));
        const auto [entry, is_new] = positions_.try_emplace(std::move(key), groups_.size());
        if (is_new) {
            groups_.push_back({{}, {}, record.cause, std::move(stack), {}});
            other_causes_.emplace_back();
        }
        census::FailureGroup& group = groups_[entry->second];
        add_rank(group.ranks, report.rank);
        if (std::find(group.hosts.begin(), group.hosts.end(), report.host) == group.hosts.end())
            group.hosts.push_back(report.host);
        if (record.cause != group.cause) other_causes_[entry->second].add(report.rank, record.cause);
    }

    std::vector<census::FailureGroup> take() {
        for (std::size_t index = 0; index < groups_.size(); ++index)
            groups_[index].other_causes = other_causes_[index].take();
        return std::move(groups_);
    }

private:
    using Key = std::tuple<std::vector<Place>, std::string, std::uint32_t>;

    std::map<Key, std::size_t> positions_;
    std::vector<census::FailureGroup> groups_;
    std::vector<Remarks> other_causes_;
};

class CallTree {
public:
    void add(Rank rank, const census::Backtrace& stack) {
        std::size_t node = 0;
        std::uint32_t depth = 0;
        for (auto call = stack.rbegin(); call != stack.rend(); ++call, ++depth) {
            const auto [edge, is_new] = edges_.try_emplace({node, place_of(*call)}, nodes_.size());
            if (is_new) {
                nodes_[node].children.push_back(edge->second);
                nodes_.push_back({{depth, *call, call->repeats, {}}, {}});
            }
            node = edge->second;
            census::Branch& branch = nodes_[node].branch;
            branch.call.repeats = std::max(branch.call.repeats, call->repeats);
            branch.fewest_repeats = std::min(branch.fewest_repeats, call->repeats);
            add_rank(branch.ranks, rank);
        }
    }

    // Siblings come in the order of their lowest ranks.
    std::vector<census::Branch> take() {
        std::vector<census::Branch> preorder;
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
        census::Branch branch;
        std::vector<std::size_t> children;
    };

    std::vector<Node> nodes_{1};
    std::map<std::pair<std::size_t, Place>, std::size_t> edges_;
};

// Only a rank that is computing needs its place.
std::vector<std::string> waits_among(std::span<const RankReport> reports, bool is_hang, census::BacktraceNamer& namer) {
    std::vector<RankView> ranks(reports.empty() ? 0 : number_of(reports.back().rank) + 1);
    for (const RankReport& report : reports) {
        RankView& view = ranks[number_of(report.rank)];
        if (report.has_ended_well) view.state = RankView::State::Finished;
        if (report.failure) view.state = RankView::State::Failed;
        const std::optional<census::RankWaits>& waits = report.sample.waits;
        if (waits) view.waits = &*waits;
        if (waits && waits->waits.empty() && !report.sample.threads.empty())
            view.place = census::place_text(namer.named(report.sample.threads.front().calls), census::kTime);
    }
    return explain_waits(ranks, is_hang);
}

}  // namespace

void discount_secondary_mpi_errors(std::span<RankReport> reports) {
    const auto is_primary = [](const RankReport& told) { return told.failure && !told.failure->is_mpi_error; };
    if (std::ranges::none_of(reports, is_primary)) return;
    for (RankReport& report : reports) {
        if (!report.failure || !report.failure->is_mpi_error) continue;
        if (census::Backtrace& stack = report.failure->stack; !stack.empty())
            report.sample.threads.push_back({std::move(stack)});
        report.state = "had an error from MPI";
        report.failure.reset();
    }
}

census::Incident fold_reports(const ReportRequest& request, std::span<const RankReport> reports,
                              census::Symboliser* symboliser) {
    const bool wants_every_dump =
        request.kind == census::IncidentKind::Hang || request.kind == census::IncidentKind::Inquiry;
    census::BacktraceNamer namer(symboliser);
    FailureGroups failures;
    CallTree tree;
    Remarks states;
    Remarks dumps;
    std::optional<std::uint32_t> first_status;
    bool is_cut_short = false;
    for (const RankReport& report : reports) {
        if (const std::optional<FailureRecord>& record = report.failure) {
            census::Backtrace stack = namer.named(record->stack);
            const census::Backtrace& interpreted = report.sample.interpreted;
            if (!interpreted.empty()) stack = census::without_foreign_caller(std::move(stack));
            stack.insert(stack.end(), interpreted.begin(), interpreted.end());
            failures.add(report, *record, std::move(stack));
            dumps.add(report.rank, record->thread_dump);
            if (first_status.value_or(0) == 0) first_status = record->exit_status;
        } else if (!report.has_ended_well) {
            is_cut_short = true;
        }
        for (const ThreadStack& thread : report.sample.threads)
            tree.add(report.rank, census::without_inside_of_mpi(namer.named(thread.calls)));
        states.add(report.rank, report.state);
        if (wants_every_dump) dumps.add(report.rank, report.sample.thread_dump);
    }
    // The lowest rank's, since which of them failed first is a matter of chance. A rank fails with 0 by leaving
    // without MPI_Finalize, and that is the job's status only if it has cost no other rank its work.
    std::uint32_t status = request.exit_status;
    if (request.kind == census::IncidentKind::Failure)
        status = std::max(first_status.value_or(status), is_cut_short ? 1U : 0U);
    census::Incident incident{request.kind, request.headline, status,      failures.take(),
                              tree.take(),  states.take(),    dumps.take()};
    incident.waits = waits_among(reports, request.kind == census::IncidentKind::Hang, namer);
    if (request.is_fatal()) name_failed_allocations(incident, reports, namer);
    return incident;
}

}  // namespace mc::supervisor
