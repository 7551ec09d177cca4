#include "supervisor/profile_path.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <vector>

#include "supervisor/file_mailbox.hpp"

namespace mc::supervisor {
namespace {

using std::filesystem::path;

std::vector<path> contents_of(const path& folder) {
    std::vector<path> contents;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        contents.push_back(entry->path());
    return contents;
}

}  // namespace

std::string absolute_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? path : absolute.string();
}

std::string short_path(const std::string& absolute) {
    std::error_code error;
    const std::string here = std::filesystem::current_path(error).string() + "/";
    return !error && absolute.starts_with(here) ? absolute.substr(here.size()) : absolute;
}

std::optional<std::string> find_profile_of_rank_0(const JobContext& context) {
    const path own = absolute_path(context.options.profile_path);
    if (FileMailbox(context.journal).has_rank_0_mark()) return own;
    for (path entry : contents_of(own.parent_path()))
        if (entry.extension() == ".parts" &&
            FileMailbox(census::Journal(entry.replace_extension(), context.name.job)).has_rank_0_mark())
            return entry;
    return std::nullopt;
}

std::string path_apart_from_parent(const std::string& path) {
    const mpl::Launch& launch = mpl::this_launch();
    if (launch.spawn_id.empty()) return path;
    const std::filesystem::path own = census::Journal(path, mpl::job_name(launch, launch.position.size).job).folder();
    if (std::ranges::all_of(contents_of(own.parent_path()), [&](const auto& other) { return other == own; }))
        return path;
    std::string id = launch.spawn_id;
    std::ranges::replace_if(
        id, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '-');
    std::filesystem::path apart = path;
    return apart.replace_extension(".spawn-" + id + apart.extension().string());
}

}  // namespace mc::supervisor
