// The command that the user gave, as the monitor's child.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "mpl/channel.hpp"

namespace mc::native {

class Child {
public:
    // Call it before any thread is started. From then on the monitor takes none of the signals that are sent to a job:
    // they are the program's. A fault of its own still ends it. Throws std::system_error if there can be no child.
    Child(const std::string& path, std::vector<std::string> command, const std::string& preload_folder,
          const std::string& monitor_name);

    pid_t id() const { return id_; }

    // Readable once `reap` may have news.
    int news() const { return signals_.number(); }

    // The status, as waitpid gives it, once the child has ended.
    std::optional<int> reap();

private:
    pid_t id_ = 0;
    mpl::Descriptor signals_;
    mpl::Descriptor preload_folder_;
    std::optional<int> status_;
};

}  // namespace mc::native
