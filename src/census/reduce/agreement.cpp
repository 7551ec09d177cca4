#include "census/reduce/agreement.hpp"

namespace mc::census {

std::optional<Problem> first_problem(Collectives& job, const std::optional<Problem>& mine) {
    std::string message = mine ? mine->message : "";
    if (mine && !job.is_root()) message += " (on rank " + std::to_string(number_of(job.rank())) + ")";
    const auto keep_first = [&](const std::string& theirs) {
        if (message.empty()) message = theirs;
    };
    job.fold(keep_first, [&] { return message; });
    job.broadcast(message);
    return message.empty() ? std::nullopt : std::optional(Problem{message});
}

}  // namespace mc::census
