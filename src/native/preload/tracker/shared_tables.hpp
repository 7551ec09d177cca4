// The process's view of the tables in the shared state.
#pragma once

#include <cstdint>

#include "native/protocol/shared_state.hpp"

namespace mc::native {

// Null if that cannot be done. It leaves errno as it was.
void* attach_segment(int id);

// Asks the monitor for the table's next chunk. Null if there is no room.
void* fetch_chunk(TableName table);

// Says whether the table has an entry at `index`, which is at most its capacity. One thread at a time.
template <class Table>
bool reaches(TableView<Table>& view, TableName name, std::uint32_t index) {
    if (index < view.capacity()) [[likely]]
        return true;
    void* const chunk = view.can_grow() ? fetch_chunk(name) : nullptr;
    if (chunk != nullptr) view.add_chunk(chunk);
    return chunk != nullptr;
}

}  // namespace mc::native
