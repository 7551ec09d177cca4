// One job's folder in a journal: which of its files are ours, and whether the job has ended.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/store/folder.hpp"
#include "census/store/journal.hpp"
#include "census/store/rank_lock.hpp"

namespace mc::census {

inline constexpr std::string_view kJournalExtension = ".parts";

enum class JournalFile { Foreign, Part, Lock, Notice, Draft };

// The one rule for the names that mpicensus writes in a job's folder. A notice is a word of `kNoticeWords`, and then
// any numbers, each after a hyphen.
JournalFile kind_of_name(std::string_view name);
std::string part_name(Rank rank);
std::string lock_name(Rank rank);

std::string encode_part(const JournalPart& part);
std::optional<JournalPart> read_part(const Folder& job, const std::string& name);
std::vector<JournalPart> read_parts(const Folder& job);

// By the file system's clock.
std::chrono::nanoseconds modified(const struct stat& status);
std::optional<std::chrono::nanoseconds> last_journalled(const Folder& job);

// True only for a journal whose job is known to have ended.
bool has_job_ended(const Folder& job, const std::string& job_id);

// Each removes only plain files of `user` that have one of our names and, for a part or a lock, our first bytes.
void remove_journal_file(const Folder& job, const std::string& name, uid_t user);
void remove_journal_files(const Folder& job, uid_t user);

}  // namespace mc::census
