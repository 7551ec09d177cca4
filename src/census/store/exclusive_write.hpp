// Choosing a file's name and renaming it into place as one step, among jobs that share only a file system.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "census/store/folder.hpp"

namespace mc::census {

// Writes `bytes` under the name that `choose` gives, or nowhere if that is empty. Among callers that give one `name`,
// no other's write comes between the choice and this write. `choose` is told which owner the file system gives to
// this user's files, and may be called again. Gives 0 or an `errno`.
int write_exclusively(const Folder& folder, const std::string& name, std::string_view bytes,
                      const std::function<std::string(uid_t)>& choose);

}  // namespace mc::census
