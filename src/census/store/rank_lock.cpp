#include "census/store/rank_lock.hpp"

#include <fcntl.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "census/store/protobuf.hpp"

namespace mc::census {

template <>
struct Schema<RankLock> {
    static void visit(auto& lock, auto&& field) {
        field(1, lock.job_id);
        field(2, lock.job_size);
        field(3, lock.holder);
        field(4, lock.scope);
        field(5, lock.earlier_profile);
        field(6, lock.earlier_jobs);
    }
};

namespace {

// On the disks of one host, or with locks that always reach the server.
constexpr std::array<std::string_view, 10> kTypesWithSharedLocks{"ext2", "ext3", "ext4",  "xfs",  "btrfs",
                                                                 "zfs",  "f2fs", "tmpfs", "gpfs", "ceph"};

LockScope lock_scope_in(const Folder& folder) {
    const std::optional<struct stat> status = folder.status(".");
    if (!status) return LockScope::Host;
    const std::string device = std::to_string(major(status->st_dev)) + ":" + std::to_string(minor(status->st_dev));
    std::ifstream mounts("/proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        std::istringstream fields(line);
        std::string word;
        if (!(fields >> word >> word >> word) || word != device) continue;
        while (word != "-" && fields >> word) {
        }
        std::string type;
        std::string options;
        if (fields >> type >> word >> options) return lock_scope_of_mount(type, options);
    }
    return LockScope::Host;
}

struct flock whole_file_lock() {
    struct flock range {};
    range.l_type = F_WRLCK;
    return range;
}

// The lock belongs to the open file, so it lasts when the same process opens and closes the file again.
bool lock_file(const mpl::Descriptor& file) {
    struct flock range = whole_file_lock();
    return ::fcntl(file.number(), F_OFD_SETLK, &range) == 0;
}

}  // namespace

LockScope lock_scope_of_mount(std::string_view type, const std::string& options) {
    const auto has = [&](const std::string& option) {
        return ("," + options + ",").find("," + option + ",") != std::string::npos;
    };
    const bool is_shared = std::ranges::count(kTypesWithSharedLocks, type) > 0 || (type == "lustre" && has("flock")) ||
                           ((type == "nfs" || type == "nfs4") && has("local_lock=none") && !has("nolock"));
    return is_shared ? LockScope::EveryHost : LockScope::Host;
}

// The file is locked before it has its name, so it is never seen unlocked while its holder runs.
int take_rank_lock(const Folder& folder, const std::string& name, RankLock lock, mpl::Descriptor& held) {
    lock.holder = this_process();
    for (const LockScope scope : {lock_scope_in(folder), LockScope::Nobody}) {
        lock.scope = scope;
        const std::string draft = draft_name(name);
        if (const int error = folder.create(draft, std::string(kLockMagic) + protobuf::encode(lock))) return error;
        held = folder.open_file(draft, O_RDWR);
        const bool is_as_written = scope == LockScope::Nobody || lock_file(held);
        const int error = is_as_written ? folder.rename(draft, name) : 0;
        if (is_as_written && error == 0) break;
        held = mpl::Descriptor();
        folder.remove(draft);
        if (error != 0) return error;
    }
    return 0;
}

std::optional<RankLock> read_rank_lock(const Folder& folder, const std::string& name) {
    const std::optional<std::string> bytes = folder.read(name);
    if (!bytes || !bytes->starts_with(kLockMagic)) return std::nullopt;
    return protobuf::if_well_formed<RankLock>(std::string_view(*bytes).substr(kLockMagic.size()));
}

Liveness liveness_of_holder(const Folder& folder, const std::string& name, const RankLock& lock) {
    if (const Liveness liveness = liveness_of(lock.holder); liveness != Liveness::Unknown) return liveness;
    struct flock range = whole_file_lock();
    if (::fcntl(folder.open_file(name, O_RDONLY).number(), F_OFD_GETLK, &range) != 0) return Liveness::Unknown;
    if (range.l_type != F_UNLCK) return Liveness::Running;
    const bool would_be_seen = is_on_this_host(lock.holder)
                                   ? lock.scope != LockScope::Nobody
                                   : lock.scope == LockScope::EveryHost && lock_scope_in(folder) == lock.scope;
    return would_be_seen ? Liveness::Ended : Liveness::Unknown;
}

}  // namespace mc::census
