// The file RANK.lock in a job's folder, by which other jobs tell whether that rank is still running.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/store/folder.hpp"
#include "census/store/process_identity.hpp"

namespace mc::census {

inline constexpr std::string_view kLockMagic = "\x89mpicensus-lock\r\n\x1a\n\x01";

// Who can see a lock. The numbers are stored in files.
enum class LockScope : std::uint32_t { Nobody = 0, Host = 1, EveryHost = 2 };

struct RankLock {
    std::string job_id;
    std::uint32_t job_size = 1;
    ProcessIdentity holder{};
    LockScope scope = LockScope::Nobody;
    std::uint64_t earlier_profile = 0;        // Its fingerprint, when the job began.
    std::vector<std::string> earlier_jobs{};  // Those with a journal that did not run then. Only rank 0 lists them.
};

// Fills in the holder and the scope, and writes the file, which is locked while `held` is open. Gives 0 or an `errno`.
int take_rank_lock(const Folder& folder, const std::string& name, RankLock lock, mpl::Descriptor& held);

std::optional<RankLock> read_rank_lock(const Folder& folder, const std::string& name);

// No clock plays a part: a rank that is stopped writes nothing for as long as it is.
Liveness liveness_of_holder(const Folder& folder, const std::string& name, const RankLock& lock);

// From a mount's type and options, as /proc/self/mountinfo has them.
LockScope lock_scope_of_mount(std::string_view type, const std::string& options);

}  // namespace mc::census
