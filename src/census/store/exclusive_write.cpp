// The lock is the folder NAME.writing, with its holder's draft inside. A folder can be renamed only over an empty one,
// so one writer at a time gets it, also where there are no file locks or links. To break the lock of a writer that has
// died is to remove its draft. If that writer was only stopped, its rename then fails, and it starts again.
#include "census/store/exclusive_write.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

namespace mc::census {
namespace {

using std::chrono::steady_clock;

constexpr std::chrono::seconds kLongestHold(2);
constexpr std::chrono::seconds kLongestWait(10);
constexpr std::chrono::milliseconds kBetweenTries(5);
constexpr int kMostStarts = 3;
constexpr std::string_view kDraftStem = "draft";

bool is_held_by_draft(const std::vector<std::string>& names) {
    return names.size() == 1 && names[0] != kDraftStem && without_draft_suffix(names[0]) == kDraftStem;
}

// False if the name is taken by something that is not a lock, or time is up.
bool become_lock(const Folder& folder, const std::string& own, const std::string& lock, uid_t user) {
    const steady_clock::time_point deadline = steady_clock::now() + kLongestWait;
    std::vector<std::string> holder;
    for (auto held_since = steady_clock::now(); steady_clock::now() < deadline;) {
        const int error = folder.rename(own, lock);
        if (error != ENOTEMPTY && error != EEXIST) return error == 0;
        const Folder held = folder.subfolder(lock);
        if (std::vector<std::string> names = held.names(); names != holder) {
            holder = std::move(names);
            held_since = steady_clock::now();
        } else if (holder.empty()) {
            ::unlinkat(folder.descriptor(), lock.c_str(), AT_REMOVEDIR);  // Some servers rename over no folder at all.
        } else if (steady_clock::now() - held_since >= kLongestHold) {
            const std::optional<struct stat> status = held.status(holder[0]);
            if (!is_held_by_draft(holder) || (status && status->st_uid != user)) return false;
            held.remove(holder[0]);
        }
        std::this_thread::sleep_for(kBetweenTries);
    }
    return false;
}

int try_to_write(const Folder& folder, const std::string& name, std::string_view bytes,
                 const std::function<std::string(uid_t)>& choose) {
    std::string holding = draft_name(name);
    if (::mkdirat(folder.descriptor(), holding.c_str(), ACCESSPERMS) != 0) return errno;
    const Folder own = folder.subfolder(holding);
    const std::string draft = draft_name(std::string(kDraftStem));
    int error = own.create(draft, bytes);
    if (error == 0) {
        const std::optional<struct stat> status = own.status(draft);
        const uid_t user = status ? status->st_uid : ::geteuid();
        // Without the lock the choice is still right unless two jobs make it at one moment, which beats not writing.
        if (const std::string lock = name + ".writing"; become_lock(folder, holding, lock, user)) holding = lock;
        const std::string chosen = choose(user);
        if (!chosen.empty() && ::renameat(own.descriptor(), draft.c_str(), folder.descriptor(), chosen.c_str()) != 0)
            error = errno;
        own.remove(draft);
    }
    ::unlinkat(folder.descriptor(), holding.c_str(), AT_REMOVEDIR);
    return error;
}

}  // namespace

int write_exclusively(const Folder& folder, const std::string& name, std::string_view bytes,
                      const std::function<std::string(uid_t)>& choose) {
    if (folder.error() != 0) return folder.error();
    int error = ENOENT;
    for (int start = 0; start < kMostStarts && (error == ENOENT || error == ESTALE); ++start)
        error = try_to_write(folder, name, bytes, choose);
    return error;
}

}  // namespace mc::census
