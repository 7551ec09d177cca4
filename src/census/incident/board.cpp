#include "census/incident/board.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <memory>

#include "census/store/whole_file.hpp"

namespace mc::census {
namespace {

const char* alarm_name(bool is_fatal) { return is_fatal ? "alarm" : "inquiry"; }
std::string testimony_prefix(std::uint64_t alarm) { return "testimony-" + std::to_string(alarm) + "-"; }
std::string with_rank(const std::string& prefix, Rank rank) { return prefix + std::to_string(number_of(rank)); }

template <class Record>
std::optional<Record> read_notice(const std::string& path) {
    Result<std::string> bytes = read_whole_file(path, "");
    return bytes ? decode_message<Record>(*bytes) : std::nullopt;
}

// A notice that cannot be written is missed by other hosts, which have deadlines for that.
bool write_notice(const std::string& path, const std::string& bytes) { return !replace_file(path, bytes); }

}  // namespace

// Leaves out the files that are still being written, whose names have a dot.
std::vector<std::string> Board::names_with(const std::string& prefix) const {
    std::vector<std::string> names;
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(journal_.folder().c_str()), closedir);
    while (const dirent* const entry = folder ? readdir(folder.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        if (name.starts_with(prefix) && name.find('.') == std::string_view::npos) names.emplace_back(name);
    }
    return names;
}

// Of several links to one name only one succeeds, on NFS too, and the file is whole from the first moment.
Alarm Board::raise(const Alarm& alarm) const {
    const std::string draft = path_of("draft-" + std::to_string(alarm.id));
    if (journal_.make_folder() || !write_notice(draft, encode_message(alarm))) return alarm;
    const std::string path = path_of(alarm_name(alarm.is_fatal()));
    if (link(draft.c_str(), path.c_str()) != 0 && errno != EEXIST && !standing(alarm.is_fatal()))
        std::rename(draft.c_str(), path.c_str());  // The file system has no links.
    unlink(draft.c_str());
    return standing(alarm.is_fatal()).value_or(alarm);
}

std::optional<Alarm> Board::standing(bool is_fatal) const {
    // Opening the folder makes an NFS client forget that the name was absent.
    const mpl::Descriptor folder(open(journal_.folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    return read_notice<Alarm>(path_of(alarm_name(is_fatal)));
}

void Board::withdraw(const Alarm& alarm) const {
    for (const std::string& name : names_with(testimony_prefix(alarm.id))) unlink(path_of(name).c_str());
    if (standing(alarm.is_fatal()) == alarm) unlink(path_of(alarm_name(alarm.is_fatal())).c_str());
    journal_.remove_if_empty();
}

void Board::post_testimonies(const std::vector<Testimony>& testimonies) const {
    if (testimonies.empty()) return;
    const Testimony& first = testimonies.front();
    write_notice(path_of(with_rank(testimony_prefix(first.alarm), first.rank)),
                 encode_message(Notice{testimonies, {}}));
}

std::vector<Testimony> Board::new_testimonies(const Alarm& alarm) {
    std::vector<Testimony> testimonies;
    for (const std::string& name : names_with(testimony_prefix(alarm.id))) {
        std::optional<Notice> notice = read_names_.contains(name) ? std::nullopt : read_notice<Notice>(path_of(name));
        if (!notice) continue;
        read_names_.insert(name);
        std::move(notice->testimonies.begin(), notice->testimonies.end(), std::back_inserter(testimonies));
    }
    return testimonies;
}

void Board::post_stalls(Rank host, const std::vector<Stall>& stalls) const {
    const std::string path = path_of(with_rank("stalls-", host));
    if (stalls.empty()) {
        unlink(path.c_str());
    } else {
        write_notice(path, encode_message(Notice{{}, stalls}));
    }
}

std::vector<Stall> Board::stalls() const {
    std::vector<Stall> stalls;
    for (const std::string& name : names_with("stalls-"))
        if (const std::optional<Notice> notice = read_notice<Notice>(path_of(name)))
            stalls.insert(stalls.end(), notice->stalls.begin(), notice->stalls.end());
    return stalls;
}

void Board::post_departure(Rank rank) const { write_notice(path_of(with_rank("departed-", rank)), ""); }

std::set<Rank> Board::departures() const {
    std::set<Rank> ranks;
    for (const std::string& name : names_with("departed-"))
        ranks.insert(static_cast<Rank>(std::strtoul(name.c_str() + name.find('-') + 1, nullptr, 10)));
    return ranks;
}

bool Board::claim_merge() const {
    const mpl::Descriptor claim(open(path_of("merger").c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
    return claim.number() >= 0;
}

}  // namespace mc::census
