#include "census/incident/board.hpp"

#include <algorithm>
#include <cstdlib>

namespace mc::census {
namespace {

constexpr const char* kRank0Mark = "rank-0";
constexpr const char* kOutcome = "outcome";

std::string merger_name(std::size_t ranks) { return "merger-" + std::to_string(ranks); }
const char* alarm_name(bool is_fatal) { return is_fatal ? "alarm" : "inquiry"; }
std::string testimony_prefix(std::uint64_t alarm) { return "testimony-" + std::to_string(alarm) + "-"; }
std::string with_rank(const std::string& prefix, Rank rank) { return prefix + std::to_string(number_of(rank)); }

std::uint32_t last_number_in(const std::string& name) {
    return static_cast<std::uint32_t>(std::strtoul(name.c_str() + (name.rfind('-') + 1), nullptr, 10));
}

template <class Record>
std::optional<Record> read_notice(const Journal& journal, const std::string& name) {
    const std::optional<std::string> bytes = journal.read_notice(name);
    return bytes ? decode_message<Record>(*bytes) : std::nullopt;
}

}  // namespace

std::vector<std::string> Board::names_with(const std::string& prefix) const {
    std::vector<std::string> names = journal_.notice_names();
    std::erase_if(names, [&](const std::string& name) { return !name.starts_with(prefix); });
    return names;
}

// A notice that cannot be written is missed by other hosts, which have deadlines for that.
Alarm Board::raise(const Alarm& alarm) const {
    if (journal_.make_folder()) return alarm;
    journal_.create_notice(alarm_name(alarm.is_fatal()), encode_message(alarm));
    return standing(alarm.is_fatal()).value_or(alarm);
}

std::optional<Alarm> Board::standing(bool is_fatal) const { return read_notice<Alarm>(journal_, alarm_name(is_fatal)); }

void Board::withdraw(const Alarm& alarm) const {
    for (const std::string& name : names_with(testimony_prefix(alarm.id))) journal_.remove_notice(name);
    if (standing(alarm.is_fatal()) == alarm) journal_.remove_notice(alarm_name(alarm.is_fatal()));
    journal_.remove_if_empty();
}

void Board::post_testimonies(const std::vector<Testimony>& testimonies) const {
    if (testimonies.empty()) return;
    const Testimony& first = testimonies.front();
    journal_.write_notice(with_rank(testimony_prefix(first.alarm), first.rank),
                          encode_message(Notice{testimonies, {}}));
}

std::vector<Testimony> Board::new_testimonies(const Alarm& alarm) {
    std::vector<Testimony> testimonies;
    for (const std::string& name : names_with(testimony_prefix(alarm.id))) {
        std::optional<Notice> notice = read_names_.contains(name) ? std::nullopt : read_notice<Notice>(journal_, name);
        if (!notice) continue;
        read_names_.insert(name);
        std::move(notice->testimonies.begin(), notice->testimonies.end(), std::back_inserter(testimonies));
    }
    return testimonies;
}

void Board::post_stalls(Rank host, const std::vector<Stall>& stalls) const {
    const std::string name = with_rank("stalls-", host);
    if (stalls.empty()) {
        journal_.remove_notice(name);
    } else {
        journal_.write_notice(name, encode_message(Notice{{}, stalls}));
    }
}

std::vector<Stall> Board::stalls() const {
    std::vector<Stall> stalls;
    for (const std::string& name : names_with("stalls-"))
        if (const std::optional<Notice> notice = read_notice<Notice>(journal_, name))
            stalls.insert(stalls.end(), notice->stalls.begin(), notice->stalls.end());
    return stalls;
}

void Board::post_departure(Rank rank) const { journal_.write_notice(with_rank("departed-", rank), ""); }

std::set<Rank> Board::departures() const {
    std::set<Rank> ranks;
    for (const std::string& name : names_with("departed-")) ranks.insert(Rank{last_number_in(name)});
    return ranks;
}

void Board::forget_departure(Rank rank) const {
    if (!journal_.read_notice(with_rank("departed-", rank))) return;
    journal_.remove_notice(with_rank("departed-", rank));
    for (const std::string& name : names_with("merger-")) journal_.remove_notice(name);
}

bool Board::claim_merge(std::size_t ranks) const { return journal_.create_notice(merger_name(ranks), ""); }

// A claim is empty until then.
void Board::finish_merge(std::size_t ranks) const { journal_.write_notice(merger_name(ranks), "done"); }

bool Board::has_smaller_merge(std::size_t ranks) const {
    return std::ranges::any_of(names_with("merger-"), [&](const std::string& name) {
        return last_number_in(name) < ranks && journal_.read_notice(name) == "";
    });
}

bool Board::post_rank_0_mark() const { return !journal_.make_folder() && journal_.write_notice(kRank0Mark, ""); }
bool Board::has_rank_0_mark() const { return journal_.read_notice(kRank0Mark).has_value(); }
void Board::remove_rank_0_mark() const { journal_.remove_notice(kRank0Mark); }

// The number is in the name, so that one listing gives the sum.
bool Board::post_yes_votes(Rank counter, std::uint32_t earlier, std::uint32_t count) const {
    return journal_.write_notice(
        with_rank("votes-", counter) + "-" + std::to_string(earlier) + "-" + std::to_string(count - earlier), "");
}

std::uint32_t Board::yes_votes() const {
    std::uint32_t sum = 0;
    for (const std::string& name : names_with("votes-")) sum += last_number_in(name);
    return sum;
}

void Board::remove_yes_votes() const {
    for (const std::string& name : names_with("votes-")) journal_.remove_notice(name);
}

std::optional<bool> Board::propose_outcome(bool outcome) const {
    journal_.create_notice(kOutcome, outcome ? kYes : kNo);
    return this->outcome();
}

std::optional<bool> Board::outcome() const {
    const std::optional<std::string> text = journal_.read_notice(kOutcome);
    return text ? std::optional(*text == kYes) : std::nullopt;
}

void Board::remove_vote() const {
    remove_yes_votes();
    journal_.remove_notice(kOutcome);
    journal_.remove_if_empty();
}

}  // namespace mc::census
