#include "census/incident/board.hpp"

#include <cstdlib>

namespace mc::census {
namespace {

const char* alarm_name(bool is_fatal) { return is_fatal ? "alarm" : "inquiry"; }
std::string testimony_prefix(std::uint64_t alarm) { return "testimony-" + std::to_string(alarm) + "-"; }
std::string with_rank(const std::string& prefix, Rank rank) { return prefix + std::to_string(number_of(rank)); }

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
    for (const std::string& name : names_with("departed-"))
        ranks.insert(static_cast<Rank>(std::strtoul(name.c_str() + name.find('-') + 1, nullptr, 10)));
    return ranks;
}

bool Board::claim_merge() const { return journal_.create_notice("merger", ""); }

}  // namespace mc::census
