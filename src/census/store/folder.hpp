// An open folder. Nothing here follows a symbolic link in it, or is misled if its path comes to name something else.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mpl/channel.hpp"

namespace mc::census {

// A call that gives an `int` gives 0 or an `errno`. Every call on a folder that could not be opened fails.
class Folder {
public:
    static Folder open(const std::string& path);
    static Folder open_following_own_link(const std::string& path);  // One that this user has made.
    static Folder open_following_link(const std::string& path);
    Folder subfolder(const std::string& name) const;

    int error() const { return error_; }  // Of opening it.
    int descriptor() const { return descriptor_.number(); }

    std::vector<std::string> names() const;
    std::optional<struct stat> status(const std::string& name) const;

    // These find only plain files.
    mpl::Descriptor open_file(const std::string& name, int access) const;
    std::optional<std::string> read(const std::string& name, std::size_t most_bytes = std::size_t{1} << 30) const;

    // The name must be free, and is free again after a failure.
    int create(const std::string& name, std::string_view bytes) const;
    // Writes a draft and renames it.
    int replace(const std::string& name, std::string_view bytes) const;
    int rename(const std::string& from, const std::string& to) const;
    void remove(const std::string& name) const;

private:
    Folder(int parent, const std::string& name, int flags);

    mpl::Descriptor descriptor_;
    int error_;
};

// A new name under which to write the file before it is renamed.
std::string draft_name(const std::string& name);
// The name that a draft is for. Any other name is given back as it is.
std::string_view without_draft_suffix(std::string_view name);

bool is_number(std::string_view text);

}  // namespace mc::census
