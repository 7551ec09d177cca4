// Results of compiling, kept between runs.
//
// Note [The cache]
// An entry's key holds every setting that the result depends on. Which files it depends on is known only afterwards, so
// the entry lists them, each with a hash of its content, and is used only while they all match. A stale entry is
// replaced. An entry is one file, which is renamed into place and has a checksum, so jobs need no lock, and a cache
// that is damaged, full or cannot be written costs only time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mc::compiler {

class Inputs {
public:
    // Notes the file as it is now, or that there is none.
    void add(const std::string& path);
    void add(const Inputs& more) { files_.insert(files_.end(), more.files_.begin(), more.files_.end()); }

    bool are_unchanged() const;
    bool were_written_since(std::filesystem::file_time_type time) const;

    template <class Archive>
    void fields(Archive& archive) {
        archive(files_);
    }

private:
    std::vector<std::pair<std::string, std::optional<std::uint64_t>>> files_;
};

class Cache {
public:
    struct Entry {
        Inputs inputs;
        std::string result;
    };

    // With an empty `folder` nothing is kept. Entries are good for one build of this program and of `library_image`.
    Cache(std::filesystem::path folder, const std::string& library_image);

    bool is_in_use() const { return !folder_.empty(); }
    std::optional<Entry> find(std::string_view key) const;
    void store(std::string_view key, const Inputs& inputs, std::string_view result) const;

private:
    std::filesystem::path file_for(std::string_view key) const;

    std::filesystem::path folder_;
    std::string installation_;
    std::string build_;
    std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
};

inline std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

}  // namespace mc::compiler
