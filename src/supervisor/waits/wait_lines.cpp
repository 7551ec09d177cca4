#include "supervisor/waits/wait_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "census/profile/rank_text.hpp"
#include "census/text/escaping.hpp"
#include "census/text/units.hpp"

namespace mc::supervisor {
namespace {

using census::Operation;
using census::OperationKind;
using census::Rank;

constexpr std::size_t kLinesInFull = 8;
constexpr std::size_t kOperationsInLine = 4;
constexpr std::size_t kRanksTextWidth = 60;

// How a line names a rank's peers, from the most exact.
enum Detail : std::uint8_t { kByNumber, kByDistance, kNotAtAll };

// What is said of a rank, after its name.
struct Statement {
    Rank rank{};
    std::string_view singular_verb;
    std::string_view plural_verb;
    std::array<std::string, 3> rest{};  // In each `Detail`.
};

struct Fold {
    std::vector<std::size_t> statements;  // Rising.
    Detail detail = kByNumber;
};

// A fold that has several ranks stays, unless detail is given up altogether.
std::vector<Fold> folded(const std::vector<Fold>& folds, std::span<const Statement> statements, Detail detail) {
    std::vector<Fold> fewer;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> positions;
    for (const Fold& fold : folds) {
        const Statement& first = statements[fold.statements.front()];
        const bool stays =
            detail == kByDistance ? fold.statements.size() > 1 : detail == kNotAtAll && fewer.size() < kLinesInFull / 2;
        const std::size_t position =
            stays ? fewer.size()
                  : positions.try_emplace({first.plural_verb, first.rest[detail]}, fewer.size()).first->second;
        if (position == fewer.size()) {
            fewer.push_back(fold);
        } else {
            fewer[position].detail = detail;
            std::ranges::copy(fold.statements, std::back_inserter(fewer[position].statements));
        }
    }
    return fewer;
}

std::vector<std::string> lines_of(std::span<const Statement> statements) {
    std::vector<Fold> folds;
    folds.reserve(statements.size());
    for (std::size_t index = 0; index < statements.size(); ++index) folds.push_back({{index}});
    for (const Detail detail : {kByNumber, kByDistance, kNotAtAll})
        if (detail == kByNumber || folds.size() > kLinesInFull) folds = folded(folds, statements, detail);

    std::vector<std::string> lines;
    for (const Fold& fold : folds) {
        std::vector<Rank> ranks;
        ranks.reserve(fold.statements.size());
        for (const std::size_t index : fold.statements) ranks.push_back(statements[index].rank);
        std::ranges::sort(ranks);
        ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
        const Statement& first = statements[fold.statements.front()];
        const bool is_plural = ranks.size() > 1;
        lines.push_back(fmt::format("{} {}{} {}", short_ranks_text(ranks),
                                    is_plural && fold.detail == kByDistance ? "each " : "",
                                    is_plural ? first.plural_verb : first.singular_verb, first.rest[fold.detail]));
    }
    return lines;
}

// Distances go round the job, as in a ring.
std::string peer_text(Rank rank, std::optional<Rank> peer, std::size_t job_size, Detail detail) {
    if (!peer) return "any rank";
    if (detail == kByNumber) return census::rank_text(*peer);
    const std::size_t above = (number_of(*peer) + job_size - number_of(rank)) % job_size;
    if (above == 0) return "itself";
    if (above == 1) return "the next rank";
    if (above == job_size - 1) return "the previous rank";
    return above <= job_size / 2 ? fmt::format("the rank {} above it", above)
                                 : fmt::format("the rank {} below it", job_size - above);
}

class WaitWords {
public:
    WaitWords(const JobWaits& job, std::size_t job_size) : job_(job), job_size_(job_size) {}

    std::string text_of(const OpenWait& open, Detail detail) {
        const census::Wait& wait = *open.wait;
        std::string text = (wait.is_polling ? "in a loop of " : "in ") + wait.call;
        if (open.operations.empty()) return text;
        if (detail == kNotAtAll) return text + " for other ranks";
        if (const Operation& first = *open.operations.front();
            first.kind == OperationKind::Collective && first.call == wait.call) {
            const std::string& awaited = awaited_in(first);
            return text + " on " + communicator_text(job_, open.rank, first.communicator) +
                   (awaited.empty() ? "" : " for " + awaited);
        }
        std::vector<std::string> parts;
        for (const Operation* const operation :
             std::span(open.operations).first(std::min(open.operations.size(), kOperationsInLine)))
            parts.push_back(text_of(open.rank, *operation, detail));
        if (parts.size() < open.operations.size())
            parts.push_back(census::counted(open.operations.size() - parts.size(), "other operation"));
        return text + " for " + census::joined(parts, wait.needs_all ? ", and for " : ", or for ");
    }

private:
    std::string text_of(Rank rank, const Operation& operation, Detail detail) {
        const std::string communicator = communicator_text(job_, rank, operation.communicator);
        const std::string peer = peer_text(rank, operation.peer, job_size_, detail);
        const std::string tag = operation.tag ? fmt::format("tag {}", *operation.tag) : "any tag";
        switch (operation.kind) {
        case OperationKind::Receive: return fmt::format("a message from {} with {} on {}", peer, tag, communicator);
        case OperationKind::Send: return fmt::format("{} to receive a message with {} on {}", peer, tag, communicator);
        case OperationKind::Collective: break;
        }
        const std::string& awaited = awaited_in(operation);
        return fmt::format("{}{} on {}", awaited.empty() ? "" : awaited + " to call ", operation.call, communicator);
    }

    // Those that have not come, and those that have called something else.
    const std::string& awaited_in(const Operation& operation) {
        const CollectiveRound* const round = job_.collectives().round_of(operation);
        const auto [entry, is_new] = awaited_.try_emplace({round, operation.call});
        if (!is_new || round == nullptr) return entry->second;
        std::vector<Rank> ranks = round->absent;
        for (const auto& [call, callers] : round->callers)
            if (call != operation.call && call + "_c" != operation.call && !call.starts_with(operation.call + " "))
                std::ranges::copy(callers, std::back_inserter(ranks));
        std::ranges::sort(ranks);
        if (!ranks.empty()) entry->second = short_ranks_text(ranks);
        return entry->second;
    }

    const JobWaits& job_;
    std::size_t job_size_;
    std::map<std::pair<const CollectiveRound*, std::string>, std::string> awaited_;
};

}  // namespace

std::string short_ranks_text(const std::vector<Rank>& rising) {
    std::string text = census::ranks_text(rising);
    if (text.size() <= kRanksTextWidth) return text;
    return fmt::format("{},... ({} in all)", text.substr(0, text.rfind(',', kRanksTextWidth)),
                       census::grouped_digits(rising.size()));
}

std::string communicator_text(const JobWaits& job, Rank rank, std::uint64_t communicator) {
    const census::Communicator* const own = job.collectives().communicator_of(rank, communicator);
    return own != nullptr && !own->name.empty() ? census::escaped(own->name) : "an unknown communicator";
}

std::vector<std::string> lines_of_waits(const JobWaits& job, std::span<const RankView> ranks,
                                        std::span<const OpenWait* const> waits) {
    WaitWords words(job, ranks.size());
    std::vector<Statement> statements;
    for (const OpenWait* const open : waits) {
        const bool has_failed = ranks[number_of(open->rank)].state == RankView::State::Failed;
        if (has_failed && open->operations.empty()) continue;  // Its backtrace says as much.
        statements.push_back({open->rank, has_failed ? "was waiting" : "waits", has_failed ? "were waiting" : "wait"});
        for (const Detail detail : {kByNumber, kByDistance, kNotAtAll})
            statements.back().rest[detail] = words.text_of(*open, detail);
    }
    return lines_of(statements);
}

std::vector<std::string> lines_of_messages(const JobWaits& job, std::size_t job_size,
                                           std::span<const UnmatchedMessages> messages) {
    std::vector<Statement> statements;
    for (const auto& [envelope, destination, count] : messages) {
        Statement& statement = statements.emplace_back(Statement{envelope.source, "sent", "sent"});
        const std::string name = communicator_text(job, envelope.source, envelope.communicator);
        for (const Detail detail : {kByNumber, kByDistance})
            statement.rest[detail] =
                fmt::format("{} {} with tag {} on {}, which no receive matches",
                            peer_text(envelope.source, destination, job_size, detail),
                            count == 1 ? "a message" : census::counted(count, "message"), envelope.tag, name);
        statement.rest[kNotAtAll] = "other messages that no receive matches";
    }
    return lines_of(statements);
}

}  // namespace mc::supervisor
