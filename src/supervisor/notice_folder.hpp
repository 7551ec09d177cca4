// The folder that holds a file mailbox's messages.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "census/store/journal.hpp"

namespace mc::supervisor {

// The members are as those for notices in `census::Journal`. Each that gives a `bool` says whether it succeeded.
class NoticeFolder {
public:
    virtual ~NoticeFolder() = default;

    virtual const std::string& path() const = 0;
    virtual bool make() = 0;
    virtual void remove_if_empty() = 0;

    virtual bool write(const std::string& name, std::string_view bytes) = 0;
    virtual bool create(const std::string& name, std::string_view bytes) = 0;
    virtual std::optional<std::string> read(const std::string& name) const = 0;
    virtual std::vector<std::string> names() const = 0;
    virtual void remove(const std::string& name) = 0;
};

std::shared_ptr<NoticeFolder> notice_folder_of(census::Journal journal);

}  // namespace mc::supervisor
