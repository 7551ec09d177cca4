// Where each kind of closure comes from, as a program that was built with -finfo-table-map logs it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "census/profile/catalogue.hpp"

namespace mc::import {

struct Provenance {
    census::Frame maker;       // The function, and the line on which the expression starts.
    std::string closure_type;  // A constructor, or a name such as THUNK_2_0.
    std::string description;
    std::string type;  // Empty if it is not known.
};

// A large program has millions, of which samples name few, and not until later. So they are kept compressed.
class InfoTables {
public:
    // The payload of a whole event.
    void add(std::string_view entry);

    bool is_empty() const { return compressed_.empty() && recent_.empty(); }

    // Of those addresses that have one.
    std::map<std::uint64_t, Provenance> find(const std::set<std::uint64_t>& addresses) const;

private:
    std::vector<std::string> compressed_;
    std::string recent_;
};

}  // namespace mc::import
