// The .snapshot file: a magic number, a format version, and sections in checksummed zstd frames.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rts/snapshot/snapshot.hpp"

namespace mc::rts::snapshot {

// Compresses as it goes, so a heap is never held twice.
class Encoder {
public:
    explicit Encoder(const Heading& heading);

    // In the order of their ids.
    void add(const Object& object);

    // Gives the file's bytes.
    std::string finish(const Tables& tables);

private:
    void flush_objects();

    std::string file_;
    std::string objects_;
    ObjectId count_ = 0;
};

census::Result<Snapshot> decode(std::string_view bytes);
census::Result<Snapshot> load(const std::string& path);

// Reads only the file's start. Nothing if that is not a snapshot's.
std::optional<Heading> peek(const std::string& path);

}  // namespace mc::rts::snapshot
