// The inspector's commands, for the prompt, for -c and for gdb alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "census/result.hpp"
#include "rts/inspect/referrers.hpp"

namespace mc::rts::inspect {

class Inspector {
public:
    explicit Inspector(const Snapshot& snapshot) : snapshot_(snapshot) {}

    // What one command prints. The snapshot's text in it has no control characters.
    census::Result<std::string> answer(std::string_view line);

private:
    struct Command;
    struct Request {
        std::string operand;
        std::size_t limit;
    };
    using Answer = census::Result<std::string>;

    static const std::vector<Command>& commands();
    census::Result<ObjectId> object_named(const std::string& word) const;
    census::Result<ObjectId> global_named(const std::string& word) const;

    Answer summary(const Request& request);
    Answer threads(const Request& request);
    Answer thread(const Request& request);
    Answer top(const Request& request);
    Answer find(const Request& request);
    Answer roots(const Request& request);
    Answer closure(const Request& request);
    Answer value(const Request& request);
    Answer referrers(const Request& request);
    Answer path(const Request& request);
    Answer help(const Request& request);

    friend std::string inspector_commands_text();

    const Snapshot& snapshot_;
    ClosurePrinter printer_{snapshot_};
    ReferrerFinder finder_{snapshot_, printer_};
};

// A line for each command, and how objects are named.
std::string inspector_commands_text();

}  // namespace mc::rts::inspect
